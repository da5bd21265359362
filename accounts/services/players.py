"""Making guests, naming players and turning guests into accounts."""

import secrets

from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.names import clean_name, name_key
from accounts.rest.problems import Conflict, Invalid

MAX_EMAIL_LENGTH = 254


class NameTaken(Conflict):
    code = "name_taken"

    def __init__(self, name: str) -> None:
        super().__init__(f"The name “{name}” belongs to an account. Choose another, or sign in.")


def check_name(text: str, player: Player | None = None) -> str:
    """Return the tidied name if `player` may use it: nobody may take another account's."""
    name = clean_name(text)
    key = name_key(name)
    is_own = player is not None and player.username == key
    if not is_own and Player.objects.filter(username=key).exists():
        raise NameTaken(name)
    return name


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


def rename(player: Player, name: str) -> None:
    """Change the name that boards show, which is also the one an account signs in with."""
    player.name = check_name(name, player)
    if player.is_guest:
        player.save(update_fields=["name"])  # and never undo a sign-up made in another tab
        return
    player.username = name_key(player.name)
    _save_name(player, ["name", "username"])


def sign_up(guest: Player | None, name: str, password: str, email: str = "") -> Player:
    """Make an account. A guest is upgraded in place, and so keeps every game and token."""
    if guest is not None and not guest.is_guest:
        raise Conflict("You already have an account.")
    player = guest or Player()
    player.name = check_name(name)
    player.username = name_key(player.name)
    player.email = clean_email(email)
    player.is_guest = False
    player.set_password(password)
    _save_name(player, ["name", "username", "email", "is_guest", "password"] if guest else None)
    return player


def _save_name(player: Player, fields: list[str] | None) -> None:
    # Two people may pass check_name at once; the unique index decides between them.
    try:
        with transaction.atomic():
            player.save(update_fields=fields)
    except IntegrityError:
        raise NameTaken(player.name) from None


def _guest_name() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"
