"""Reading the standings, from the points that `scoring` has stored."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from django.db.models import Q

from accounts.models import Player
from challenges.models import Entrant, Tournament
from challenges.tournaments import matchpoints

_ROWS_IN_MEMORY: Final = 500


class Row(NamedTuple):
    rank: int
    player: Player | None  # None once deleted
    points: float
    rounds: list[float | None]
    dropped: list[int]


class Standings:
    """By total, and among equals, who share a rank, in the order in which they entered."""

    def __init__(self, tournament: Tournament) -> None:
        self._schedule = tournament.schedule
        self._counted = len(tournament.schedule) - tournament.drop
        self._entrants = tournament.entrants.listed().order_by("-total_halves", "pk")

    def count(self) -> int:
        return self._entrants.count()

    def entrant_of(self, player: Player) -> Entrant | None:
        return self._entrants.filter(player=player).select_related("player").first()

    def row_of(self, entrant: Entrant) -> Row:
        return self._row(entrant, self._rank_of(entrant))

    def offset_of(self, entrant: Entrant) -> int:
        return self._entrants.exclude(self._after(entrant)).exclude(pk=entrant.pk).count()

    def page(self, offset: int, limit: int) -> list[Row]:
        # Not a join, which would fetch a player for every row that it skips.
        entrants = list(self._entrants.prefetch_related("player")[offset : offset + limit])
        rank = self._rank_of(entrants[0]) if offset and entrants else 1
        return list(self._ranked(iter(entrants), offset, rank))

    def rows(self) -> Iterator[Row]:
        """Every row, for a streamed reply. No cursor stays open while a client reads."""
        return self._ranked(self._in_batches(), offset=0, rank=1)

    def _in_batches(self) -> Iterator[Entrant]:
        rest = self._entrants
        while batch := list(rest.select_related("player")[:_ROWS_IN_MEMORY]):
            yield from batch
            rest = self._entrants.filter(self._after(batch[-1]))

    def _ranked(self, entrants: Iterator[Entrant], offset: int, rank: int) -> Iterator[Row]:
        above = None
        for place, entrant in enumerate(entrants, offset + 1):
            if above and above.total_halves != entrant.total_halves:
                rank = place
            above = entrant
            yield self._row(entrant, rank)

    def _rank_of(self, entrant: Entrant) -> int:
        return 1 + self._entrants.filter(total_halves__gt=entrant.total_halves).count()

    def _row(self, entrant: Entrant, rank: int) -> Row:
        halves = [
            entrant.halves.get(str(each.number), 0) if each.scored else None
            for each in self._schedule
        ]
        return Row(
            rank,
            entrant.player,
            matchpoints.points(entrant.total_halves),
            [None if each is None else matchpoints.points(each) for each in halves],
            matchpoints.dropped(halves, self._counted),
        )

    @staticmethod
    def _after(entrant: Entrant) -> Q:
        total = entrant.total_halves
        return Q(total_halves__lt=total) | Q(total_halves=total, pk__gt=entrant.pk)
