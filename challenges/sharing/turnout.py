"""Who has played each challenge of a list, and who leads it."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from django.db.models import Count, Window
from django.db.models.functions import RowNumber

from challenges.boards.leaderboard import standings_in
from challenges.boards.rankings import DEFAULT_RANKING, challenge_board
from challenges.models import Attempt, Challenge

MOST_NAMED: Final = 5


class Turnout(NamedTuple):
    player_count: int
    leaders: list[Attempt]  # the best first


def turnouts_of(challenges: Iterable[Challenge]) -> dict[Challenge, Turnout]:
    """The top of each one's board, in two queries however many there are."""
    boards = {challenge_board(challenge.pk): challenge for challenge in challenges}
    ranking = ("by_score", "finished_at", "attempt_id")
    top = (
        standings_in(DEFAULT_RANKING, boards)
        .annotate(
            rank=Window(RowNumber(), partition_by="board", order_by=ranking),
            players=Window(Count("pk"), partition_by="board"),
        )
        .filter(rank__lte=MOST_NAMED)
        .order_by("rank")
        .values_list("board", "players", "attempt_id")
    )
    results = Attempt.objects.select_related("player").defer("moves", "times")
    by_id = results.in_bulk([attempt_id for *_, attempt_id in top])
    turnouts = dict.fromkeys(boards.values(), Turnout(0, []))
    for board, players, attempt_id in top:
        if result := by_id.get(attempt_id):  # or its player has just been deleted
            turnouts[boards[board]] = Turnout(players, [*turnouts[boards[board]].leaders, result])
    return turnouts
