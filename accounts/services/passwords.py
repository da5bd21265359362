"""Checking and changing what an account signs in with."""

from django.contrib.auth.hashers import make_password

from accounts.models import Player
from accounts.names import name_key
from accounts.rest import limits
from accounts.rest.problems import Forbidden, Invalid
from accounts.services.players import clean_email


def authenticate(name: str, password: str, address: str) -> Player:
    """Return the account with this name and password, within the limits on guessing."""
    key = name_key(name)
    # Counted with the address, so that a stranger cannot lock the owner out.
    limits.spend("password", f"{address}:{key}")
    account = Player.objects.filter(username=key).first()
    if account is None:
        make_password(password)  # take as long as a wrong password does
    if account is None or not account.check_password(password):
        raise Invalid("That name and password do not match an account.")
    if not account.is_active:
        raise Forbidden("This player has been banned.")
    return account


def confirm_password(player: Player, password: str) -> None:
    """Refuse unless this is the account's password: a borrowed token or browser is not enough."""
    if player.is_guest:
        raise Forbidden("A guest has no password. Sign up first.")
    limits.spend("password", player.public_id)
    if not player.check_password(password):
        raise Invalid("That is not your current password.")


def change_password(player: Player, password: str, new_password: str) -> None:
    """Set a new password, which signs every browser out. Tokens keep working."""
    confirm_password(player, password)
    player.set_password(new_password)
    player.save(update_fields=["password"])


def change_email(player: Player, password: str, email: str) -> None:
    """Set or clear the address that a forgotten password's link goes to."""
    confirm_password(player, password)
    player.email = clean_email(email)
    player.save(update_fields=["email"])
