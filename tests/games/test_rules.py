"""Each rule on a small table, and the words in which a refusal explains it."""

import pytest

from games.errors import IllegalMove, UnknownVariant
from games.position import Position
from games.replay import replay
from games.variants import get_variant
from tests.vectors import a_win


def table(columns, *, hidden=0, heights=(0, 0, 0, 0), base_rank=0, stock="", waste=""):
    """Columns are separated by slashes. `hidden` cards of the first are face down."""
    piles = [tuple(column.split()) for column in columns.split("/")]
    piles += [()] * (7 - len(piles))
    talon = tuple(stock.split()), tuple(waste.split())
    return Position(tuple(piles), (hidden, *[0] * 6), heights, base_rank, *talon, 0)


KLONDIKE = table(
    "QD 3C / 8S 7H / 8D / 3H / 4D", hidden=1, heights=(2, 0, 0, 0), stock="5S", waste="9C 7C"
)
AGNES = table("8S / 7H / AD / KH / 9C 4D / 2C AS KC", heights=(0, 0, 0, 1), base_rank=4, stock="3S")


def play(key, position, log):
    return replay(get_variant(key), position, log.split()).position


def refusal(key, position, log):
    with pytest.raises(IllegalMove) as caught:
        play(key, position, log)
    return caught.value


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H-3", "7H cannot go on 8D: Klondike builds in alternating colours"),
        ("3C-3", "3C cannot go on 8D: a card goes on one a rank higher"),
        ("8D-7", "8D cannot fill an empty column: only a King can"),
        ("7H-2", "7H is already in column 2"),
        ("QD-F", "QD cannot move: it is face down"),
        ("5S-1", "5S cannot move: it is face down"),
        ("9C-1", "9C cannot move: only the top card of the waste can be played"),
        ("AC-1", "AC cannot move: only the top card of a foundation can come back"),
        ("2C-F", "2C is already on its foundation"),
        ("8S-F", "8S cannot go to its foundation: 7H lies on it"),
        ("3H-F", "3H cannot go to its foundation: AH must go first"),
        ("undo", "there is no move to undo"),
    ],
)
def test_klondike_names_the_rule_that_a_move_breaks(move, reason):
    assert refusal("klondike-1", KLONDIKE, move).reason == reason


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H-1", "7H cannot go on 8S: Agnes Sorel builds in the same colour"),
        ("4D-2", "4D cannot go on 7H: a card goes on one a rank higher"),
        ("KH-3", "KH cannot go on AD: nothing is placed on an Ace"),
        ("9C-7", "9C cannot move: the cards on it are not a descending run of one colour"),
        ("5S-7", "5S cannot move: cards never leave a foundation"),
        ("3S-7", "3S cannot move: it is face down"),
        ("AD-F", "AD cannot go to its foundation: 5D must go first"),
    ],
)
def test_agnes_names_the_rule_that_a_move_breaks(move, reason):
    assert refusal("agnes-sorel", AGNES, move).reason == reason


def test_an_illegal_move_gives_its_index_counting_undone_moves():
    error = refusal("klondike-1", KLONDIKE, "draw undo 7H-3")
    assert (error.index, error.move) == (2, "7H-3")
    assert str(error).startswith("Move at index 2: 7H cannot go on 8D")


@pytest.mark.parametrize(
    ("log", "score"),
    [("7C-3", 5), ("3C-5", 5), ("3C-F", 15), ("2C-4", -15), ("2C-4 2C-F", -5), ("draw draw", 0)],
)
def test_klondike_scores_each_event(log, score):
    assert play("klondike-1", KLONDIKE, log).score == score


def test_draw_three_turns_what_remains_then_turns_the_waste_over():
    start = table("KS", stock="2C 3C 4C 5C")
    assert play("klondike-3", start, "draw").waste == ("2C", "3C", "4C")
    assert play("klondike-3", start, "draw draw").waste == ("2C", "3C", "4C", "5C")
    assert play("klondike-3", start, "draw draw draw") == start


@pytest.mark.parametrize("key", ["klondike-1", "agnes-sorel"])
def test_nothing_can_be_drawn_when_no_cards_are_left(key):
    assert "nothing to draw" in refusal(key, table("KS"), "draw").reason


def test_a_king_goes_on_an_ace_in_the_wrap_variant():
    assert play("agnes-sorel-wrap", AGNES, "KH-3").columns[2] == ("AD", "KH")


def test_an_ace_and_king_dealt_together_move_as_a_run_without_wrap():
    assert play("agnes-sorel", AGNES, "2C-7").columns[6] == ("2C", "AS", "KC")


@pytest.mark.parametrize("move", ["undo", "draw", "KS-1"])
def test_nothing_may_follow_the_winning_move(move):
    win = a_win("klondike-1")
    opening = get_variant("klondike-1").opening(win["seed"])
    assert "already won" in refusal("klondike-1", opening, " ".join([*win["moves"], move])).reason


def test_an_unknown_variant_lists_the_known_ones():
    with pytest.raises(UnknownVariant, match="Choose from klondike-1, klondike-3, agnes-sorel"):
        get_variant("spider")
