from collections.abc import Iterable
from typing import Any

from accounts import hooks
from accounts.models import Player
from accounts.rest.paging import in_batches
from challenges.profiles import exports


@hooks.exporting.register
def export_games(player: Player) -> dict[str, Iterable[Any]]:
    attempts = in_batches(player.attempts.with_details(), exports.GAMES_IN_MEMORY)
    return {
        "attempts": (exports.record(attempt) | {"times": attempt.times} for attempt in attempts)
    }
