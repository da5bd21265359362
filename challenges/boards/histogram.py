"""The spread of a board's wins, in a dozen bins."""

from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from challenges.boards.orders import Order

_MOST_BINS: Final = 12
_OUTLIERS: Final = 0.02  # at each end, so that one game left open for a week flattens nothing


class Bin(NamedTuple):
    low: int
    high: int
    players: int


class Histogram(NamedTuple):
    measure: str
    bins: list[Bin]
    unwon: int


def histogram(order: Order, spread: dict[int, int]) -> Histogram:
    """Bin players, counted by the top bits of their keys. Untimed wins have no place in time."""
    unwon = sum(players for top_bits, players in spread.items() if top_bits >= 0)
    wins = sorted(
        (value, players)
        for top_bits, players in spread.items()
        if top_bits < 0 and players and (value := order.measure_of(top_bits)) is not None
    )
    bins = [
        Bin(low * order.step, (high + 1) * order.step - 1, players)
        for low, high, players in (_bins(wins) if wins else [])
    ]
    return Histogram(order.measure, bins, unwon)


def _bins(wins: list[tuple[int, int]]) -> list[Bin]:
    """Bins of one width, but for the first and the last, which stretch to take in outliers."""
    values, players = np.array(wins).T
    shares = [_OUTLIERS, 1 - _OUTLIERS]
    low, high = map(int, np.quantile(values, shares, weights=players, method="inverted_cdf"))
    width = (high - low) // _MOST_BINS + 1
    edges = [wins[0][0], *range(low + width, high + width + 1, width)]
    edges[-1] = max(edges[-1], wins[-1][0] + 1)
    counts, _ = np.histogram(values, edges, weights=players)
    return [
        Bin(start, end - 1, int(n)) for (start, end), n in zip(pairwise(edges), counts, strict=True)
    ]
