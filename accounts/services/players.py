"""Making guests, and turning them into accounts."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.names import name_key
from accounts.rest.problems import Conflict, Invalid
from accounts.services.naming import NameTaken, check_name

MAX_EMAIL_LENGTH = 254


def clean_email(text: str) -> str:
    """Return the address in lower case, which is longer for some letters."""
    if len(email := text.lower()) > MAX_EMAIL_LENGTH:
        raise Invalid(f"An e-mail address has at most {MAX_EMAIL_LENGTH} characters.")
    return email


def create_guest(name: str = "") -> Player:
    """Make a player with no password, under the given name or a made-up one."""
    guest = Player(name=check_name(name) if name.strip() else _guest_name())
    guest.set_unusable_password()
    guest.save()
    return guest


def sign_up(
    guest: Player | None, name: str, password: str, email: str = "", form_id: str | None = None
) -> Player:
    """Make an account. A guest is upgraded in place, and so keeps every game and token."""
    if guest is not None:
        _require_guest(guest)
    name = check_name(name, guest)
    account = {
        "name": name,
        "username": name_key(name),
        "email": clean_email(email),
        "is_guest": False,
        "password": make_password(password),
        "password_form": form_id,
    }
    # Two people may pass check_name at once; the unique index decides between them.
    try:
        with transaction.atomic():
            if guest is None:
                return Player.objects.create(**account)
            _require_guest(guest.lock())  # or a second request would replace the first's password
            Player.objects.filter(pk=guest.pk).update(**account)
    except IntegrityError:
        raise NameTaken(name) from None
    guest.refresh_from_db()
    return guest


def _require_guest(player: Player) -> None:
    if not player.is_guest:
        raise Conflict("You already have an account.")


def _guest_name() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"
