"""Rules of thumb for Klondike. They read face-up cards and the top of the waste, and no more."""

from collections.abc import Iterator
from typing import Final

from games.cards import DECK, IS_RED, KING, RANK, SUIT, Card
from games.klondike.rules import Klondike
from games.notation import DRAW, Move
from games.position import Position

QUARTILES: Final = {"klondike-1": (0.343, 0.686, 0.946), "klondike-3": (0.184, 0.28, 0.467)}

_HIDDEN_AT_FIRST: Final = 21

# How much each kind of move appeals.
_LOW_CARD_HOME: Final = 12
_TURN_UP: Final = 6  # and more, the deeper the hidden pile
_CARD_HOME: Final = 4
_FROM_WASTE: Final = 4
_CLEAR_COLUMN: Final = 3
_FREE_A_CARD: Final = 2
_DRAW: Final = 2

_FITS_ON: Final = {
    card: [top for top in DECK if RANK[top] == RANK[card] + 1 and IS_RED[top] != IS_RED[card]]
    for card in DECK
}


def options(variant: Klondike, position: Position) -> Iterator[tuple[int, Move]]:
    tops = {pile[-1] if pile else None: n for n, pile in enumerate(position.columns, start=1)}
    for card in (*tops, *position.waste[-1:]):
        if card and _can_go_home(position, card):
            low = RANK[card] <= min(position.heights) + 1
            yield (_LOW_CARD_HOME if low else _CARD_HOME), f"{card}-F"
    for appeal, card in _worth_moving(position):
        for top in [None] if RANK[card] == KING else _FITS_ON[card]:
            if top in tops:
                yield appeal, f"{card}-{tops[top]}"
    if position.stock or position.waste:
        yield _DRAW, DRAW


def progress(position: Position) -> float:
    return 1 - sum(position.face_down) / _HIDDEN_AT_FIRST


def _worth_moving(position: Position) -> Iterator[tuple[int, Card]]:
    if position.waste:
        yield _FROM_WASTE, position.waste[-1]
    for pile, hidden in zip(position.columns, position.face_down, strict=True):
        if hidden:
            yield _TURN_UP + hidden // 2, pile[hidden]
        elif pile and RANK[pile[0]] != KING:
            yield _CLEAR_COLUMN, pile[0]
        for row in range(hidden + 1, len(pile)):
            if _can_go_home(position, pile[row - 1]):
                yield _FREE_A_CARD, pile[row]


def _can_go_home(position: Position, card: Card) -> bool:
    return RANK[card] == position.heights[SUIT[card]]
