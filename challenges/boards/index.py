"""Keeping standings, tallies and totals in step with results.

Call these inside the transaction that changes the results, with the player's row locked.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from accounts.lookups import Lookup, Slot
from accounts.models import Player
from challenges.boards import totals, writes
from challenges.boards.orders import ORDERS
from challenges.boards.views import VIEWS, boards_of
from challenges.models import Attempt, Standing, Tally

Buckets: TypeAlias = Counter[tuple[str, int, int]]  # players by board, view and bucket

_COLUMNS: Final = [field.attname for field in Standing._meta.fields if not field.primary_key]
_ON_BOARDS: Final = Lookup(
    lambda: Standing.objects.filter(
        player=Slot("player"), board__in=[Slot("widest"), Slot("narrowest")]
    )
)


def add_result(player: Player, result: Attempt) -> None:
    """Enter a new result. Only the player's standing results can beat it."""
    boards = boards_of(result)
    old = _ON_BOARDS.all(player=player.pk, widest=boards[0], narrowest=boards[-1])
    rivals = Attempt.objects.defer("moves", "times").in_bulk({each.attempt_id for each in old})
    new = best_of(player, {result, *rivals.values()})
    on_these_boards = [standing for standing in new if standing.board in boards]
    _replace(old, on_these_boards, totals.months_of([result.challenge]))


def reindex(*players: Player) -> None:
    """Work out all of these players' standings afresh, after any other change to their results."""
    expected = [standing for player in players for standing in expected_standings(player)]
    old = list(Standing.objects.filter(player__in=players))
    _replace(old, expected, totals.months_played_by(*players))


def remove(player: Player) -> None:
    """Take a player off every board."""
    _replace(list(Standing.objects.filter(player=player)), [], totals.months_played_by(player))


def expected_standings(player: Player) -> list[Standing]:
    return best_of(player, player.attempts.counted().defer("moves", "times"))


def best_of(player: Player, results: Iterable[Attempt]) -> list[Standing]:
    """Unsaved standings for those of a player's results that are the best in some view."""
    if not player.is_active:
        return []
    by_board: dict[str, list[Standing]] = {}
    for result in sorted(results, key=lambda result: (result.finished_at, result.pk)):
        keys = {order.column: order.key(result) for order in ORDERS.values()}
        for board in boards_of(result):
            by_board.setdefault(board, []).append(
                Standing(
                    board=board,
                    player=player,
                    attempt=result,
                    views=0,
                    finished_at=result.finished_at,  # type: ignore[misc]
                    **keys,
                )
            )
    for rivals in by_board.values():
        _award_views(player, rivals)
    return [standing for rivals in by_board.values() for standing in rivals if standing.views]


def _buckets_of(standings: Iterable[Standing]) -> Buckets:
    """What these standings add to the tallies."""
    buckets: Buckets = Counter()
    for standing in standings:
        for number, view in enumerate(VIEWS):
            if standing.views >> number & 1:
                order = ORDERS[view.order]
                buckets[standing.board, number, order.bucket(getattr(standing, order.column))] += 1
    return buckets


def identity(standing: Standing) -> tuple[object, ...]:
    """Equal for two standings that say the same thing."""
    return tuple(getattr(standing, column) for column in _COLUMNS)


def add_to_tallies(changes: Buckets) -> None:
    rows = [(*bucket, change) for bucket, change in changes.items()]
    writes.add(Tally, ("board", "view", "bucket"), ["players"], rows)


def _award_views(player: Player, rivals: Sequence[Standing]) -> None:
    """Give each view to its best rival. They come oldest first, and min() keeps the first."""
    for number, view in enumerate(VIEWS):
        column = ORDERS[view.order].column
        if admitted := [rival for rival in rivals if view.admits(player, rival.attempt)]:
            min(admitted, key=lambda rival: getattr(rival, column)).views |= 1 << number


def _replace(old: Sequence[Standing], new: Sequence[Standing], months: totals.Months) -> None:
    kept = set(map(identity, old)) & set(map(identity, new))
    gone = [standing for standing in old if identity(standing) not in kept]
    added = [standing for standing in new if identity(standing) not in kept]
    if gone:
        Standing.objects.filter(pk__in=[standing.pk for standing in gone]).delete()
    writes.insert(Standing, _COLUMNS, [*map(identity, added)])
    sums = totals.sums_of(added, months)
    sums.subtract(totals.sums_of(gone, months))
    totals.add(sums)
    # Last, because other players' submissions wait on these rows until the commit.
    changes = _buckets_of(added)
    changes.subtract(_buckets_of(gone))
    add_to_tallies(changes)
