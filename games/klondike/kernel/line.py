"""From the steps of a win to its moves, by putting back the reversible moves between them."""

from collections.abc import Iterator
from heapq import heappop, heappush

from games.klondike.kernel.masks import ALL_CARDS, CARD_OF
from games.klondike.kernel.move_writer import MoveWriter
from games.klondike.kernel.state import State, reversible
from games.solver.jit import entry_point


def play_steps(writer: MoveWriter, start: State, steps: list[tuple[State, int, bool]]) -> None:
    """Each step is the state in which it is played, its card, and whether that goes home."""
    home = start.home
    for state, card, to_home in [*steps, (State(0, 0, ALL_CARDS, 0), 0, False)]:
        for shift in _shifts(state, home):
            (writer.place if shift & home else writer.send_home)(CARD_OF[shift])
            home ^= shift
        if to_home:
            writer.send_home(CARD_OF[card])
            home |= card
        elif card:
            writer.place(CARD_OF[card])


def _shifts(goal: State, home: int) -> Iterator[int]:
    """The cards to move, in order, to reach `goal` from the connected state with this `home`."""
    towards_goal = {goal.home: 0}
    frontier = [(0, goal.home)]
    while home not in towards_goal:
        _, nearest = heappop(frontier)
        cards = reversible_cards(goal.locked, goal.loose ^ goal.home ^ nearest, nearest)
        while card := cards & -cards:
            cards ^= card
            if (neighbour := nearest ^ card) not in towards_goal:
                towards_goal[neighbour] = card
                heappush(frontier, ((neighbour ^ home).bit_count(), neighbour))
    while card := towards_goal[home]:
        yield card
        home ^= card


@entry_point
def reversible_cards(locked: int, loose: int, home: int) -> int:
    return reversible(State(locked, loose, home, 0))
