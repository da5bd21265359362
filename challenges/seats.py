"""A seat is a row that gives a player a place in a room, such as a group or a race."""

from typing import Any

from django.db.models import Manager

from accounts.models import Player


def merge_seats(seats: Manager[Any], room: str, guest: Player, account: Player) -> None:
    """Give the account the guest's seats. Of two with the same `room` field, the earlier stays."""
    theirs = seats.filter(player__in=[guest, account])
    earliest = dict(theirs.order_by("-pk").values_list(room, "pk"))
    theirs.exclude(pk__in=earliest.values()).delete()
    theirs.update(player=account)
