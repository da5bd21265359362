"""Spotting lost positions early, by losing an easier game."""

from games.klondike.kernel.masks import KINGS, children, next_home, uncovered
from games.klondike.kernel.state import Deal, State
from games.klondike.rules import COLUMNS
from games.solver.bits import lowest_bit_index, popcount
from games.solver.jit import compiled


@compiled
def deadlocked(deal: Deal, state: State) -> bool:
    """Whether some card can never be turned up, even if no move ever used anything up.

    In the easier game a card that has once been face up stays available as a parent, and only
    cards that are loose now take up room, until they can go home. Each real move is allowed there
    too, so what cannot happen there cannot happen at all.
    """
    shown, home, pinned = state.locked | state.loose, state.home, state.locked
    bases = deal.bases & ~(state.loose | state.home)
    while pinned:
        stuck = state.loose & ~home
        spare = uncovered(shown, stuck)
        has_gap = popcount(bases | (stuck & KINGS)) < COLUMNS
        room = children(spare) | (KINGS if has_gap else 0)
        homed = next_home(home) & ((shown & spare) | state.talon)
        placed = room & (state.talon | state.home) & ~shown
        moved = pinned & (room | homed)
        if not (homed | placed | moved):
            return True
        turned = _beneath(deal, moved)
        home |= homed
        shown |= placed | turned
        pinned ^= moved | (turned & ~(bases & KINGS))
        bases &= ~(moved | homed)
    return False


@compiled
def _beneath(deal: Deal, cards: int) -> int:
    found = 0
    while cards:
        found |= deal.beneath[lowest_bit_index(cards)]
        cards &= cards - 1
    return found
