"""One depth-first descent, which stops after so many states.

The table holds only states that are proven lost, so a later descent in another order loses none
of this one's work, and enough descents make a complete search.
"""

from typing import Final

from games.klondike.kernel.deadlock import deadlocked
from games.klondike.kernel.lost_states import HOME_AND_TRIED, RELEASED, find, record
from games.klondike.kernel.masks import ALL_CARDS, hashed
from games.klondike.kernel.moves import (
    CARD,
    HOME,
    NO_ROOM,
    STEP_FIELDS,
    TO_HOME,
    forced_home,
    list_steps,
    settled,
)
from games.klondike.kernel.state import (
    Deal,
    Int64Array,
    State,
    released,
    shifted,
    waste_after,
    within_reach,
)
from games.solver.jit import compiled, entry_point

LOST: Final = -1
UNDECIDED: Final = -2

# A frame: a state, the talon cards to try from it, and its range of untried steps. The step
# being tried lies just past that range.
LOCKED, LOOSE, FRAME_HOME, TALON, REACH, FIRST, UNTRIED_END = range(7)
FRAMES_SHAPE: Final = (54, 7)


@entry_point
def descend(
    deal: Deal,
    start: State,
    waste: int,
    table: Int64Array,
    frames: Int64Array,
    steps: Int64Array,
    connected: Int64Array,
    limit: int,
    seed: int,
) -> tuple[int, int]:
    """Returns the depth of a win, `LOST`, `UNDECIDED` or `NO_ROOM`; and the states opened.

    Steps are tried in a random order that `seed` fixes: the wins that are hard to find are those
    that a sensible order leaves till last.
    """
    state, reach = start, within_reach(deal, start.talon, waste)
    depth = nodes = first = 0
    while nodes < limit:
        state = settled(state)
        if state.home == ALL_CARDS:
            return depth, nodes
        row = find(table, state.loose | state.home, state.home)
        reach &= ~table[row, HOME_AND_TRIED]
        if reach or not table[row, RELEASED]:
            nodes += 1
            end = _list_next_steps(deal, state, reach, connected, steps, first)
            if end == NO_ROOM:
                return NO_ROOM, nodes
            _push(frames[depth], state, reach, first, end)
            depth += 1
        depth = _backtrack(table, frames, depth)
        if not depth:
            return LOST, nodes
        random_bits = (hashed(seed + nodes) >> 48) & 0xFFFF
        state, reach = _take_step(deal, frames[depth - 1], steps, random_bits)
        first = frames[depth - 1, UNTRIED_END] + 1
    return UNDECIDED, nodes


@compiled
def _list_next_steps(
    deal: Deal, state: State, reach: int, connected: Int64Array, steps: Int64Array, first: int
) -> int:
    if first == len(steps):
        return NO_ROOM
    card = forced_home(deal, state)
    if card:
        steps[first, HOME], steps[first, CARD], steps[first, TO_HOME] = state.home, card, card
        return first + 1
    if deadlocked(deal, state):
        return first
    return list_steps(deal, state, reach, connected, steps, first)


@compiled
def _push(frame: Int64Array, state: State, reach: int, first: int, end: int) -> None:
    frame[LOCKED], frame[LOOSE], frame[FRAME_HOME], frame[TALON] = state
    frame[REACH], frame[FIRST], frame[UNTRIED_END] = reach, first, end


@compiled
def _backtrack(table: Int64Array, frames: Int64Array, depth: int) -> int:
    """Record as lost each last frame that has no step left. Returns how many frames remain."""
    while depth and frames[depth - 1, FIRST] == frames[depth - 1, UNTRIED_END]:
        depth -= 1
        home = frames[depth, FRAME_HOME]
        record(table, frames[depth, LOOSE] | home, home, frames[depth, REACH])
    return depth


@compiled
def _take_step(
    deal: Deal, frame: Int64Array, steps: Int64Array, random_bits: int
) -> tuple[State, int]:
    """Play one of a frame's untried steps. Returns the state and the cards in reach."""
    chosen = frame[FIRST] + (((frame[UNTRIED_END] - frame[FIRST]) * random_bits) >> 16)
    last = frame[UNTRIED_END] = frame[UNTRIED_END] - 1
    for field in range(STEP_FIELDS):
        steps[chosen, field], steps[last, field] = steps[last, field], steps[chosen, field]
    state = State(frame[LOCKED], frame[LOOSE], frame[FRAME_HOME], frame[TALON])
    card = steps[last, CARD]
    state = shifted(state, state.home ^ steps[last, HOME])
    after = released(deal, state, card, steps[last, TO_HOME] != 0)
    if card & state.talon & ~deal.reserve:
        return after, within_reach(deal, after.talon, waste_after(deal, state.talon, card))
    return after, frame[REACH]
