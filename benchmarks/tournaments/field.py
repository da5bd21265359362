"""Filling tournaments with made-up entrants, far faster than the API could."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random
from typing import Final

from django.utils import timezone

from accounts.models import Player
from challenges.models import Challenge, Entrant, Round, RoundResult, Tournament
from challenges.sealed import entry
from games.variants import DEFAULT_VARIANT

_BATCH: Final = 2000
_TURNOUT: Final = 0.9


def tournament_of(player_ids: Iterable[int], drop: int = 0) -> Tournament:
    """With no rounds yet. These players were approved a year ago."""
    tournament = Tournament.objects.create(
        name="Benchmark", variant=DEFAULT_VARIANT, entry=entry.ANYONE, drop=drop
    )
    long_ago = timezone.now() - timedelta(days=365)
    approved = {"tournament": tournament, "status": "approved", "approved_at": long_ago}
    Entrant.objects.bulk_create((Entrant(player_id=pk, **approved) for pk in player_ids), _BATCH)
    return tournament


def make_a_round_of(challenge: Challenge) -> Tournament:
    """Make a sealed challenge the only round of a tournament, whose entrants are playing it."""
    games = dict(challenge.attempts.values_list("player", "pk"))
    tournament = tournament_of(games)
    challenge.kind, challenge.entry = Challenge.Kind.ROUND, entry.APPROVED
    challenge.save(update_fields=["kind", "entry"])
    only = tournament.rounds.create(number=1, challenge=challenge)
    results = (
        RoundResult(round=only, entrant_id=pk, attempt_id=games[player_id])
        for pk, player_id in tournament.entrants.values_list("pk", "player")
    )
    RoundResult.objects.bulk_create(results, _BATCH)
    return tournament


def new_guests(count: int) -> list[int]:
    guests = Player.objects.bulk_create((Player(name=f"Guest {n}") for n in range(count)), _BATCH)
    return [guest.pk for guest in guests]


def add_closed_round(tournament: Tournament, number: int) -> None:
    """Its deck is out, and nine entrants in ten have a result, with no game behind it."""
    challenge = Challenge.objects.create(
        kind=Challenge.Kind.ROUND,
        variant=tournament.variant,
        sealed=True,
        minutes=30,
        closes_at=timezone.now(),
        salt="0" * 32,
    )
    played, random = tournament.rounds.create(number=number, challenge=challenge), Random(number)
    entrants = tournament.entrants.values_list("pk", flat=True)
    results = (_result(played, pk, random) for pk in entrants if random.random() < _TURNOUT)
    RoundResult.objects.bulk_create(results, _BATCH)


def _result(played: Round, entrant_id: int, random: Random) -> RoundResult:
    won = random.random() < 0.4
    return RoundResult(
        round=played,
        entrant_id=entrant_id,
        won=won,
        score=5 * (random.randint(130, 145) if won else random.randint(0, 60)),
        move_count=random.randint(105, 200),
        milliseconds=random.randint(100_000, 1_800_000),
    )
