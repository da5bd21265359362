from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db.models import Q

from accounts import hooks
from accounts.models import Player
from accounts.rest.paging import in_batches
from challenges.hooks import tidying
from challenges.models import Group, Member
from challenges.seats import merge_seats

hooks.merging.register(partial(merge_seats, Member.objects, "group"))
hooks.unused_by.register(lambda: Q(memberships=None))


@hooks.deleting.register
def delete_groups_left_empty(player: Player) -> None:
    others = Player.objects.exclude(pk=player.pk)
    Group.objects.filter(members__player=player).exclude(members__player__in=others).delete()


@hooks.exporting.register
def export_groups(player: Player) -> dict[str, Iterable[Any]]:
    return {
        "groups": (
            {"id": seat.group.public_id, "name": seat.group.name, "joined_at": seat.joined_at}
            for seat in in_batches(player.memberships.select_related("group"))
        )
    }


@tidying.register
def delete_empty_groups() -> None:
    Group.objects.filter(members=None).delete()
