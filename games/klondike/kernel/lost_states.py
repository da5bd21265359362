"""The table of lost states: open addressing, two words an entry.

An entry names a state and the talon cards that were tried as the next to be played from it. The
place of the waste matters only through which cards it puts within reach, so one entry serves
every place: a later visit needs to try only the cards that are new.
"""

from typing import Final

import numpy as np

from games.klondike.kernel.masks import hashed
from games.klondike.kernel.state import Int64Array
from games.solver.jit import compiled, entry_point

ENTRY_BYTES: Final = 16

# The cards that are loose or home fix the locked cards and the talon. Talon cards are never
# among them, so the second word has room for the cards at home and the cards tried.
RELEASED: Final = 0
HOME_AND_TRIED: Final = 1
_IN_USE: Final = 1 << 62


def empty_table(rows: int) -> Int64Array:
    """`rows` is a power of two, and the table must never fill."""
    return np.zeros((rows, 2), np.int64)


@compiled
def find(table: Int64Array, released: int, home: int) -> int:
    """The row that holds this state, or the empty row in which it belongs."""
    row = hashed(hashed(released) + home) >> 32
    while True:
        row &= len(table) - 1
        key = table[row, RELEASED]
        if not key or (key == (released | _IN_USE) and (table[row, HOME_AND_TRIED] & key) == home):
            return row
        row += 1


@compiled
def record(table: Int64Array, released: int, home: int, tried: int) -> None:
    row = find(table, released, home)
    table[row, RELEASED] = released | _IN_USE
    table[row, HOME_AND_TRIED] |= home | tried


@entry_point
def copy_entries(source: Int64Array, target: Int64Array) -> None:
    for row in range(len(source)):
        key, cards = source[row, RELEASED], source[row, HOME_AND_TRIED]
        if key:
            record(target, key ^ _IN_USE, cards & key, cards & ~key)
