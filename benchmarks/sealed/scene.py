"""A sealed challenge on the deal whose win is on record, and the requests that play it."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.services import create_guest, issue_token
from benchmarks.load import daily
from benchmarks.load.client import Call
from challenges.models import Challenge, Deal, SealedDeck
from challenges.sealed import decks
from challenges.sealed import service as sealed
from games.decks import code_of
from games.notation import Move
from games.variants import DEFAULT_VARIANT


class Seat(NamedTuple):
    token: str
    attempt: str

    def play(self, start_at: int, *moves: Move) -> Call:
        body = {"from": start_at, "moves": moves}
        return Call("POST", f"attempts/{self.attempt}/moves/", self.token, body)


def seal(challenge: Challenge) -> Challenge:
    """Give a pending sealed challenge that deck."""
    deal = Deal.objects.create(variant=DEFAULT_VARIANT, verdict=Deal.Verdict.WINNABLE)
    code, solution = code_of(deal.rules.deck(daily.SEED)), " ".join(daily.MOVES)
    deck = SealedDeck.objects.create(deal=deal, code=code, salt="0" * 32, solution=solution)
    decks.publish(challenge, deck)
    return challenge


def new_challenge() -> Challenge:
    closes_at = timezone.now() + timedelta(hours=1)
    terms = {"sealed": True, "minutes": 60, "closes_at": closes_at}
    return seal(
        Challenge.objects.create(kind=Challenge.Kind.SHARED, variant=DEFAULT_VARIANT, **terms)
    )


def take_seat(challenge: Challenge) -> Seat:
    guest = create_guest()
    return Seat(issue_token(guest, "Benchmark")[1], sealed.start(guest, challenge)[0].public_id)
