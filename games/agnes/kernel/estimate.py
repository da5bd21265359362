"""How far a board looks from a win, and how far it must be."""

from typing import Any, Final

from games.agnes.kernel.board import ALL_CARDS, FLOOR, SUITS, Board
from games.agnes.kernel.seen import PLACE_HASH, scramble
from games.agnes.kernel.sets import BASE_CARDS, follows
from games.agnes.rules import COLUMNS
from games.solver.bits import popcount
from games.solver.jit import compiled

RANKINGS: Final = 256

# What counts against a board.
_CARD: Final = 1
_COLUMN: Final = 2
_BREAK: Final = 4  # a card on one that it does not follow, or on a base card
_ON_LOWER: Final = 2  # more, if that one is of a lower level
_BLOCKER: Final = 1  # a card somewhere above a lower one of its suit
_FAMILIAR: Final = 6  # each doubling of the boards met with the same outline

_ONE_SUIT: Final = ALL_CARDS // BASE_CARDS


@compiled
def assess(board: Board, visits: Any) -> tuple[int, int]:
    """A ranking, which only orders the search, and the fewest shifts that a win can still take.

    A run that holds a blocker has to be shifted, and no shift of another run does that for it.
    Boards with the same breaks share an outline. They are mostly shuffles of one another, so each
    ranks worse than the last, and the search moves on.
    """
    ranking = shifts = 0
    outline = scramble((popcount(board.home) << 3) | board.stage)
    for column in range(COLUMNS):
        card = board.tops[column]
        beneath, must_shift = _pile(board, card), False
        ranking += _CARD * popcount(beneath) + _COLUMN * (card != FLOOR)
        while card != FLOOR:
            under = board.under[card]
            beneath ^= 1 << card
            blocks = (beneath & (_ONE_SUIT << (card & 3)) & ((1 << card) - 1)) != 0
            ranking += _BLOCKER * blocks
            must_shift |= blocks
            run_ends = not follows(card, under)
            if under != FLOOR and (run_ends or under < SUITS):
                outline ^= PLACE_HASH[card, FLOOR]
                ranking += _BREAK + _ON_LOWER * ((under >> 2) < (card >> 2))
            if run_ends:
                shifts += must_shift
                must_shift = False
            card = under
    return min(ranking + _FAMILIAR * _doublings(visits, outline), RANKINGS - 1), shifts


@compiled
def _pile(board: Board, top: int) -> int:
    cards = 0
    while top != FLOOR:
        cards |= 1 << top
        top = board.under[top]
    return cards


@compiled
def _doublings(visits: Any, outline: int) -> int:
    index = outline & (len(visits) - 1)
    visits[index] += 1
    count, doublings = visits[index], 0
    while (count >> doublings) > 1:
        doublings += 1
    return doublings
