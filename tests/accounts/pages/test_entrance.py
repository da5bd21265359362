"""Signing up, in and out through the pages."""

import re
from html import unescape

import pytest

from accounts.models import Player
from accounts.services import create_guest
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
        ({"username": "a" * 41}, "Use at most 40 characters; this has 41."),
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


def link_to(name, page):
    return unescape(re.search(rf'href="(/account/{name}/[^"]*)"', page.text)[1])


@pytest.mark.parametrize("start", ["/rules/klondike-3/", "/monthly/?tries=first&division=all"])
def test_signing_in_or_up_leads_back_to_the_page_before(client, start):
    sign_in = link_to("login", client.get(start))
    sign_up = link_to("signup", client.get(sign_in))
    assert link_to("login", client.get(sign_up)) == sign_in
    assert client.post(sign_up, SIGN_UP).url == start
    client.logout()
    assert client.post(sign_in, {"login": "Ann Lee", "password": PASSWORD}).url == start


def test_a_reset_links_key_is_not_passed_on_to_the_sign_in_page(client):
    assert link_to("login", client.get("/account/reset/1-secret/")) == "/account/login/"


def test_a_deleted_account_is_told_that_it_is_gone(client):
    client.force_login(account())
    client.post("/api/v1/me/delete/", {"confirmation": PASSWORD}, "application/json")
    assert "Your account has been deleted" in client.get("/account/").text


def test_a_guest_is_warned_before_signing_out(client, game):
    assert "cannot sign back in" in client.get("/account/logout/").text
