from collections.abc import Iterable
from functools import partial
from typing import Any

from accounts import hooks
from accounts.models import Player
from accounts.rest.paging import in_batches
from challenges.hooks import admitting, tidying
from challenges.models import Challenge, Race, Racer
from challenges.races import progress
from challenges.seats import merge_seats

hooks.merging.register(partial(merge_seats, Racer.objects, "race"))


@admitting.register
def admit_racers_only(player: Player, challenge: Challenge) -> bool:
    """Anyone may play a race's deal, but only a racer's game changes how the race comes out."""
    return challenge.kind != Challenge.Kind.RACE or progress.is_racing(player, challenge)


@hooks.deleting.register
def delete_races_left_empty(player: Player) -> None:
    others = Player.objects.exclude(pk=player.pk)
    Race.objects.filter(racers__player=player).exclude(racers__player__in=others).delete()


@hooks.exporting.register
def export_races(player: Player) -> dict[str, Iterable[Any]]:
    seats = in_batches(player.races.select_related("race"))
    return {"races": (seat.race.public_id for seat in seats)}


@tidying.register
def delete_empty_races() -> None:
    Race.objects.filter(racers=None).delete()
