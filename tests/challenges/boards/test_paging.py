import pytest

from accounts.services import create_guest
from challenges.attempts import assists
from tests import factories

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["board", "table"])
def path(request, ann):
    """Seven players, of whom Ann is the fifth."""
    daily = factories.daily()
    for place in range(1, 8):
        factories.result(
            ann.player if place == 5 else create_guest(),
            daily,
            ["draw"] * 25 * place + daily.deal.solution.split(),
        )
    month = f"months/{daily.variant}/{daily.day:%Y-%m}"
    return f"{month if request.param == 'table' else f'challenges/{daily.public_id}'}/leaderboard/"


def ranks(page):
    return [row["rank"] for row in page["results"]]


def test_the_page_around_me_leads_both_ways(ann, path):
    page = ann.get(f"{path}?limit=2&around=me").json()
    assert ranks(ann.get(page["next"]).json()) == [7]
    backwards = [ranks(page)]
    while page["previous"]:
        page = ann.get(page["previous"]).json()
        backwards.append(ranks(page))
    assert backwards == [[5, 6], [3, 4], [1, 2]]
    assert ranks(ann.get(f"{path}?limit=5&around=me").json()) == [1, 2, 3, 4, 5]


def test_around_me_is_the_first_page_for_anyone_without_a_row(bo, anonymous, path):
    for client in (bo, anonymous):
        page = client.get(f"{path}?limit=2&around=me").json()
        assert (ranks(page), page["previous"]) == ([1, 2], None)


def test_a_table_counts_assisted_days(ann):
    daily = factories.daily()
    factories.result(ann.player, daily, [])
    month = f"months/{daily.variant}/{daily.day:%Y-%m}/leaderboard/"
    assert ann.get(month).json()["me"]["assisted"] == 0
    assists.mark_assisted(ann.player, daily.deal)
    factories.result(ann.player, daily)
    assert ann.get(month).json()["me"]["assisted"] == 1
    assert ann.get(f"{month}?division=unassisted").json()["me"]["assisted"] == 0
