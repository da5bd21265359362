import csv
import io
import json
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from challenges import days
from challenges.attempts import service as attempts
from tests import factories
from tests.vectors import a_win


def play_daily(player, at, moves=None):
    with time_machine.travel(at, tick=False):
        daily = factories.daily()
        factories.result(player, daily, moves, seconds=30)
    return daily


def profile(client, at):
    with time_machine.travel(at):
        return client.get(f"players/{client.player.public_id}/").json()


def test_a_streak_lives_until_a_whole_day_is_missed(ann):
    noon = datetime(2026, 5, 1, 12, tzinfo=UTC)
    for day in (0, 1, 2, 4, 5):
        play_daily(ann.player, noon + timedelta(days=day))
    play_daily(ann.player, noon + timedelta(days=3), moves=["draw"])

    last_moment = profile(ann, datetime(2026, 5, 7, 23, 59, 58, tzinfo=UTC))
    assert (last_moment["current_streak"], last_moment["best_streak"]) == (2, 3)
    assert (last_moment["played"], last_moment["wins"], last_moment["win_rate"]) == (6, 5, 0.8333)
    assert [day["won"] for day in last_moment["calendar"]] == [True] * 3 + [False] + [True] * 2
    best = last_moment["bests"][0]
    assert (best["score"], best["seconds"]) == (a_win()["score"], 30)
    assert profile(ann, datetime(2026, 5, 8, tzinfo=UTC))["current_streak"] == 0


@pytest.mark.parametrize(("change", "hours"), [(date(2026, 3, 8), 23), (date(2026, 11, 1), 25)])
def test_a_streak_survives_daylight_saving(ann, settings, change, hours):
    settings.TIME_ZONE = "America/New_York"
    opens_at, closes_at = days.span(change)
    assert closes_at - opens_at == timedelta(hours=hours)
    minute = timedelta(minutes=1)
    moments = (opens_at - minute, closes_at - minute, closes_at + minute)
    played = [play_daily(ann.player, at).day for at in moments]
    assert played == [change - days.ONE_DAY, change, change + days.ONE_DAY]
    assert profile(ann, closes_at + minute)["current_streak"] == 3


def test_a_game_begun_before_midnight_counts_for_its_own_day(ann):
    daily = factories.daily()
    with time_machine.travel(daily.closes_at + timedelta(minutes=5)):
        factories.result(ann.player, daily, seconds=600)
    assert profile(ann, daily.closes_at)["calendar"] == [{"day": str(daily.day), "won": True}]


def test_late_and_voided_wins_make_no_streak(ann):
    past = factories.daily(day=days.today() - 2 * days.ONE_DAY)
    factories.result(ann.player, past)
    attempts.set_voided(factories.result(ann.player, factories.daily()), True)
    assert ann.get(f"players/{ann.player.public_id}/").json()["best_streak"] == 0
    archive = ann.get(f"months/klondike-1/{past.day:%Y-%m}/").json()["results"]
    assert (archive[0]["day"], archive[0]["mine"]) == (str(past.day), "late")


def test_games_stream_as_ndjson_with_moves_only_for_their_owner(ann, bo):
    factories.result(ann.player, factories.daily())
    factories.result(ann.player, factories.winnable_deal(), ["draw"])

    def games(client):
        reply = client.get(f"players/{ann.player.public_id}/games.ndjson")
        assert reply.streaming
        return [json.loads(line) for line in reply.getvalue().splitlines()]

    assert [game["moves"] for game in games(ann)] == [a_win()["moves"], ["draw"]]
    assert [(game["won"], game["moves"]) for game in games(bo)] == [(True, None), (False, None)]


@pytest.mark.parametrize(
    ("name", "cell"), [("=Cy", "'=Cy"), ("@Cy", "'@Cy"), ('Zoë, "Z"', 'Zoë, "Z"')]
)
def test_a_name_stays_text_in_a_spreadsheet(db, name, cell):
    client = factories.guest_client(name)
    factories.result(client.player, factories.winnable_deal(), ["draw", "draw"])
    text = client.get(f"players/{client.player.public_id}/games.csv").getvalue().decode("utf-8-sig")
    (game,) = csv.DictReader(io.StringIO(text))
    assert (game["player"], game["moves"], game["score"]) == (cell, "draw draw", "0")
