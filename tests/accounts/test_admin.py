import pytest

from accounts.models import Player
from tests import factories
from tests.people import account

LIST = "/admin/accounts/player/"


@pytest.fixture
def operator(client, db):
    client.force_login(Player.objects.create_superuser("Operator"))
    return client


def test_renaming_an_account_changes_what_it_signs_in_with(operator):
    rude = account("Rude")
    page = f"{LIST}{rude.pk}/change/"
    assert rude.password not in operator.get(page).text
    assert "belongs to an account" in operator.post(page, {"name": "OPERATOR"}).text
    operator.post(page, {"name": "Polite"})
    assert Player.objects.get_by_natural_key("polite") == rude


def test_a_ban_takes_a_player_off_the_boards_until_it_is_lifted(operator, ann, anonymous):
    shared = factories.challenge()
    factories.result(ann.player, shared)
    everyone = list(Player.objects.values_list("pk", flat=True))
    for action, rows, status in (("ban", 0, 403), ("unban", 1, 200)):
        operator.post(LIST, {"action": action, "_selected_action": everyone})
        assert anonymous.get(f"challenges/{shared.public_id}/leaderboard/").json()["count"] == rows
        assert ann.get("me/").status_code == status
        assert operator.get(LIST).status_code == 200


def test_an_operator_can_label_a_bot(operator, ann):
    operator.post(LIST, {"action": "mark_as_bot", "_selected_action": [ann.player.pk]})
    assert ann.get("me/").json()["bot"] is True


def test_anyone_else_is_sent_to_the_sites_own_sign_in_page(client, db):
    client.force_login(account())
    assert client.get(LIST, follow=True).request["PATH_INFO"] == "/account/login/"
