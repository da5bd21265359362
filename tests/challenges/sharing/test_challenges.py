from datetime import timedelta

import pytest
from django.utils import timezone

from challenges.deals import pool
from challenges.models import Job
from games.notation import parse_moves
from tests import factories
from tests.vectors import a_win, rows


def make(client, **body):
    reply = client.post("challenges/", {"variant": "klondike-1"} | body)
    assert reply.status_code == 201, reply.json()
    return reply.json()


def test_a_challenge_is_pending_until_a_worker_proves_it_winnable(ann, anonymous):
    made = make(ann, seed=str(a_win()["seed"]), title=" Lunch\n<b> ")
    path = f"challenges/{made['id']}/"
    assert (made["status"], made["verdict"], made["title"]) == ("pending", "pending", "Lunch <b>")
    assert made["url"] == f"http://testserver/c/{made['id']}/"
    assert ann.post(f"{path}attempts/").json()["code"] == "not_published"

    factories.run_jobs("tag")

    published = anonymous.get(path).json()
    assert (published["status"], published["verdict"]) == ("published", "winnable")
    solution = ann.post(f"deals/klondike-1/{made['seed']}/solution/").json()["moves"]
    assert len(parse_moves(solution)) == published["par"]
    attempt = ann.post(f"{path}attempts/").json()
    assert ann.post(f"attempts/{attempt['id']}/submit/", {"moves": solution}).json()["won"]


def test_an_unwinnable_seed_is_rejected_now_and_at_once_next_time(ann):
    lost = [row for row in rows("verdicts/klondike-3") if row["verdict"] == "unwinnable"]
    seed = min(lost, key=lambda row: row["nodes"])["seed"]
    path = f"challenges/{make(ann, variant='klondike-3', seed=seed)['id']}/"
    factories.run_jobs("tag")
    rejected = ann.get(path).json()
    assert (rejected["status"], rejected["verdict"]) == ("rejected", "unwinnable")
    assert ann.post(f"{path}attempts/").status_code == 409
    assert make(ann, variant="klondike-3", seed=seed)["status"] == "rejected"


def test_with_no_seed_a_worker_finds_one(ann):
    made = make(ann, difficulty="easy")
    assert (made["status"], made["seed"]) == ("pending", None)
    factories.run_jobs("find")
    found = ann.get(f"challenges/{made['id']}/").json()
    assert (found["status"], found["difficulty"]) == ("published", "easy")
    assert 0 <= found["seed"] < 10**9


def test_with_no_seed_a_pooled_deal_publishes_at_once(ann, monkeypatch):
    monkeypatch.setattr(pool, "KEPT_FOR_RACES", 0)
    deal = factories.winnable_deal(pooled=True)
    made = make(ann)
    assert (made["status"], made["seed"]) == ("published", deal.seed)


def test_a_friend_sees_who_sent_it_and_what_to_beat(ann, anonymous):
    deal = factories.winnable_deal()
    best = factories.result(ann.player, deal)
    seen = anonymous.get(f"challenges/{make(ann, seed=deal.seed)['id']}/").json()
    assert seen["creator"]["name"] == "Ann"
    assert (seen["to_beat"]["score"], seen["to_beat"]["attempt"]) == (best.score, best.public_id)


def test_only_listed_open_challenges_are_public(ann, anonymous):
    seed = factories.winnable_deal().seed
    make(ann, seed=seed, title="Private")
    make(ann, seed=seed, title="Public", listed=True)
    make(ann, seed=seed + 1, title="Pending", listed=True)
    factories.challenge(creator=ann.player, listed=True, closes_at=timezone.now())
    assert [c["title"] for c in anonymous.get("challenges/").json()["results"]] == ["Public"]


def test_my_challenges_are_those_made_and_joined(ann, bo):
    factories.challenge(creator=ann.player, title="Made")
    factories.result(ann.player, factories.challenge(creator=bo.player, title="Joined"))
    factories.challenge(creator=bo.player, title="Neither")
    factories.result(ann.player, factories.daily())

    def titles(query=""):
        return [c["title"] for c in ann.get(f"me/challenges/{query}").json()["results"]]

    assert titles() == ["Joined", "Made"]
    assert (titles("?role=made"), titles("?role=joined")) == (["Made"], ["Joined"])


def test_one_player_cannot_fill_the_solvers_queue(ann, bo, settings):
    settings.RATE_LIMITS = True
    for seed in range(10):
        make(ann, seed=seed)
    refusal = ann.post("challenges/", {"variant": "klondike-1", "seed": 10})
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "1")
    make(bo, seed=10)
    assert Job.objects.count() == 11
    settings.RATE_LIMITS = False
    make(ann, seed=11)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("variant", "spider"),
        ("seed", -1),
        ("seed", 2**53),
        ("seed", 1.5),
        ("seed", True),
        ("seed", "1e3"),
        ("title", "字" * 101),
        ("difficulty", "brutal"),
        ("closes_at", "2001-01-01T00:00:00Z"),
        ("closes_at", "9999-12-31T23:59:59Z"),
    ],
)
def test_a_bad_field_is_refused_by_name(ann, field, value):
    reply = ann.post("challenges/", {"variant": "klondike-1", field: value})
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert reply.json()["detail"].startswith(f"{field}: ")


def test_the_limits_themselves_are_allowed(ann):
    closes_at = timezone.now() + timedelta(hours=1)
    made = make(ann, seed=2**53 - 1, title="字" * 100, closes_at=closes_at)
    assert (made["seed"], len(made["title"])) == (2**53 - 1, 100)
