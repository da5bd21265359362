"""The web server's processor time for a sealed move, early and late, and for an open save."""

from argparse import Namespace
from collections.abc import Callable
from typing import Final

from accounts.services import create_guest, issue_token
from benchmarks.figures import print_table
from benchmarks.load import daily
from benchmarks.load.client import Call, Client
from benchmarks.load.processor import processor_seconds
from benchmarks.sealed import scene
from benchmarks.service import Service
from challenges.attempts import service as attempts
from challenges.models import Attempt, Challenge
from challenges.sealed import service as sealed
from games.notation import DRAW

_EARLY: Final = 20
_MEASURED: Final = 20  # moves of each game
_PASS: Final = 25  # draws that bring the stock back to where it began
_PASSES: Final = 80
_SAVE: Final = "Save an open game halfway"

Requests = Callable[[int], list[Call]]  # the calls of one round, by its number


def measure(service: Service, options: Namespace) -> None:
    challenge, client = scene.new_challenge(), Client(service.port)
    kinds = {
        _SAVE: _saves(options.games),
        f"Sealed move, from move {_EARLY}": _moves(challenge, options.games, passes=0),
        f"Sealed move, from move {_EARLY + _PASS * _PASSES:,}": _moves(
            challenge, options.games, _PASSES
        ),
    }
    seconds = dict.fromkeys(kinds, 0.0)
    for number in range(_MEASURED + 1):  # in turn, so that a change in the machine falls on all
        for name, requests in kinds.items():
            before = processor_seconds(service.web)
            for call in requests(number):
                client.send(call).json()
            if number:  # the first round warms up
                seconds[name] += processor_seconds(service.web) - before
    print_table(
        f"Web CPU, over {_MEASURED * options.games:,} requests of each kind",
        (
            {
                "Request": name,
                "Each": f"{spent * 1000 / _MEASURED / options.games:.2f} ms",
                "Of a save": f"{spent / seconds[_SAVE]:.2f}",
            }
            for name, spent in seconds.items()
        ),
    )


def _saves(games: int) -> Requests:
    challenge, guests = daily.todays_daily(), [create_guest() for _ in range(games)]
    calls = [
        daily.save_half(
            issue_token(guest, "Benchmark")[1], attempts.start_challenge(guest, challenge).public_id
        )
        for guest in guests
    ]
    return lambda number: [call._replace(body={**call.body, "revision": number}) for call in calls]


def _moves(challenge: Challenge, games: int, passes: int) -> Requests:
    """The same moves of the same win, after so many passes through the stock."""
    seats = [scene.take_seat(challenge) for _ in range(games)]
    before = [[move] for move in daily.MOVES[:_EARLY]]
    if passes:  # the first shows new cards, so its draws go one at a time
        before = [*[[DRAW]] * _PASS, [DRAW] * _PASS * (passes - 1), *before]
    for seat in seats:
        attempt = Attempt.objects.with_details().get(public_id=seat.attempt)
        for moves in before:
            sealed.play(attempt, attempt.revision, moves)
    count = _EARLY + _PASS * passes
    return lambda number: [
        seat.play(count + number, daily.MOVES[_EARLY + number]) for seat in seats
    ]
