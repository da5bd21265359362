"""From the results of simulated players to a grade."""

from bisect import bisect_left
from enum import StrEnum

from games.difficulty.players import ease, habits_of
from games.position import Position
from games.rules import Variant


class Difficulty(StrEnum):
    """In rising order, and relative to the other winnable deals of the same variant."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def grade(variant: Variant, opening: Position) -> Difficulty:
    """Estimate the difficulty of a winnable deal. The same deal always gets the same grade."""
    quartiles_passed = bisect_left(
        habits_of(variant).QUARTILES[variant.key], ease(variant, opening)
    )
    return list(reversed(Difficulty))[quartiles_passed]
