from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.services import create_guest
from challenges import days
from challenges.models import Deal
from tests import factories

pytestmark = pytest.mark.django_db


def test_a_title_stays_text_in_the_page_and_its_preview(client):
    challenge = factories.challenge(title='"><script>alert(1)</script>')
    page = client.get(f"/c/{challenge.public_id}/leaderboard/").text
    assert "<script>alert" not in page
    assert 'og:title" content="&quot;&gt;&lt;script&gt;' in page


def test_tomorrows_daily_has_no_page(client):
    daily = factories.daily(day=days.today() + days.ONE_DAY)
    assert client.get(f"/c/{daily.public_id}/leaderboard/").status_code == 404


def test_a_race_that_has_not_begun_keeps_its_seed(client):
    race = factories.challenge(kind="race", opens_at=timezone.now() + timedelta(minutes=1))
    assert client.get(f"/c/{race.public_id}/leaderboard/").url == f"/c/{race.public_id}/"


def test_a_deals_page_stores_nothing(client):
    assert "Deal 42" in client.get("/play/klondike-3/42/leaderboard/").text
    assert not Deal.objects.exists()


def test_an_untitled_board_is_named_for_its_maker(client):
    shared = factories.challenge(creator=create_guest("Ann"))
    assert "<bdi>Ann’s challenge</bdi>" in client.get(f"/c/{shared.public_id}/leaderboard/").text


@pytest.mark.parametrize("final", [True, False])
def test_par_is_explained_and_marked_while_it_may_fall(client, final):
    deal = factories.winnable_deal(par_final=final)
    page = client.get(f"/play/{deal.variant}/{deal.seed}/leaderboard/").text
    assert f"is {deal.par} moves, the shortest win" in page
    assert ("may still fall" in page) is not final


def test_the_page_of_tomorrows_deal_looks_like_any_others(client):
    deal = factories.daily(day=days.today() + days.ONE_DAY).deal
    page = client.get(f"/play/{deal.variant}/{deal.seed}/leaderboard/").text
    assert not any(word in page for word in ("shortest win", "estimated"))
