"""The arithmetic of duplicate bridge. Points are doubled, so that a tie's half is whole."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TypeAlias

Merit: TypeAlias = tuple[int, ...]  # the greater is the better


def merit(won: bool, score: int, move_count: int, milliseconds: int | None) -> Merit:
    if not won:
        return (0, score)
    return (1, score, -move_count, -(milliseconds or 0))


def halves_by_merit(merits: Collection[Merit], entrants: int) -> dict[Merit, int]:
    """What each result earns in a round of so many entrants. Those without one are behind all."""
    behind, halves = entrants - len(merits), {}
    for each, equals in sorted(Counter(merits).items()):
        halves[each] = 2 * behind + equals - 1
        behind += equals
    return halves


def total(halves: Iterable[int], counted: int) -> int:
    """The sum of the best `counted` rounds."""
    return sum(sorted(halves, reverse=True)[:counted])


def dropped(halves: list[int | None], counted: int) -> list[int]:
    """Which of the scored rounds `total` leaves out, by index. Of equals, the later goes."""
    scored = sorted((-each, index) for index, each in enumerate(halves) if each is not None)
    return sorted(index for _, index in scored[counted:])


def points(halves: int) -> float:
    """A whole number wherever it can be, so that it is written as one."""
    return halves / 2 if halves % 2 else halves // 2
