"""Proving a late position lost, by losing an easier game.

In the easier game a card is fixed until it is first moved, and loose from then on. Loose cards lie
nowhere in particular: it is enough that there are places for them all, each on a loose or uncovered
card that it follows, or else in an emptied column. Any of them may go home, if the rest then have
places. The last row covers nothing, but bars the fixed cards of the two columns that it falls on.

Every real win is a win of this game too, for a real position gives each moved card a place. And
all the ways to arrange the same loose cards, which fill a real search, are one position here.
"""

from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np

from games.agnes.kernel.board import ALL_CARDS, FLOOR, HOME, SUITS, Board, Deal
from games.agnes.kernel.seen import EMPTY, PLACE_HASH, find, scramble
from games.agnes.kernel.sets import carriers, follows, next_home, riders, safe_to_send_home, twins
from games.agnes.rules import COLUMNS
from games.solver.bits import lowest_bit_index, popcount
from games.solver.jit import compiled

Context: TypeAlias = Any
RelaxedBoard: TypeAlias = Any

LAST_ROW: Final = 2  # cards
DEEPEST: Final = 128  # each card is loosened once and goes home once, and there is one row to deal

_LOOSE: Final = 55  # as what a card lies on
_DRAW: Final = 1 << 52  # among the cards left to try
_WINS: Final = 1  # the bit of a fingerprint that notes the answer

# A position of the easier game, and the moves from it that are left to try.
RELAXED_BOARD: Final = np.dtype(
    [
        ("tops", "i8"),  # fixed cards with no fixed card on them, and the last row once it is dealt
        ("loose", "i8"),
        ("home", "i8"),
        ("stock", "i8"),
        ("gaps", "i8"),
        ("key", "i8"),  # as a board's
        ("fingerprint", "i8"),
        ("to_home", "i8"),
        ("to_loosen", "i8"),
    ]
)
CONTEXT: Final = np.dtype(
    [
        ("known", "i8"),  # how many answers the table holds
        ("settled", "i8"),  # cards that have a place where they lie: in a run, or on the floor
        ("exempt", "i8"),  # Kings that need no place, as they are or may be dealt on an Ace
        ("dealt", "i8", LAST_ROW),  # the card that falls on each column, as a set
        ("barred", "i8", LAST_ROW),  # the cards that it falls on
    ]
)


class Relaxation(NamedTuple):
    context: Any  # one CONTEXT, of the board in question
    stack: Any  # DEEPEST of RELAXED_BOARD
    answers: Any  # fingerprints, by open addressing


@compiled
def is_hopeless(deal: Deal, board: Board, relaxation: Relaxation) -> bool:
    """Whether the easier game is lost. False with more than the last row left, or a full table.

    A depth-first search. No move can be undone, so every answer that it records is final.
    """
    if board.stage > 1 or deal.width[board.stage] > LAST_ROW:
        return False
    context, stack, answers = relaxation.context[0], relaxation.stack, relaxation.answers
    _begin(deal, board, context, stack[0])
    depth = 0  # the positions below this are being tried, and this one is new
    while 4 * (context.known + DEEPEST) < 3 * len(answers):
        relaxed = stack[depth]
        _make_safe_moves(deal, board, context, relaxed)
        _list_moves(deal, context, relaxed)
        won = (relaxed.tops | relaxed.stock) == 0
        if not won and (relaxed.to_home | relaxed.to_loosen):
            relaxed.fingerprint = _fingerprint(context, relaxed)
            answer = answers[find(answers, relaxed.fingerprint, _WINS)]
            won = (answer & _WINS) != 0
            depth += answer == EMPTY
        if won:
            for level in range(depth):
                _record(context, answers, stack[level].fingerprint | _WINS)
            return False
        while depth and (stack[depth - 1].to_home | stack[depth - 1].to_loosen) == 0:
            depth -= 1
            _record(context, answers, stack[depth].fingerprint)
        if depth == 0:
            return True
        _try_next_move(board, stack[depth - 1], stack[depth])
    return False


@compiled
def _begin(deal: Deal, board: Board, context: Context, relaxed: RelaxedBoard) -> None:
    """Start from a real board, with all its cards fixed."""
    settled = in_runs = relaxed.tops = relaxed.loose = relaxed.stock = relaxed.gaps = 0
    relaxed.home, relaxed.key = board.home, board.key
    for column in range(COLUMNS):
        card, pile = board.tops[column], 0
        relaxed.tops |= (1 << card) & ALL_CARDS
        relaxed.gaps += card == FLOOR
        while card != FLOOR:
            under = board.under[card]
            pile |= 1 << card
            settled |= (under == FLOOR) << card
            in_runs |= follows(card, under) << card
            card = under
        if column < LAST_ROW:
            to_come = column < deal.width[board.stage]
            context.dealt[column] = 1 << deal.row[board.stage, column] if to_come else 0
            context.barred[column] = pile
            relaxed.stock |= context.dealt[column]
    context.settled = settled | in_runs
    context.exempt = deal.kings & (in_runs | relaxed.stock)


@compiled
def _uncovered(context: Context, relaxed: RelaxedBoard) -> int:
    """The fixed cards that may be moved."""
    cards: int = relaxed.tops
    for column in range(LAST_ROW):
        if relaxed.tops & context.dealt[column]:
            cards &= ~context.barred[column]
    return cards


@compiled
def _with_room(deal: Deal, context: Context, relaxed: RelaxedBoard) -> int:
    """The cards for which there is a place to spare: a host of their own, or any gap."""
    places = riders((relaxed.tops | relaxed.loose) & deal.hosts)
    cards = relaxed.loose & ~context.exempt
    one_place, two_places = places | twins(places), places & twins(places)
    one_card, two_cards = cards | twins(cards), cards & twins(cards)
    # Each of these sets holds both twins of a pair, or neither.
    in_gaps = (popcount(one_card & ~one_place) + popcount(two_cards & ~two_places)) // 2
    if in_gaps < relaxed.gaps:
        return ALL_CARDS
    return int((one_place & ~one_card) | (two_places & ~two_cards))


@compiled
def _make_safe_moves(deal: Deal, board: Board, context: Context, relaxed: RelaxedBoard) -> None:
    """Send safe cards home, and loosen the cards that can never take another's place.

    A settled card brings its place with it. And a host one level up cannot go home before the card
    of its own suit, so that card has a place for good once its twin has one too, or is home.
    """
    while True:
        going = safe_to_send_home(relaxed.home, ~deal.hosts)
        placed = ((relaxed.tops | relaxed.loose) & deal.hosts) >> SUITS
        safe = going | context.settled | (placed & twins(placed | relaxed.home))
        safe &= _uncovered(context, relaxed)
        if safe:
            _loosen(board, relaxed, lowest_bit_index(safe))
        elif relaxed.loose & going:
            _send_home(relaxed, lowest_bit_index(relaxed.loose & going))
        else:
            return


@compiled
def _list_moves(deal: Deal, context: Context, relaxed: RelaxedBoard) -> None:
    """A card needs a place before it is loosened, and its riders need one before it goes home."""
    uncovered, room = _uncovered(context, relaxed), _with_room(deal, context, relaxed)
    relaxed.to_home = (uncovered | relaxed.loose) & next_home(relaxed.home) & carriers(room)
    relaxed.to_loosen = (uncovered & (room | context.exempt)) | (_DRAW if relaxed.stock else 0)


@compiled
def _try_next_move(board: Board, parent: RelaxedBoard, child: RelaxedBoard) -> None:
    child.tops, child.loose, child.home = parent.tops, parent.loose, parent.home
    child.stock, child.gaps, child.key = parent.stock, parent.gaps, parent.key
    if parent.to_home:
        card = lowest_bit_index(parent.to_home)
        parent.to_home ^= 1 << card
        if (child.tops >> card) & 1:
            _loosen(board, child, card)
        _send_home(child, card)
    elif parent.to_loosen == _DRAW:
        parent.to_loosen = 0
        child.tops, child.stock = child.tops | child.stock, 0
    else:
        card = lowest_bit_index(parent.to_loosen)
        parent.to_loosen ^= 1 << card
        _loosen(board, child, card)


@compiled
def _loosen(board: Board, relaxed: RelaxedBoard, card: int) -> None:
    under = board.under[card]
    relaxed.tops ^= ((1 << card) | (1 << under)) & ALL_CARDS
    relaxed.loose |= 1 << card
    relaxed.gaps += under == FLOOR
    relaxed.key ^= PLACE_HASH[card, under] ^ PLACE_HASH[card, _LOOSE]


@compiled
def _send_home(relaxed: RelaxedBoard, card: int) -> None:
    relaxed.loose ^= 1 << card
    relaxed.home |= 1 << card
    relaxed.key ^= PLACE_HASH[card, _LOOSE] ^ PLACE_HASH[card, HOME]


@compiled
def _fingerprint(context: Context, relaxed: RelaxedBoard) -> int:
    """All that the rest of the easier game depends on, so that boards can share answers."""
    extra = scramble((context.exempt & ~relaxed.home) | (_DRAW if relaxed.stock else 0))
    for column in range(LAST_ROW):
        if (relaxed.tops | relaxed.stock) & context.dealt[column]:
            extra = scramble(extra + 1 + (relaxed.tops & context.barred[column]))
    return int((relaxed.key ^ extra) & ~_WINS)


@compiled
def _record(context: Context, answers: Any, answer: int) -> None:
    answers[find(answers, answer, _WINS)] = answer
    context.known += 1
