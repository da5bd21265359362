"""The one read that every sealed move makes. The ORM takes longer to build it than a move takes."""

from typing import Any, Final

from accounts.models import Player
from challenges.models import Attempt, Challenge, Deal, Step

_OF_THE_STEP: Final = ("ms", "position", "score", "move_count", "undoes_to")
_RUNNING_GAME: Final = f"""
    SELECT attempt.*, deal.variant, challenge.kind,
        {", ".join(f"step.{name} AS step_{name}" for name in _OF_THE_STEP)}
    FROM {Attempt._meta.db_table} AS attempt
    JOIN {Deal._meta.db_table} AS deal ON deal.id = attempt.deal_id
    JOIN {Challenge._meta.db_table} AS challenge ON challenge.id = attempt.challenge_id
    JOIN {Step._meta.db_table} AS step
        ON step.attempt_id = attempt.id AND step.number = attempt.revision
    WHERE attempt.public_id = %s AND attempt.player_id = %s
"""


def running_game(public_id: str, player: Player) -> tuple[Attempt, Step] | None:
    """The player's sealed game and its last step. None unless it is there, and has time left."""
    found: Any = next(iter(Attempt.objects.raw(_RUNNING_GAME, [public_id, player.pk])), None)
    if found is None or found.overdue:
        return None
    # Their other fields are deferred. A deck cannot come out while one of its games has steps.
    database, deal = found._state.db, [found.deal_id, found.variant, None, None]
    found.deal = Deal.from_db(database, ["id", "variant", "seed", "code"], deal)
    found.challenge = Challenge.from_db(database, ["id", "kind"], [found.challenge_id, found.kind])
    found.player = player
    last = {name: getattr(found, f"step_{name}") for name in _OF_THE_STEP}
    return found, Step(number=found.revision, **last)
