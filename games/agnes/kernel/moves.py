"""Listing and playing moves, less those that cannot matter."""

from typing import Any, Final

import numpy as np

from games.agnes.kernel.board import CARDS, FLOOR, HOME, Board, Deal
from games.agnes.kernel.seen import PLACE_HASH
from games.agnes.kernel.sets import carriers, follows, next_home, safe_to_send_home, twins
from games.agnes.rules import COLUMNS
from games.solver.bits import lowest_bit_index
from games.solver.jit import compiled

# A move's bit fields: the card, the column that it leaves, and the column that it joins.
COLUMN_BITS: Final = 3
COLUMN_MASK: Final = 7
SOURCE_SHIFT: Final = COLUMN_BITS
CARD_SHIFT: Final = 2 * COLUMN_BITS
FOUNDATION: Final = COLUMNS  # as a target
DRAW: Final = (CARDS << CARD_SHIFT) | FOUNDATION
NO_MOVE: Final = -1
MOST_MOVES: Final = 384  # no board has more: each card to six columns, seven home, and a draw


@compiled
def as_int64(number: int) -> int:
    """A byte or a constant as a full integer, so that what it is passed to is compiled once."""
    return int(np.int64(number))


@compiled
def pack(card: int, source: int, target: int) -> int:
    return (card << CARD_SHIFT) | (source << SOURCE_SHIFT) | target


@compiled
def list_moves(deal: Deal, board: Board, moves: Any) -> int:
    """Fill `moves`, and return how many there are."""
    moves[0] = DRAW
    count = 1 if board.stage else 0
    gaps, ready = _distinct_gaps(deal, board), next_home(board.home)
    for source in range(COLUMNS):
        card = as_int64(board.tops[source])
        if (ready >> card) & 1:
            moves[count] = pack(card, source, FOUNDATION)
            count += 1
        while card != FLOOR:
            targets = _targets(deal, board, card, source, gaps)
            while targets:
                moves[count] = pack(card, source, lowest_bit_index(targets))
                count += 1
                targets &= targets - 1
            under = as_int64(board.under[card])
            card = under if follows(card, under) else FLOOR
    return count


@compiled
def _targets(deal: Deal, board: Board, card: int, source: int, gaps: int) -> int:
    """The columns to which a run may go, as bits."""
    reached = deal.width[board.stage]
    if board.under[card] == FLOOR and source >= reached:
        gaps &= (1 << reached) - 1  # any other gap is just like the column that it would leave
    carrier = carriers(1 << card)
    hosts = (carrier | twins(carrier)) & deal.hosts
    for column in range(COLUMNS):
        gaps |= ((hosts >> board.tops[column]) & 1) << column
    return gaps & ~(1 << source)


@compiled
def _distinct_gaps(deal: Deal, board: Board) -> int:
    """The empty columns, as bits. Those that no row will reach are alike, so one stands for all."""
    gaps = 0
    for column in range(COLUMNS):
        if board.tops[column] == FLOOR:
            gaps |= 1 << column
            if column >= deal.width[board.stage]:
                break
    return gaps


@compiled
def play(deal: Deal, board: Board, move: int) -> None:
    if move == DRAW:
        for column in range(deal.width[board.stage]):
            card = deal.row[board.stage, column]
            _lay(board, card, board.tops[column])
            board.tops[column] = card
        board.stage -= 1
        return
    card, target = move >> CARD_SHIFT, move & COLUMN_MASK
    source = (move >> SOURCE_SHIFT) & COLUMN_MASK
    top = board.tops[source]
    board.tops[source] = board.under[card]
    if target == FOUNDATION:
        _lay(board, card, HOME)
        board.home |= 1 << card
    else:
        _lay(board, card, board.tops[target])
        board.tops[target] = top
        board.shifts += 1


@compiled
def _lay(board: Board, card: int, onto: int) -> None:
    under = board.under[card]
    board.reshaped |= onto == HOME or not (under == FLOOR or follows(card, under))
    board.key ^= PLACE_HASH[card, under] ^ PLACE_HASH[card, onto]
    board.under[card] = onto


@compiled
def forced_move(deal: Deal, board: Board) -> int:
    """A move home that can lose nothing, or `NO_MOVE`."""
    forced = safe_to_send_home(board.home, deal.useless_aces[board.stage])
    for column in range(COLUMNS):
        if (forced >> board.tops[column]) & 1:
            return pack(as_int64(board.tops[column]), column, FOUNDATION)
    return NO_MOVE


@compiled
def play_forced_moves(deal: Deal, board: Board) -> None:
    """Play every forced move."""
    move = forced_move(deal, board)
    while move != NO_MOVE:
        play(deal, board, move)
        move = forced_move(deal, board)
