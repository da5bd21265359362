"""The rules, as arithmetic on sets of cards."""

from typing import Final

from games.agnes.kernel.board import ALL_CARDS, CARDS, SUITS
from games.solver.jit import compiled

BASE_CARDS: Final = (1 << SUITS) - 1
FIRST_TWINS: Final = ALL_CARDS // 3  # one card of each pair


@compiled
def twins(cards: int) -> int:
    return ((cards & FIRST_TWINS) << 1) | ((cards >> 1) & FIRST_TWINS)


@compiled
def riders(cards: int) -> int:
    """For each card, the one of its suit that follows it in a run."""
    return (cards >> SUITS) | ((cards & BASE_CARDS) << (CARDS - SUITS))


@compiled
def carriers(cards: int) -> int:
    """For each card, the one of its suit that it follows in a run."""
    return ((cards << SUITS) & ALL_CARDS) | (cards >> (CARDS - SUITS))


@compiled
def follows(card: int, onto: int) -> bool:
    """Whether a card and what it lies on are neighbours in a run."""
    above = card + SUITS if card + SUITS < CARDS else card + SUITS - CARDS
    return (above >> 1) == (onto >> 1)


@compiled
def next_home(home: int) -> int:
    """The cards that the foundations are ready for."""
    return ((home << SUITS) | BASE_CARDS) & ~home & ALL_CARDS


@compiled
def safe_to_send_home(home: int, useless_aces: int) -> int:
    """The cards that are next for a foundation, and of no more use on the table.

    A card's one use is to carry a card of its colour, a level down. That of its own suit is home.
    The other needs no carrying if it is home too, or if it can go home and has nothing left to
    carry itself. A base card is never safe in that way, for it can carry the last card of a suit.
    """
    twin_home = twins(home)
    return next_home(home) & (useless_aces | (twin_home << SUITS) | (twin_home << (2 * SUITS)))
