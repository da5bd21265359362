"""What a banned player is told, and what others see of them."""

import pytest

from accounts import hooks
from accounts.models import Player
from accounts.services import create_guest, lifecycle
from tests import factories
from tests.people import PASSWORD, account, account_client

pytestmark = pytest.mark.django_db
JSON = "application/json"


@pytest.fixture(params=[create_guest, account])
def banned(request, client):
    """A guest or an account, who was banned while playing in the client's browser."""
    player = request.param("Rudolph")
    client.force_login(player)
    lifecycle.ban(player)
    return player


def test_every_page_tells_a_banned_player(client, banned):
    factories.daily()
    for path in ("/", "/play/klondike-1/1/", "/groups/", "/profile/", "/account/signup/"):
        page = client.get(path)
        assert (page.status_code, "has banned <bdi>Rudolph" in page.text) == (403, True), path
        assert "Content-Security-Policy" in page
    assert "has banned <bdi>Rudolph" in client.get("/account/login/").text


def test_a_banned_players_browser_cannot_become_someone_new(client, banned):
    replies = [
        client.get("/api/v1/me/"),
        client.get("/api/v1/variants/"),
        client.post("/api/v1/guests/", {"session": True}, JSON),
        client.post("/api/v1/guests/", {}, JSON),
        client.post("/api/v1/sign-up/", {"name": "New", "password": PASSWORD}, JSON),
    ]
    for reply in replies:
        problem = reply.json()
        assert (problem["status"], problem["code"], problem["banned"]) == (403, "forbidden", True)
    form = {"username": "New", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/account/signup/", form).status_code == 403
    assert Player.objects.get() == banned


def test_lifting_the_ban_brings_the_same_player_back(client, banned, time_machine):
    client.get("/")
    time_machine.move_to(banned.date_joined + 2 * lifecycle.IDLE_GUESTS_KEPT_FOR)
    lifecycle.remove_idle_guests()
    lifecycle.unban(banned)
    me = client.get("/api/v1/me/").json()
    assert (me["id"], me["name"]) == (banned.public_id, "Rudolph")


def test_someone_else_can_sign_in_and_gets_nothing_of_the_banned_players(client, banned):
    bo = account("Bo")
    client.post("/account/login/", {"login": "Bo", "password": PASSWORD})
    assert client.get("/api/v1/me/").json()["id"] == bo.public_id
    assert Player.objects.filter(pk=banned.pk).exists()


def test_a_banned_account_can_sign_out_but_not_in(client):
    ann = account("Ann")
    client.force_login(ann)
    lifecycle.ban(ann)
    assert client.post("/account/logout/").status_code == 302
    assert client.get("/rules/").status_code == 200
    page = client.post("/account/login/", {"login": "Ann", "password": PASSWORD})
    assert (page.status_code, "has been banned" in page.text) == (403, True)


def test_a_banned_players_name_is_not_shown_on_what_they_made(banned, anonymous):
    made = factories.challenge(creator=banned, listed=True)
    page = made.get_absolute_url()
    for path in ("challenges/", f"challenges/{made.public_id}/", page, f"{page}leaderboard/"):
        reply = anonymous.get(path)
        assert (reply.status_code, "Rudolph" in reply.text) == (200, False), path


def test_a_second_ban_or_bot_label_does_nothing(monkeypatch):
    heard, api = [], account_client()
    monkeypatch.setattr(hooks.status_changed, "run", heard.append)
    assert [api.post("me/bot/").json()["bot"] for _ in range(2)] == [True, True]
    assert len(heard) == 1
    lifecycle.ban(api.player)
    lifecycle.ban(api.player)
    assert len(heard) == 2
