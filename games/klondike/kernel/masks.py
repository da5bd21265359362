"""Sets of cards as 64-bit masks: 16 bits a suit, Ace lowest, black and red suits alternating.

Twins are the two cards of one rank and colour. A card's parents are the twins it can lie on.
"""

from collections.abc import Iterable
from typing import Final

from games.cards import DECK, RANK, Card
from games.solver.jit import compiled

SUIT_BITS: Final = 16
SUIT_ORDER: Final = "CDSH"
ONE_SUIT: Final = 2**13 - 1
ACES: Final = 0x0001_0001_0001_0001
KINGS: Final = ACES << 12
ALL_CARDS: Final = ACES * ONE_SUIT

_TWO_SUITS: Final = 2 ** (2 * SUIT_BITS) - 1
_THREE_SUITS: Final = 2 ** (3 * SUIT_BITS) - 1

INDEX: Final = {card: SUIT_BITS * SUIT_ORDER.index(card[1]) + RANK[card] for card in DECK}
BIT: Final = {card: 1 << index for card, index in INDEX.items()}
CARD_OF: Final = {bit: card for card, bit in BIT.items()}


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(BIT.__getitem__, cards))


@compiled
def hashed(word: int) -> int:
    """A hash of a word, best in its high half."""
    word *= 0x2545F4914F6CDD1D
    return (word ^ ((word >> 32) & 0xFFFFFFFF)) * 0x5851F42D4C957F2D


@compiled
def twins(cards: int) -> int:
    return (cards >> (2 * SUIT_BITS)) | ((cards & _TWO_SUITS) << (2 * SUIT_BITS))


@compiled
def with_twins(cards: int) -> int:
    return cards | twins(cards)


@compiled
def next_suit(cards: int) -> int:
    """The same ranks in the next suit, which has the other colour."""
    return (cards >> (3 * SUIT_BITS)) | ((cards & _THREE_SUITS) << SUIT_BITS)


@compiled
def parents(cards: int) -> int:
    return (next_suit(with_twins(cards)) << 1) & ALL_CARDS


@compiled
def children(cards: int) -> int:
    return (next_suit(with_twins(cards)) >> 1) & ALL_CARDS


@compiled
def next_home(home: int) -> int:
    """The card that each foundation is waiting for."""
    return (home + ACES) & ALL_CARDS


@compiled
def foundation_tops(home: int) -> int:
    return home & ~(home >> 1)


@compiled
def safe_at_home(home: int) -> int:
    """Cards that no win needs in a column, since all that could lie on them can go home instead.

    They are at most two ranks above both foundations of the other colour, and at most three
    above the other foundation of their own.
    """
    other_colour = next_suit(home & twins(home))
    return ((other_colour << 2) | (3 * ACES)) & ((twins(home) << 3) | (7 * ACES)) & ALL_CARDS


@compiled
def uncovered(face_up: int, loose: int) -> int:
    """Pairs of twins that have more cards face up than there are loose cards lying on them."""
    one_spare = with_twins(face_up) & ~parents(loose)
    return one_spare | (face_up & twins(face_up) & ~parents(loose & twins(loose)))
