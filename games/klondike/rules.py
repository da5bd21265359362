"""Klondike's layout, moves and scoring."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from games.cards import IS_RED, KING, RANK, SUIT, Card, Pile
from games.errors import Rule
from games.layout import Layout
from games.position import Position
from games.rules import FACE_DOWN, WRONG_RANK, Variant, heights_with, replaced, require_other_column

COLUMNS: Final = 7

WASTE_TO_COLUMN: Final = 5
CARD_TURNED_UP: Final = 5
TO_FOUNDATION: Final = 10
FROM_FOUNDATION: Final = -15  # with no floor on the score, or points could be farmed

NO_CARDS_LEFT: Final = Rule(
    "no_cards_left", "there is nothing to draw: the stock and the waste are both empty"
)
UNDER_WASTE: Final = Rule(
    "under_waste", "{card} cannot move: only the top card of the waste can be played"
)
UNDER_FOUNDATION: Final = Rule(
    "under_foundation", "{card} cannot move: only the top card of a foundation can come back"
)
NEEDS_KING: Final = Rule("needs_king", "{card} cannot fill an empty column: only a King can")
NEEDS_OTHER_COLOUR: Final = Rule(
    "needs_other_colour", "{card} cannot go on {onto}: Klondike builds in alternating colours"
)


@dataclass(frozen=True)
class Klondike(Variant):
    layout = Layout(columns=tuple(range(1, COLUMNS + 1)), last_card_only_face_up=True)

    draw_count: int

    def _movable(self, position: Position) -> Iterator[Card]:
        for pile, hidden in zip(position.columns, position.face_down, strict=True):
            yield from pile[hidden:]
        yield from position.waste[-1:]
        for suit in range(4):
            yield from position.foundation(suit)[-1:]

    def _draw(self, position: Position) -> Position:
        stock, waste = position.stock, position.waste
        if stock:
            count = self.draw_count
            return position._replace(stock=stock[count:], waste=waste + stock[:count])
        if waste:
            return position._replace(stock=waste, waste=())
        raise NO_CARDS_LEFT.broken()

    def _to_foundation(self, position: Position, card: Card) -> Position:
        run, rest = _lift(position, card)
        return rest._replace(heights=heights_with(position, run), score=rest.score + TO_FOUNDATION)

    def _to_column(self, position: Position, card: Card, column: int) -> Position:
        run, rest = _lift(position, card)
        require_other_column(position, card, column)
        pile = position.columns[column]
        _require_fit(card, pile)
        points = WASTE_TO_COLUMN if card in position.waste else 0
        return rest._replace(
            columns=replaced(rest.columns, column, pile + run), score=rest.score + points
        )


def _lift(position: Position, card: Card) -> tuple[Pile, Position]:
    """Pick up a card with all that lies on it. Returns that run and what is left behind."""
    if card in position.waste:
        if card != position.waste[-1]:
            raise UNDER_WASTE.broken(card=card)
        return (card,), position._replace(waste=position.waste[:-1])
    if place := position.locate(card):
        return _lift_from_column(position, *place)
    if not position.is_home(card):
        raise FACE_DOWN.broken(card=card)
    suit = SUIT[card]
    if RANK[card] != position.heights[suit] - 1:
        raise UNDER_FOUNDATION.broken(card=card)
    return (card,), position._replace(
        heights=replaced(position.heights, suit, RANK[card]),
        score=position.score + FROM_FOUNDATION,
    )


def _lift_from_column(position: Position, column: int, row: int) -> tuple[Pile, Position]:
    pile, hidden = position.columns[column], position.face_down[column]
    if row < hidden:
        raise FACE_DOWN.broken(card=pile[row])
    columns = replaced(position.columns, column, pile[:row])
    if row == 0 or row > hidden:
        return pile[row:], position._replace(columns=columns)
    return pile[row:], position._replace(
        columns=columns,
        face_down=replaced(position.face_down, column, hidden - 1),
        score=position.score + CARD_TURNED_UP,
    )


def _require_fit(card: Card, pile: Pile) -> None:
    if not pile:
        if RANK[card] != KING:
            raise NEEDS_KING.broken(card=card)
    elif RANK[card] != RANK[pile[-1]] - 1:
        raise WRONG_RANK.broken(card=card, onto=pile[-1])
    elif IS_RED[card] == IS_RED[pile[-1]]:
        raise NEEDS_OTHER_COLOUR.broken(card=card, onto=pile[-1])
