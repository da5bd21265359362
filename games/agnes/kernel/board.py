"""An Agnes Sorel position in ten words, and the facts about a deal that no move changes.

A card is `level * 4 + suit`, where the level counts up from the base rank. Suits of one colour are
neighbours, so `card ^ 1` is a card's twin and `card - 4` goes home just before it.
A set of cards is an integer with a bit for each.
"""

from typing import Any, Final, TypeAlias, cast

import numpy as np

from games.agnes.kernel.seen import PLACE_HASH
from games.agnes.rules import COLUMNS, AgnesSorel
from games.cards import ACE, DECK, IS_RED, KING, RANK, RANKS, SUIT, Card
from games.position import Position

# NumPy records. Compiled code gets each as a bare pointer, and reads its fields as attributes.
Board: TypeAlias = Any
Deal: TypeAlias = Any

CARDS: Final = 52
ALL_CARDS: Final = (1 << CARDS) - 1
SUITS: Final = 4
ROWS: Final = 4
STAGES: Final = ROWS + 1  # a stage is the number of rows still in the stock
WORDS: Final = 10
STAGE_AND_TOPS: Final = 7  # the word that holds those two fields

# What a card may lie on, other than a card.
FLOOR: Final = 52
HOME: Final = 53
STOCK: Final = 54

_SUIT_ORDER: Final = (0, 2, 3, 1)  # clubs, diamonds, hearts, spades

_FIELDS: Final = {
    "under": (("u1", CARDS), 0),  # what each card lies on
    "shifts": ("u2", 52),  # moves made between columns; all wins make equally many other moves
    "fewest_shifts": ("u1", 54),  # in any win by way of this board
    "reshaped": ("?", 55),  # whether the last move did more than shift a run that had a place
    "stage": ("u1", 56),
    "tops": (("u1", COLUMNS), 57),  # FLOOR for an empty column
    "key": ("i8", 64),  # a hash of `under`, kept up move by move
    "home": ("i8", 72),  # the set of cards on the foundations
    "words": (("i8", WORDS), 0),  # all of the above, for copying
}
BOARD: Final = np.dtype(cast(Any, _FIELDS))

DEAL: Final = np.dtype(
    [
        ("hosts", "i8"),  # the cards on which another may be placed
        ("kings", "i8"),  # the Kings, if they may not be placed on Aces
        ("width", "i8", STAGES),  # how many cards the next row has; no later row has more
        ("row", "u1", (STAGES, COLUMNS)),
        (
            "useless_aces",
            "i8",
            STAGES,
        ),  # Aces that no King can be placed on, nor is yet to be dealt on
    ],
    align=True,
)


def number_cards(position: Position) -> dict[Card, int]:
    return {card: position.level(card) * SUITS + _SUIT_ORDER[SUIT[card]] for card in DECK}


def encode_board(position: Position, numbers: dict[Card, int]) -> Board:
    under = [HOME] * CARDS
    for card in position.stock:
        under[numbers[card]] = STOCK
    tops = []
    for pile in position.columns:
        top = FLOOR
        for card in pile:
            under[numbers[card]], top = top, numbers[card]
        tops.append(top)
    board = np.zeros(1, BOARD)[0]
    board["under"], board["tops"], board["stage"] = under, tops, _stage(position)
    board["reshaped"] = True
    board["key"] = np.bitwise_xor.reduce(PLACE_HASH[np.arange(CARDS), under])
    board["home"] = sum(1 << card for card in range(CARDS) if under[card] == HOME)
    return board


def encode_deal(variant: AgnesSorel, position: Position, numbers: dict[Card, int]) -> Any:
    """An array of one `DEAL`."""
    deals = np.zeros(1, DEAL)
    deal = deals[0]
    aces = [] if variant.king_on_ace else [card for card in DECK if RANK[card] == ACE]
    deal["hosts"] = ALL_CARDS - sum(1 << numbers[ace] for ace in aces)
    deal["kings"] = sum(1 << numbers[RANKS[KING] + ace[1]] for ace in aces)
    for stage in range(_stage(position) + 1):
        stock = position.stock[(_stage(position) - stage) * COLUMNS :]
        row = [numbers[card] for card in stock[:COLUMNS]]
        deal["width"][stage] = len(row)
        deal["row"][stage, : len(row)] = row
        colours = {IS_RED[card] for card in stock if RANK[card] == KING}
        deal["useless_aces"][stage] = sum(1 << numbers[a] for a in aces if IS_RED[a] not in colours)
    return deals


def _stage(position: Position) -> int:
    return -(-len(position.stock) // COLUMNS)
