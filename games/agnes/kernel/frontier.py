"""A search's memory: the boards that wait their turn, the boards seen, and the way to each.

Waiting boards stand in lanes, which are served in turn. A lane has a stack for each ranking, and
gives up its best-ranked board first. A board's slot is used again once it has been expanded.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from games.agnes.kernel.board import WORDS, Board
from games.agnes.kernel.estimate import RANKINGS
from games.solver.jit import compiled

NO_SLOT: Final = 0
SCRATCH: Final = 0  # no board waits in this slot, so it serves as working space

# What goes with a waiting board. `parent` is a step of the trail, or ~n for the nth starting point.
QUEUE_ENTRY: Final = np.dtype([("next", "i4"), ("parent", "i4"), ("move", "i2")])
STEP: Final = np.dtype([("parent", "i4"), ("move", "i2")])
COUNTS: Final = np.dtype(
    [
        ("waiting", "i8"),
        ("slots", "i8"),  # how many have ever been used
        ("free", "i8"),  # the first of a chain of slots to use again
        ("seen", "i8"),
        ("served", "i8"),  # how many boards have had their turn
        ("steps", "i8"),
        ("lane", "i8"),  # the one served last
        ("lanes_per_stage", "i8"),  # one, or when shortening one for each number of shifts
        ("bound", "i8"),  # only wins with fewer shifts than this are wanted
        ("win", "i8"),  # the last step of the best win
        ("shortening", "?"),  # if not, shifts go uncounted, so that any win will do
    ]
)


class Frontier(NamedTuple):
    deal: Any  # one DEAL
    counts: Any  # one COUNTS
    boards: Any  # a BOARD for each slot
    entries: Any  # a QUEUE_ENTRY for each slot
    stacks: Any  # the first slot, by lane and ranking
    best: Any  # for each lane, a ranking that none of its boards betters
    seen: Any  # fingerprints, by open addressing
    trail: Any  # a STEP for each board expanded, and for each win
    visits: Any  # how often each outline has been ranked
    moves: Any  # working space


@compiled
def copy_board(source: Board, target: Board) -> None:
    for word in range(WORDS):
        target.words[word] = source.words[word]


@compiled
def claim_slot(counts: Any, entries: Any) -> int:
    slot: int = counts.free
    if slot == NO_SLOT:
        counts.slots += 1
        slot = counts.slots
    else:
        counts.free = entries[slot].next
    return slot


@compiled
def release_slot(counts: Any, entries: Any, slot: int) -> None:
    entries[slot].next = counts.free
    counts.free = slot


@compiled
def push(frontier: Frontier, slot: int, lane: int, ranking: int) -> None:
    frontier.entries[slot].next = frontier.stacks[lane, ranking]
    frontier.stacks[lane, ranking] = slot
    frontier.best[lane] = min(frontier.best[lane], ranking)
    frontier.counts[0].waiting += 1


@compiled
def pop(frontier: Frontier) -> int:
    """The slot of the best board in the next lane that has one. Some board must be waiting."""
    counts, stacks, best = frontier.counts[0], frontier.stacks, frontier.best
    lane = counts.lane
    while True:
        lane = lane + 1 if lane + 1 < len(best) else 0
        while best[lane] < RANKINGS and stacks[lane, best[lane]] == NO_SLOT:
            best[lane] += 1
        if best[lane] < RANKINGS:
            break
    slot: int = stacks[lane, best[lane]]
    stacks[lane, best[lane]] = frontier.entries[slot].next
    counts.lane = lane
    counts.waiting -= 1
    return slot


@compiled
def add_step(frontier: Frontier, parent: int, move: int) -> int:
    counts = frontier.counts[0]
    step: int = counts.steps
    frontier.trail[step].parent = parent
    frontier.trail[step].move = move
    counts.steps += 1
    return step
