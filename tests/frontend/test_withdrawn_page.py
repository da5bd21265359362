import pytest

from accounts.services import create_guest
from challenges.attempts import service as attempts
from challenges.sharing import editing
from tests import factories

pytestmark = pytest.mark.django_db
SAYS_SO = "<h1>This challenge has been withdrawn"


@pytest.mark.parametrize("make", [factories.challenge, factories.sealed_challenge])
def test_the_link_says_so_and_leads_to_the_results(client, make):
    made = make(withdrawn=True)
    page = client.get(made.get_absolute_url()).text
    assert SAYS_SO in page
    assert f"{made.get_absolute_url()}leaderboard/" in page
    assert ("Play the deal freely" in page) is not made.sealed


def test_a_game_under_way_keeps_its_table(client):
    made, bo = factories.challenge(creator=create_guest("Ann")), create_guest("Bo")
    attempt = attempts.start_challenge(bo, made)
    editing.withdraw(made.creator, made)
    client.force_login(bo)
    assert SAYS_SO not in client.get(made.get_absolute_url()).text
    attempts.submit(attempt, [])
    assert SAYS_SO in client.get(made.get_absolute_url()).text
