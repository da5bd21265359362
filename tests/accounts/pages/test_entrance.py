"""Signing up, in and out through the pages."""

import pytest

from accounts.models import Player
from accounts.services import create_guest, lifecycle
from tests import factories
from tests.people import PASSWORD, account

pytestmark = pytest.mark.django_db
SIGN_UP = {"username": "Ann Lee", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def game(client):
    """A game that the client's browser has played as a guest."""
    guest = create_guest("Someone")
    client.force_login(guest)
    return factories.result(guest, factories.challenge())


def me(client):
    return client.get("/api/v1/me/").json()


def test_signing_up_keeps_a_guests_id_and_games(client, game):
    assert 'value="Someone"' in client.get("/account/signup/").text
    assert client.post("/account/signup/?next=/groups/", SIGN_UP).url == "/groups/"
    assert me(client) == {
        "id": game.player.public_id,
        "name": "Ann Lee",
        "guest": False,
        "bot": False,
    }
    assert client.get("/account/signup/").url == "/account/"


@pytest.mark.parametrize("name", ["Ann Lee", "李明", "bo@example.org", "+4412345678"])
def test_any_name_can_sign_up_out_and_in_again(client, name):
    client.post("/account/signup/", SIGN_UP | {"username": name})
    client.post("/account/logout/")
    assert me(client)["code"] == "not_authenticated"
    client.post("/account/login/", {"login": name.upper(), "password": PASSWORD})
    assert me(client)["name"] == name


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"username": "ВО"}, "belongs to an account"),
        ({"username": "\u200b"}, "visible character"),
        ({"username": "a" * 41}, "at most 40"),
        ({"password2": "other"}, "same password"),
        ({"password1": "password", "password2": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_leaves_the_guest_as_they_were(client, game, change, cause):
    account("Bo")
    assert cause in client.post("/account/signup/", SIGN_UP | change).text
    assert (me(client)["name"], me(client)["guest"]) == ("Someone", True)


def test_signing_in_brings_the_guests_games_along(client, game):
    ann = account("Ann")
    assert "do not match" in client.post("/account/login/", {"login": "Ann", "password": "x"}).text
    assert me(client)["name"] == "Someone"
    client.post("/account/login/", {"login": "Ann", "password": PASSWORD})
    assert me(client)["id"] == ann.public_id
    assert (ann.attempts.get(), Player.objects.get()) == (game, ann)


def test_signing_in_never_leads_to_another_site(client):
    account("Ann")
    form = {"login": "Ann", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/account/login/", form).url == "/"


def test_a_banned_player_is_signed_out_and_told_why(client):
    ann = account("Ann")
    client.force_login(ann)
    lifecycle.ban(ann)
    assert me(client)["code"] == "not_authenticated"
    page = client.post("/account/login/", {"login": "Ann", "password": PASSWORD})
    assert (page.status_code, "banned" in page.text) == (403, True)


def test_a_guest_is_warned_before_signing_out(client, game):
    assert "cannot sign back in" in client.get("/account/logout/").text
