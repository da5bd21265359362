"""The three orders. Each packs a result into one 64-bit key, and a lower key ranks higher.

Wins have negative keys. An unfinished game's key holds only its score, in every order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from challenges.models import Attempt

_TICK_MS: Final = 4000  # times are tallied in ticks of this length
_TICK_BITS: Final = 12  # the milliseconds within a tick
_TIME_BITS: Final = 31  # whole ticks, then those milliseconds: 24 days
_MOVE_BITS: Final = 15  # a log holds at most 20,000 moves
_SCORE_SHIFT: Final = _MOVE_BITS + _TIME_BITS  # which leaves 17 bits
_TOP_SCORE: Final = 2**16 - 1
_WIN: Final = -(2**63)
_UNTIMED: Final = 2**_TIME_BITS - 1
_LONGEST_MS: Final = (_UNTIMED >> _TICK_BITS) * _TICK_MS - 1


@dataclass(frozen=True)
class Order:
    name: str
    pack: Callable[[int, int, int], int]  # a win's score, moves and time
    bucket_bits: int  # how many low bits of a key its tally bucket ignores
    measure: str  # what the top bits of a key hold, and the histogram shows
    measure_bits: int  # how many bits lie below them
    unpack: Callable[[int], int | None]  # from those top bits to the measure, in steps
    step: int = 1

    @property
    def column(self) -> str:
        return f"by_{self.name}"

    def key(self, result: Attempt) -> int:
        if not result.won:
            return _points_missed(result.score)
        return _WIN + self.pack(result.score, result.move_count, _time(result.milliseconds))

    def bucket(self, key: int) -> int:
        return (key >> self.bucket_bits) << self.bucket_bits

    def measure_of(self, top_bits: int) -> int | None:
        """The measure of a win whose key, shifted right by `measure_bits`, is `top_bits`."""
        return self.unpack(top_bits - (_WIN >> self.measure_bits))


def _points_missed(score: int) -> int:
    return (_TOP_SCORE - score) << _SCORE_SHIFT


def _time(milliseconds: int | None) -> int:
    if milliseconds is None:
        return _UNTIMED
    ticks, rest = divmod(min(milliseconds, _LONGEST_MS), _TICK_MS)
    return (ticks << _TICK_BITS) | rest


ORDERS: Final = {
    order.name: order
    for order in (
        Order(
            "score",
            pack=lambda score, moves, time: _points_missed(score) | (moves << _TIME_BITS) | time,
            bucket_bits=_TIME_BITS,
            measure="score",
            measure_bits=_SCORE_SHIFT,
            unpack=lambda missed: _TOP_SCORE - missed,
        ),
        Order(
            "moves",
            pack=lambda score, moves, time: (moves << _TIME_BITS) | time,
            bucket_bits=_TIME_BITS,
            measure="move_count",
            measure_bits=_TIME_BITS,
            unpack=lambda moves: moves,
        ),
        Order(
            "time",
            pack=lambda score, moves, time: (time << _MOVE_BITS) | moves,
            bucket_bits=_MOVE_BITS + _TICK_BITS,
            measure="seconds",
            measure_bits=_MOVE_BITS + _TICK_BITS,
            unpack=lambda ticks: None if ticks == (_UNTIMED >> _TICK_BITS) else ticks,
            step=_TICK_MS // 1000,
        ),
    )
}
