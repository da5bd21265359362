"""One search from Python's side: its arrays, their growth within the budget, and its lines."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from games.agnes.kernel import moves as packed
from games.agnes.kernel.board import BOARD, STAGES, encode_board, encode_deal, number_cards
from games.agnes.kernel.estimate import RANKINGS
from games.agnes.kernel.expand import advance, write_line
from games.agnes.kernel.frontier import COUNTS, QUEUE_ENTRY, STEP, Frontier
from games.agnes.kernel.relaxation import CONTEXT, DEEPEST, RELAXED_BOARD, Relaxation
from games.agnes.kernel.seen import refill
from games.agnes.rules import AgnesSorel
from games.notation import DRAW, Move
from games.position import Position
from games.solver.budget import Meter

_FIRST_QUOTA: Final = 1 << 10
_LARGEST_QUOTA: Final = 1 << 12  # a few milliseconds between looks at the clock
_OUTLINES: Final = 1 << 15
_MOST_FORCED_MOVES: Final = 52
_NO_STARTS: Final = np.zeros(0, BOARD)


class OutOfMemory(Exception):
    """The budget has no room for the search to go on."""


class BestFirstSearch:
    """A best-first search for wins, from one or more positions of the same game.

    With `shifts`, the number of moves between columns that led to each start, it looks for wins
    with fewer than `bound` such moves in all. Without, any win will do.
    """

    def __init__(
        self,
        variant: AgnesSorel,
        starts: Sequence[Position],
        meter: Meter,
        shifts: Sequence[int] = (),
        bound: int = 1,
    ) -> None:
        numbers = number_cards(starts[0])
        self._cards = sorted(numbers, key=numbers.__getitem__)
        self._meter = meter
        self._starts = np.zeros(len(starts), BOARD)
        for index, start in enumerate(starts):
            self._starts[index] = encode_board(start, numbers)
        self._starts["shifts"] = shifts or 0
        self._unqueued = self._starts
        self._quota = _FIRST_QUOTA
        self._frontier = _new_frontier(encode_deal(variant, starts[0], numbers), bound)
        self._frontier.counts["shortening"] = bool(shifts)
        self._relaxation = Relaxation(
            np.zeros(1, CONTEXT), np.zeros(DEEPEST, RELAXED_BOARD), np.zeros(1, np.int64)
        )
        self._counts = self._frontier.counts[0]

    @property
    def exhausted(self) -> bool:
        """Whether every board that could lead to a wanted win has been tried."""
        return not (len(self._unqueued) or self._counts["waiting"])

    def step(self) -> bool:
        """Search for a moment, and say whether that found a better win. Raises `OutOfMemory`."""
        self._make_room(self._quota + len(self._unqueued) + packed.MOST_MOVES)
        bound, nodes = self._counts["bound"], self._nodes()
        advance(self._frontier, self._relaxation, self._unqueued, self._quota)
        self._meter.nodes += self._nodes() - nodes
        self._unqueued = _NO_STARTS
        self._quota = min(2 * self._quota, _LARGEST_QUOTA)
        return bool(self._counts["bound"] < bound)

    def best_win(self) -> tuple[int, list[Move]]:
        """Which start the best win so far is from, and its moves."""
        path: list[int] = []  # backwards; the start's own step comes last, and has no move
        step = int(self._counts["win"])
        while step >= 0:
            step, move = self._frontier.trail[step].item()
            path.append(move)
        line = np.zeros(len(path) + _MOST_FORCED_MOVES, np.int64)
        board = self._starts[[~step]]
        length = write_line(self._frontier.deal, board, np.array(path[-2::-1], np.int64), line)
        return ~step, [self._name(move) for move in line[:length].tolist()]

    def _name(self, move: int) -> Move:
        if move == packed.DRAW:
            return DRAW
        target = AgnesSorel.layout.targets[move & packed.COLUMN_MASK]
        return f"{self._cards[move >> packed.CARD_SHIFT]}-{target}"

    def _nodes(self) -> int:
        return int(self._counts["seen"] + self._relaxation.context[0]["known"])

    def _make_room(self, more: int) -> None:
        frontier, relaxation, counts = self._frontier, self._relaxation, self._counts
        self._lengthen(frontier.boards, counts["slots"] + more)
        self._lengthen(frontier.entries, counts["slots"] + more)
        self._lengthen(frontier.trail, counts["steps"] + more)
        self._frontier = frontier._replace(seen=self._table(frontier.seen, counts["seen"] + more))
        answers = self._table(relaxation.answers, relaxation.context[0]["known"] + more)
        self._relaxation = relaxation._replace(answers=answers)

    def _lengthen(self, array: Any, length: int) -> None:
        if length > len(array):
            length += length // 8
            self._require((length - len(array)) * array.itemsize)
            array.resize(length, refcheck=False)  # in place, so no copy counts against the budget

    def _table(self, table: Any, keys: int) -> Any:
        """A table with the same contents, and room for this many keys."""
        if 3 * keys < 2 * len(table):
            return table
        size = 1 << int(2 * keys).bit_length()
        self._require(size * table.itemsize)
        larger = np.zeros(size, table.dtype)
        refill(larger, table)
        return larger

    def _require(self, more_bytes: int) -> None:
        held = sum(array.nbytes for array in (*self._frontier, *self._relaxation))
        if held + more_bytes > self._meter.budget.megabytes * 2**20:
            raise OutOfMemory


def _new_frontier(deal: Any, bound: int) -> Frontier:
    counts = np.zeros(1, COUNTS)
    counts["bound"] = counts["lanes_per_stage"] = bound
    return Frontier(
        deal=deal,
        counts=counts,
        boards=np.zeros(1, BOARD),
        entries=np.zeros(1, QUEUE_ENTRY),
        stacks=np.zeros((STAGES * bound, RANKINGS), np.int32),
        best=np.full(STAGES * bound, RANKINGS, np.int32),
        seen=np.zeros(1, np.int64),
        trail=np.zeros(1, STEP),
        visits=np.zeros(_OUTLINES, np.int32),
        moves=np.zeros(packed.MOST_MOVES, np.int64),
    )
