"""Tables across dailies: the monthly one, and a group's weekly one."""

from datetime import date
from typing import Any, NamedTuple, Self

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from challenges.boards.leaderboard import standings_in
from challenges.boards.rankings import DEFAULT_RANKING, Ranking, challenge_board
from challenges.boards.totals import COLUMNS, month_name
from challenges.models import Challenge, Total


class TableRow(NamedTuple):
    rank: int
    player: Player
    played: int
    wins: int
    score: int
    move_count: int
    assisted: int


class TablePage(NamedTuple):
    players: int
    rows: list[TableRow]
    me: TableRow | None


class TotalsTable:
    """Players by days won, then total score, then fewer moves in wins, from each day's best."""

    def __init__(self, totals: QuerySet[Any, Any]) -> None:
        self._totals = totals

    @classmethod
    def of_month(cls, variant: str, day: date, ranking: Ranking = DEFAULT_RANKING) -> Self:
        """Everyone's table, from their running totals."""
        totals = Total.objects.filter(month=month_name(variant, day), ranking=ranking.number)
        return cls(totals.values("player_id", *COLUMNS))

    @classmethod
    def among(
        cls, players: QuerySet[Player], variant: str, span: tuple[date, date], ranking: Ranking
    ) -> Self:
        """A few players' table over any span of days, added up from the boards."""
        dailies = Challenge.objects.filter(variant=variant, day__range=span)
        boards = [*map(challenge_board, dailies.values_list("pk", flat=True))]
        standings = standings_in(ranking, boards).filter(player__in=players)
        won = Q(won=True)
        return cls(
            standings.values("player_id").annotate(
                played=Count("*"),
                wins=Count("pk", filter=won),
                score=Sum("score"),
                move_count=Sum("move_count", filter=won, default=0),
                assisted=Count("pk", filter=Q(assisted=True)),
            )
        )

    def page(self, player: Player | None, limit: int, offset: int = 0) -> TablePage:
        ranked = self._totals.order_by("-wins", "-score", "move_count", "player_id")
        totals = list(ranked[offset : offset + limit])
        players = Player.objects.in_bulk([total["player_id"] for total in totals])
        rows = [
            _row(rank, players[total["player_id"]], total)
            for rank, total in enumerate(totals, offset + 1)
            if total["player_id"] in players  # unless deleted between the two queries
        ]
        return TablePage(self._totals.count(), rows, self.row_of(player) if player else None)

    def row_of(self, player: Player) -> TableRow | None:
        for mine in self._totals.filter(player=player):
            wins, score, moves = mine["wins"], mine["score"], mine["move_count"]
            ahead = self._totals.filter(
                Q(wins__gt=wins)
                | Q(wins=wins, score__gt=score)
                | Q(wins=wins, score=score, move_count__lt=moves)
                | Q(wins=wins, score=score, move_count=moves, player_id__lt=player.pk)
            )
            return _row(1 + ahead.count(), player, mine)
        return None


def _row(rank: int, player: Player, total: Any) -> TableRow:
    return TableRow(rank, player, **{column: total[column] for column in COLUMNS})
