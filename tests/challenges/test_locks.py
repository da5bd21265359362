"""Requests that meet, each caught at the moment that matters."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.rest.problems import NotFound
from accounts.services import create_guest, lifecycle, sign_up
from challenges.attempts import service as attempts
from challenges.boards import audit
from challenges.deals import service as deals
from tests import factories

pytestmark = pytest.mark.django_db


def test_asking_for_a_tag_takes_the_player_before_the_deal():
    player, deal = create_guest(), deals.stored("klondike-1", 1)
    with CaptureQueriesContext(connection) as queries:
        deals.request_tag(deal, player=player)
    touched = [
        table
        for query in queries
        for table in ("accounts_player", "challenges_deal")
        if f'"{table}"' in query["sql"]
    ]
    assert touched[0] == "accounts_player"


def test_a_try_renumbered_while_its_log_is_replayed_is_not_ranked_as_the_first():
    deal, guest, account = factories.winnable_deal(), create_guest(), sign_up(None, "Ann", "x")
    attempts.start(guest, deal)
    being_submitted = attempts.start(account, deal)
    lifecycle.merge_guest(guest, account)
    assert attempts.submit(being_submitted, []).try_number == 2
    assert [*audit.standing_differences()] == []


def test_a_player_deleted_by_another_request_is_not_found():
    guest = create_guest()
    attempt = attempts.start(guest, factories.winnable_deal())
    lifecycle.delete_player(Player.objects.get())
    with pytest.raises(NotFound):
        attempts.save_progress(attempt, 0, ["draw"])
    with pytest.raises(NotFound):
        lifecycle.delete_player(guest)
