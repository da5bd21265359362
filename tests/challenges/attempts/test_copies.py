"""A solution watched under one name and played under another."""

from random import Random

import pytest

from benchmarks.copying import disguised, honest_wins
from challenges.deals import service as deals
from challenges.models import Deal
from games.replay import replay
from tests import factories
from tests.vectors import rows

pytestmark = pytest.mark.django_db


def watch(client, deal):
    return client.post(f"deals/{deal.variant}/{deal.name}/solution/").json()["moves"]


def test_a_copied_win_is_assisted_under_either_name_of_the_deal(ann, bo):
    deal = factories.winnable_deal()
    win = replay(deal.rules, deal.opening, watch(bo, deal))
    for on in (deal, deals.stored(deal.variant, deal.code)):
        for moves in (win.moves, disguised(win, 3, Random(1)).moves):
            assert factories.result(ann.player, on, moves).assisted
    board = ann.get(f"deals/{deal.variant}/{deal.seed}/leaderboard/?division=unassisted")
    assert board.json()["count"] == 0


def test_a_copy_is_still_caught_once_par_has_fallen(ann, bo):
    deal = factories.winnable_deal()
    shown = watch(bo, deal)
    Deal.objects.update(solution="draw")
    assert factories.result(ann.player, Deal.objects.get(), shown).assisted


def test_hints_show_the_solution_too(ann, bo, answered):
    deal = factories.winnable_deal()
    answered(bo, f"deals/{deal.variant}/{deal.seed}/hint/", {"moves": []})
    assert factories.result(ann.player, deal).assisted


def test_a_line_that_nobody_has_been_shown_cannot_have_been_copied(ann):
    assert not factories.result(ann.player, factories.winnable_deal()).assisted


def test_a_win_of_ones_own_stays_unassisted(ann, bo):
    deal, win = next(
        (deal, win)
        for deal in map(factories.winnable_deal, rows("wins"))
        for win in honest_wins(deal.rules, deal.opening)
    )
    watch(bo, deal)
    assert not factories.result(ann.player, deal, win.moves).assisted
