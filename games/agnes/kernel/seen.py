"""Sets of positions already met, as 64-bit fingerprints in open-addressed tables."""

import hashlib
from typing import Any, Final

import numpy as np

from games.solver.jit import compiled, entry_point

EMPTY: Final = 0
INDEX_SHIFT: Final = 16  # a table is indexed by the bits from here up; the lowest may hold a note

# A random number for each card and each thing that it may lie on.
PLACE_HASH: Final = np.frombuffer(hashlib.shake_128(b"agnes").digest(64 * 64 * 8), "<i8").reshape(
    64, 64
)

_ODD: Final = 0x3F58_476D_1CE4_E5B9
_LOW_HALF: Final = 0xFFFF_FFFF


@compiled
def scramble(word: int) -> int:
    """A one-to-one mix, in which every bit of the result depends on every bit of the word."""
    for _ in range(3):
        word = (word ^ ((word >> 32) & _LOW_HALF)) * _ODD
    return word ^ ((word >> 32) & _LOW_HALF)


@compiled
def find(table: Any, key: int, note_bits: int) -> int:
    """Where a key is, or else belongs. Its `note_bits` are not compared."""
    last = len(table) - 1
    index = (key >> INDEX_SHIFT) & last
    while table[index] != EMPTY and ((table[index] ^ key) & ~note_bits):
        index = (index + 1) & last
    return index


@entry_point
def refill(table: Any, old: Any) -> None:
    """Copy every key into a larger table."""
    last = len(table) - 1
    for key in old:
        if key != EMPTY:
            index = (key >> INDEX_SHIFT) & last
            while table[index] != EMPTY:
                index = (index + 1) & last
            table[index] = key
