"""Making a win shorter. Only its shifts can be saved: the moves from column to column."""

from contextlib import suppress
from itertools import accumulate
from typing import Final

from games.agnes.kernel.best_first import BestFirstSearch, OutOfMemory
from games.agnes.kernel.expand import MOST_SHIFTS
from games.agnes.rules import AgnesSorel
from games.errors import RuleBroken
from games.notation import DRAW, FOUNDATION, Move
from games.position import Position
from games.replay import Game, replay
from games.solver.budget import Meter
from games.solver.loops import without_loops

_TIDYING_SECONDS: Final = 0.005
_LONGEST_TIDIED: Final = 400  # moves; tidying can take time in the square of the length


def shorten(variant: AgnesSorel, position: Position, moves: list[Move], meter: Meter) -> list[Move]:
    """A win no longer than `moves`, which repeats no position.

    Returns before the budget is spent if the search runs out of shorter lines to try.
    """
    given = without_loops(replay(variant, position, moves))
    best = without_loops(replay(variant, position, _search_from(variant, given, meter)))
    return _without_idle_moves(best).moves if len(best.moves) <= _LONGEST_TIDIED else best.moves


def _search_from(variant: AgnesSorel, game: Game, meter: Meter) -> list[Move]:
    """The shortest win found by leaving a won game at any of its positions."""
    best = game.moves
    shifts = list(accumulate(map(_is_shift, game.moves), initial=0))
    bound = min(shifts[-1], MOST_SHIFTS)
    shifts = [made for made in shifts if made < bound]
    if not shifts:
        return best
    searcher = BestFirstSearch(variant, game.positions[: len(shifts)], meter, shifts, bound)
    with suppress(OutOfMemory):
        while meter.remaining > _TIDYING_SECONDS and not searcher.exhausted:
            if searcher.step():
                start, rest = searcher.best_win()
                best = game.moves[:start] + rest
    return best


def _is_shift(move: Move) -> bool:
    return move != DRAW and not move.endswith(FOUNDATION)


def _without_idle_moves(game: Game) -> Game:
    """A win from which no one move can be left out."""
    index = 0
    while index < len(game.moves):
        if _is_shift(game.moves[index]) and _wins_without(game, index):
            moves = game.moves[:index] + game.moves[index + 1 :]
            game, index = without_loops(replay(game.variant, game.positions[0], moves)), 0
        else:
            index += 1
    return game


def _wins_without(game: Game, skipped: int) -> bool:
    position = game.positions[skipped]
    try:
        for move in game.moves[skipped + 1 :]:
            position = game.variant.play(position, move)
    except RuleBroken:
        return False
    return position.won
