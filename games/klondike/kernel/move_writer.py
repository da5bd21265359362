"""Turning the kernels' steps back into real moves."""

from games.cards import IS_RED, RANK, Card
from games.notation import DRAW, FOUNDATION, Move
from games.position import Position


class MoveWriter:
    """Plays cards that are known to be playable, adding the draws and crossings that they need."""

    def __init__(self, position: Position, draw_count: int) -> None:
        self.moves: list[Move] = []
        self._draw_count = draw_count
        self._columns = [list(pile) for pile in position.columns]
        self._column_of = {card: n for n, pile in enumerate(position.columns) for card in pile}
        self._talon = list(position.waste + position.stock)
        self._waste = len(position.waste)

    def send_home(self, card: Card) -> None:
        if card in self._column_of:
            pile = self._columns[self._column_of[card]]
            if pile[-1] != card:
                self.place(pile[pile.index(card) + 1])
        self._lift(card)
        self.moves.append(f"{card}-{FOUNDATION}")

    def place(self, card: Card, parent: Card | None = None) -> None:
        """Move a card and its run to the parent, or else to the first column that takes it."""
        column = self._column_of[parent] if parent else self._column_for(card)
        for moved in self._lift(card):
            self._columns[column].append(moved)
            self._column_of[moved] = column
        self.moves.append(f"{card}-{column + 1}")

    def _column_for(self, card: Card) -> int:
        for column, pile in enumerate(self._columns):
            if pile and RANK[pile[-1]] == RANK[card] + 1 and IS_RED[pile[-1]] != IS_RED[card]:
                return column
        return self._columns.index([])

    def _lift(self, card: Card) -> list[Card]:
        if card in self._column_of:
            pile = self._columns[self._column_of.pop(card)]
            row = pile.index(card)
            run, pile[row:] = pile[row:], []
            return run
        if card in self._talon:
            self._draw_to(self._talon.index(card) + 1)
            self._waste -= 1
            self._talon.remove(card)
        return [card]

    def _draw_to(self, waste: int) -> None:
        size = len(self._talon)
        while self._waste != waste:
            self._waste = min(self._waste + self._draw_count, size) if self._waste < size else 0
            self.moves.append(DRAW)
