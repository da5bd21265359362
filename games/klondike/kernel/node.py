"""A position in full, with what it cost to reach: the beam search counts every real move."""

from typing import NamedTuple

from games.cards import Card
from games.klondike.kernel.masks import (
    ALL_CARDS,
    BIT,
    CARD_OF,
    INDEX,
    KINGS,
    SUIT_BITS,
    children,
    foundation_tops,
    next_home,
    next_suit,
    safe_at_home,
    twins,
)
from games.klondike.kernel.state import (
    Deal,
    State,
    homeable,
    placeable,
    released,
    shifted,
    waste_after,
    within_reach,
)
from games.position import Position
from games.solver.bits import popcount
from games.solver.jit import compiled

# Where a card can go: on its parent in the next suit (a King, into a gap), on the twin of that
# parent, or home.
STRAIGHT, CROSSED, HOME = range(3)


class Node(NamedTuple):
    state: State
    crossed: int  # the loose cards that lie crossed rather than straight
    waste: int  # how many cards the waste holds
    cost: int  # moves so far


def parent_of(card: Card, target: int) -> Card | None:
    suits_on = 3 if target == CROSSED else 1
    return CARD_OF.get(1 << ((INDEX[card] + 1 + suits_on * SUIT_BITS) % 64))


def crossed_cards(position: Position) -> int:
    return sum(
        BIT[pile[row]]
        for pile, hidden in zip(position.columns, position.face_down, strict=True)
        for row in range(hidden + 1, len(pile))
        if pile[row - 1] == parent_of(pile[row], CROSSED)
    )


@compiled
def playable_cards(deal: Deal, node: Node) -> tuple[int, int, int]:
    """The cards that can go to each target. Runs cross only to let a card go home."""
    state = node.state
    tops = (state.locked | state.loose) & ~_covered(node)
    safe = safe_at_home(state.home)
    forced = next_home(state.home) & tops & safe
    if forced:
        return 0, 0, forced & -forced
    reach = within_reach(deal, state.talon, node.waste) | (state.talon & deal.reserve)
    movable = placeable(state) & (state.locked | reach | (foundation_tops(state.home) & ~safe))
    fits_crossed = next_suit(tops) >> 1
    homed = homeable(state) & (~state.talon | reach)
    return movable & (twins(fits_crossed) | KINGS), movable & fits_crossed, homed


@compiled
def played(deal: Deal, node: Node, card: int, target: int) -> Node:
    """The node after a playable card's move, and the draws or the crossing that it needs."""
    state, crossed, waste, cost = node
    if card & state.talon:
        waste = waste_after(deal, state.talon, card)
        cost += _draws(deal.draw_count, popcount(state.talon), node.waste, waste + 1)
    if target == HOME and (card & _covered(node)):
        crossed ^= children(card) & state.loose
        cost += 1
    crossed = crossed | card if target == CROSSED else crossed & ~card
    if card & (state.loose | state.home):
        return Node(shifted(state, card), crossed, waste, cost + 1)
    return Node(released(deal, state, card, target == HOME), crossed, waste, cost + 1)


@compiled
def _covered(node: Node) -> int:
    straight = node.state.loose & ~node.crossed
    return (next_suit(straight | twins(node.crossed)) << 1) & ALL_CARDS


@compiled
def _draws(draw_count: int, size: int, waste: int, wanted: int) -> int:
    """How many draws take the waste from one size to another that is within reach."""
    ahead = wanted - waste
    if ahead >= 0 and (wanted == size or ahead % draw_count == 0):
        return draws_through(ahead, draw_count)
    return draws_through(size - waste, draw_count) + 1 + draws_through(wanted, draw_count)


@compiled
def draws_through(cards: int, draw_count: int) -> int:
    return cards if draw_count == 1 else (cards + 2) // 3
