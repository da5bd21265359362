"""One layer of the beam search: score every play from the nodes kept, then keep the best."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.klondike.kernel.deadlock import deadlocked
from games.klondike.kernel.masks import ACES, ALL_CARDS, hashed, safe_at_home
from games.klondike.kernel.node import Node, draws_through, playable_cards, played
from games.klondike.kernel.state import Deal, Int64Array, State
from games.solver.bits import lowest_bit_index, popcount
from games.solver.jit import compiled, entry_point

# A play, as bit fields: the row of the node it is made from, its target, and its card's index.
INDEX_MASK: Final = 2**6 - 1
TARGET_SHIFT: Final = 6
TARGET_MASK: Final = 2**2 - 1
ROW_SHIFT: Final = 8
MOST_PLAYS: Final = 22  # two children for each of seven columns, four Kings, four cards home

LOCKED, LOOSE, HOME, TALON, CROSSED, WASTE, COST = range(7)
NODE_FIELDS: Final = 7

_COST_MASK: Final = 2**16 - 1
_LOW_CARDS: Final = ACES * 0b1111


class Steering(NamedTuple):
    """What steers one beam search."""

    blockers: int  # cards that lie over a lower one of their suit, and so must move twice
    high: int  # cards that lie on two or more face-down cards
    order: Int64Array  # the cards in the order in which a known win releases them
    window: int  # how far ahead in that order a card may be released


@entry_point
def list_plays(
    deal: Deal,
    steering: Steering,
    nodes: Int64Array,
    bound: int,
    plays: Int64Array,
    scores: NDArray[np.int16],
) -> int:
    """List and score every play that might still win in under `bound` moves. Returns how many."""
    count = 0
    for row in range(len(nodes)):
        node = _load(nodes, row)
        allowed = _allowed(steering, node.state.loose | node.state.home)
        by_target = playable_cards(deal, node)
        for target in range(len(by_target)):
            cards = by_target[target] & allowed
            while cards:
                index = lowest_bit_index(cards)
                cards &= cards - 1
                child = played(deal, node, 1 << index, target)
                fewest, scores[count] = _estimates(
                    deal.draw_count, steering.blockers, steering.high, child
                )
                plays[count] = (row << ROW_SHIFT) | (target << TARGET_SHIFT) | index
                count += fewest < bound
    return count


@entry_point
def keep_best(
    deal: Deal, nodes: Int64Array, plays: Int64Array, seen: Int64Array, kept: Int64Array
) -> int:
    """Fill `kept` with the first results of `plays` that are new and not deadlocked.

    Moves their plays to the front, and returns how many there are.
    """
    count = 0
    for play in plays:
        card, target = 1 << (play & INDEX_MASK), (play >> TARGET_SHIFT) & TARGET_MASK
        child = played(deal, _load(nodes, play >> ROW_SHIFT), card, target)
        if _is_new(seen, child) and not deadlocked(deal, child.state):
            _store(kept[count], child)
            plays[count] = play
            count += 1
            if count == len(kept):
                break
    return count


@compiled
def _allowed(steering: Steering, released: int) -> int:
    first = 0
    while first < len(steering.order) and (steering.order[first] & released):
        first += 1
    barred = 0
    for later in range(first + steering.window, len(steering.order)):
        barred |= steering.order[later]
    return released | ~barred


@compiled
def _estimates(draw_count: int, blockers: int, high: int, node: Node) -> tuple[int, int]:
    """A lower bound on the length of a win through a node, and a guess in eighths of a move."""
    state = node.state
    unreleased = ALL_CARDS & ~(state.loose | state.home)
    away, blocking = 52 - popcount(state.home), popcount(blockers & unreleased)
    draws = draws_through(popcount(state.talon) - node.waste, draw_count)
    awkward = popcount(unreleased & _LOW_CARDS) + popcount(unreleased & high)
    awkward += popcount(state.home & ~safe_at_home(state.home))
    guess = 8 * node.cost + 11 * away + 7 * blocking + 2 * (draws + awkward)
    guess += 6 * popcount(unreleased) + 3 * popcount(state.talon)
    return node.cost + away + blocking + draws, guess


@compiled
def _is_new(seen: Int64Array, node: Node) -> bool:
    """Whether no way to this node as cheap is remembered. Forgetting one only wastes a place."""
    mark = hashed(hashed(hashed(node.state.loose) + node.state.home) + node.waste) & ~_COST_MASK
    slot = (mark >> 32) & (len(seen) - 1)
    if (seen[slot] & ~_COST_MASK) == mark and (seen[slot] & _COST_MASK) <= node.cost:
        return False
    seen[slot] = mark | node.cost
    return True


@compiled
def _load(nodes: Int64Array, row: int) -> Node:
    state = State(nodes[row, LOCKED], nodes[row, LOOSE], nodes[row, HOME], nodes[row, TALON])
    return Node(state, nodes[row, CROSSED], nodes[row, WASTE], nodes[row, COST])


@compiled
def _store(row: Int64Array, node: Node) -> None:
    row[LOCKED], row[LOOSE], row[HOME], row[TALON] = node.state
    row[CROSSED], row[WASTE], row[COST] = node.crossed, node.waste, node.cost
