from random import Random

import pytest

from games.cards import DECK
from games.decks import code_of, deck_of, parse_deal_name, whole_deck
from games.errors import BadDeck, BadSeed
from games.shuffle import shuffled_deck

SEED_1 = "TIQhUrXSvKRZCOkegdBNsMmjwxWuLqFGnEazfylYVPpADbHJcoit"


def test_a_code_has_a_letter_for_each_card_in_dealing_order():
    assert code_of(DECK) == "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    assert code_of(shuffled_deck(1)) == SEED_1


def test_a_code_gives_its_deck_back():
    random = Random(1)
    for _ in range(200):
        deck = tuple(random.sample(DECK, 52))
        assert deck_of(code_of(deck)) == deck


@pytest.mark.parametrize(("value", "name"), [(7, 7), (" 7 ", 7), (f" {SEED_1}\n", SEED_1)])
def test_a_deal_is_named_by_a_seed_or_a_code(value, name):
    assert parse_deal_name(value) == name


@pytest.mark.parametrize("value", ["seven", "", -1, None, "1" * 52, [SEED_1]])
def test_what_looks_like_no_code_is_a_bad_seed(value):
    with pytest.raises(BadSeed):
        parse_deal_name(value)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (SEED_1[:-1], "52 letters, not 51"),
        (SEED_1[:-1] + "0", "not '0'"),
        (SEED_1[:-1] + "é", "not 'é'"),
        (SEED_1.lower(), "both its capitals and its small letters"),
        (SEED_1[:-1] + "T", "holds 7D more than once, and lacks 7S"),
    ],
)
def test_a_damaged_code_is_refused_with_the_cause(code, cause):
    with pytest.raises(BadDeck, match=cause):
        parse_deal_name(code)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (DECK[1:], "The deck has 51 cards, not 52: it lacks AC."),
        ((*DECK, "AC"), "The deck has 53 cards, not 52: it holds AC more than once."),
        (("KS", *DECK[1:]), "The deck holds KS more than once, and lacks AC."),
        (DECK[:2], "The deck has 2 cards, not 52: it lacks 3C, 4C, 5C, 6C, 7C and 45 others."),
    ],
)
def test_a_missing_or_doubled_card_is_named(cards, message):
    with pytest.raises(BadDeck) as caught:
        whole_deck(cards)
    assert str(caught.value) == message
