"""A beam search for a win shorter than a known one."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from games.cards import RANK, SUIT
from games.klondike.kernel import layer, node
from games.klondike.kernel.masks import ALL_CARDS, BIT, CARD_OF, KINGS, mask_of
from games.klondike.kernel.move_writer import MoveWriter
from games.klondike.kernel.state import Int64Array, encode
from games.notation import Move, card_of
from games.position import Position
from games.solver.budget import Meter

ANY_ORDER: Final = 52


class Beam:
    def __init__(self, position: Position, draw_count: int) -> None:
        self.overflowed = False  # whether the last run had to drop nodes
        self._position = position
        self._deal, self._start = encode(position, draw_count)
        self._root = [*self._start, node.crossed_cards(position), len(position.waste), 0]
        self._blockers = self._high = 0
        for pile, hidden in zip(position.columns, position.face_down, strict=True):
            self._high |= mask_of(pile[2 : hidden + 1])
            for row, card in enumerate(pile[: hidden + 1]):
                if any(SUIT[low] == SUIT[card] and RANK[low] < RANK[card] for low in pile[:row]):
                    self._blockers |= BIT[card]

    def improve(self, known: list[Move], width: int, window: int, meter: Meter) -> list[Move]:
        """A shorter win, or else `known`. It strays from the known order by less than `window`."""
        steering = layer.Steering(self._blockers, self._high, self._release_order(known), window)
        nodes = np.array([self._root], np.int64)
        plays = np.empty(width * layer.MOST_PLAYS, np.int64)
        scores = np.empty(len(plays), np.int16)
        seen = np.zeros(8 << width.bit_length(), np.int64)
        history = []
        self.overflowed = False
        while len(nodes) and not meter.expired:
            count = layer.list_plays(self._deal, steering, nodes, len(known), plays, scores)
            ranked = plays[scores[:count].argsort(kind="stable")]
            kept = np.empty((width, layer.NODE_FIELDS), np.int64)
            nodes = kept[: layer.keep_best(self._deal, nodes, ranked, seen, kept)]
            history.append(ranked[: len(nodes)].astype(np.int32))
            meter.nodes += len(nodes)
            self.overflowed |= len(nodes) == width
            if len(wins := np.flatnonzero(nodes[:, layer.HOME] == ALL_CARDS)):
                known = self._line(history, int(wins[0]))
        return known

    def _release_order(self, moves: list[Move]) -> Int64Array:
        """Locked, face-down and talon cards, in the order of their first moves."""
        free = self._start.loose | self._start.home | (self._deal.bases & KINGS)
        cards = dict.fromkeys(BIT[card] for card in map(card_of, moves) if card)
        return np.array([card for card in cards if not card & free], np.int64)

    def _line(self, history: list[NDArray[np.int32]], row: int) -> list[Move]:
        plays = []
        for kept in reversed(history):
            plays.append(int(kept[row]))
            row = plays[-1] >> layer.ROW_SHIFT
        writer = MoveWriter(self._position, self._deal.draw_count)
        for play in reversed(plays):
            card = CARD_OF[1 << (play & layer.INDEX_MASK)]
            target = (play >> layer.TARGET_SHIFT) & layer.TARGET_MASK
            if target == node.HOME:
                writer.send_home(card)
            else:
                writer.place(card, node.parent_of(card, target))
        return writer.moves
