from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from accounts import hooks
from accounts.models import Player
from accounts.rest.paging import in_batches
from challenges.attempts import merging
from challenges.boards import index

hooks.merging.register(merging.merge_games)
hooks.unused_by.register(lambda: Q(attempts=None))


@hooks.deleting.register
def delete_games(player: Player) -> None:
    index.remove(player)
    player.attempts.only("pk").delete()


@hooks.exporting.register
def export_assists(player: Player) -> dict[str, Iterable[Any]]:
    marks = in_batches(player.assists.select_related("deal"))
    return {
        "assists": (
            {"variant": mark.deal.variant, "seed": mark.deal.seed, "since": mark.since}
            for mark in marks
        )
    }
