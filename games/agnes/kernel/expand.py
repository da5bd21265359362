"""The search loop: take the most promising board, and queue those that one move leads to."""

from typing import Any, Final

from games.agnes.kernel.board import ALL_CARDS, STAGE_AND_TOPS, Board, Deal
from games.agnes.kernel.estimate import assess
from games.agnes.kernel.frontier import (
    SCRATCH,
    Frontier,
    add_step,
    claim_slot,
    copy_board,
    pop,
    push,
    release_slot,
)
from games.agnes.kernel.moves import (
    NO_MOVE,
    as_int64,
    forced_move,
    list_moves,
    play,
    play_forced_moves,
)
from games.agnes.kernel.relaxation import Relaxation, is_hopeless
from games.agnes.kernel.seen import EMPTY, find, scramble
from games.agnes.rules import COLUMNS
from games.solver.jit import compiled, entry_point

MOST_SHIFTS: Final = 255  # also the bits of a fingerprint that note a board's shifts


@entry_point
def advance(frontier: Frontier, relaxation: Relaxation, starts: Any, quota: int) -> None:
    """Queue the `starts`, then search until a better win, the end, or `quota` units of work.

    Every array must have room for the starts, the quota and `MOST_MOVES` more.
    """
    deal, counts, moves = frontier.deal[0], frontier.counts[0], frontier.moves
    scratch, bound = frontier.boards[SCRATCH], counts.bound
    stop = _work(frontier, relaxation) + quota
    for index in range(len(starts)):
        copy_board(starts[index], scratch)
        _enqueue(frontier, ~index, as_int64(NO_MOVE))
    while counts.waiting and counts.bound == bound and _work(frontier, relaxation) < stop:
        slot = pop(frontier)
        board, entry = frontier.boards[slot], frontier.entries[slot]
        if _is_promising(frontier, relaxation, board):
            board.reshaped = False
            step = add_step(frontier, entry.parent, entry.move)
            for index in range(list_moves(deal, board, moves)):
                copy_board(board, scratch)
                play(deal, scratch, moves[index])
                _enqueue(frontier, step, moves[index])
        release_slot(counts, frontier.entries, slot)
        counts.served += 1


@compiled
def _is_promising(frontier: Frontier, relaxation: Relaxation, board: Board) -> bool:
    """Whether to expand a board. One that is a mere shuffle of its parent is no more hopeless."""
    if frontier.counts[0].shortening and board.fewest_shifts >= frontier.counts[0].bound:
        return False
    return not (board.reshaped and is_hopeless(frontier.deal[0], board, relaxation))


@compiled
def _work(frontier: Frontier, relaxation: Relaxation) -> int:
    return int(frontier.counts[0].seen + frontier.counts[0].served + relaxation.context[0].known)


@compiled
def _enqueue(frontier: Frontier, parent: int, move: int) -> None:
    """Queue the scratch board, unless it is won, has been met, or cannot beat the best win."""
    deal, counts, board = frontier.deal[0], frontier.counts[0], frontier.boards[SCRATCH]
    play_forced_moves(deal, board)
    shortening = counts.shortening
    shifts = board.shifts if shortening else 0
    if not _is_new(frontier, _fingerprint(deal, board), shifts):
        return
    ranking, fewest_shifts = assess(board, frontier.visits)
    board.fewest_shifts = min(shifts + fewest_shifts, MOST_SHIFTS)
    if shortening and board.fewest_shifts >= counts.bound:
        return
    if board.home == ALL_CARDS:
        counts.bound, counts.win = shifts, add_step(frontier, parent, move)
        return
    slot = claim_slot(counts, frontier.entries)
    copy_board(board, frontier.boards[slot])
    entry = frontier.entries[slot]
    entry.parent, entry.move = parent, move
    push(frontier, slot, board.stage * counts.lanes_per_stage + shifts, ranking)


@compiled
def _is_new(frontier: Frontier, key: int, shifts: int) -> bool:
    """Record a board, and say whether this is the first or the shortest way found to it."""
    counts, seen = frontier.counts[0], frontier.seen
    note_bits = MOST_SHIFTS if counts.shortening else 0
    index = find(seen, key, note_bits)
    if seen[index] != EMPTY and (seen[index] & note_bits) <= shifts:
        return False
    seen[index] = (key & ~note_bits) | shifts
    counts.seen += 1
    return True


@compiled
def _fingerprint(deal: Deal, board: Board) -> int:
    """Alike for boards that differ only in the order of the columns that no row will reach.

    What each card lies on settles the piles, so only the tops of the other columns are added.
    """
    unreached_bits = 8 * (COLUMNS - deal.width[board.stage])
    return int(board.key ^ scramble(board.words[STAGE_AND_TOPS] << unreached_bits))


@entry_point
def write_line(deals: Any, boards: Any, path: Any, line: Any) -> int:
    """Play a path on a board, writing it to `line` with the forced moves. Returns the length."""
    deal, board = deals[0], boards[0]
    played = length = 0
    while True:
        move = forced_move(deal, board)
        if move == NO_MOVE:
            if played == len(path):
                return length
            move = path[played]
            played += 1
        play(deal, board, move)
        line[length] = move
        length += 1
