"""A race's lobby: joining it, starting it, and the rematch."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.rest.problems import Conflict, Forbidden, NotFound, Unavailable
from challenges.deals import pool
from challenges.deals import service as deals
from challenges.models import Challenge, Race

FEWEST_RACERS: Final = 2
MOST_RACERS: Final = 20
COUNTDOWN: Final = timedelta(seconds=5)
TIME_ALLOWED: Final = timedelta(hours=1)


def get(public_id: str) -> Race:
    """Any race whose id the caller holds."""
    races = Race.objects.select_related("challenge__deal", "rematch").with_racers()
    return _found(races.filter(public_id=public_id).first())


def of_player(player: Player) -> QuerySet[Race]:
    return Race.objects.filter(racers__player=player).select_related("challenge").with_racers()


@transaction.atomic
def create(host: Player, variant: str, difficulty: str = "") -> Race:
    race = Race.objects.create(variant=variant, difficulty=difficulty)
    race.racers.create(player=host)
    return race


@transaction.atomic
def join(race: Race, player: Player) -> None:
    """Take a place in the lobby. Joining again changes nothing, even after the start."""
    race = _locked(race)
    players = race.players
    if player in players:
        return
    _require_lobby(race)
    if len(players) >= MOST_RACERS:
        raise Conflict(f"This race is full: it has {MOST_RACERS} players.")
    race.racers.create(player=player)


@transaction.atomic
def remove(race: Race, asker: Player, player_id: str) -> None:
    """Leave the lobby, or as the host remove someone. The last to leave closes it."""
    # Closing a rematch changes the race before it, which `rematch` locks first.
    Race.objects.select_for_update().filter(rematch=race).first()
    race = _locked(race)
    if player_id != asker.public_id:
        _require_host(race, asker, "remove a player")
    _require_lobby(race)
    removed, _ = race.racers.filter(player__public_id=player_id).delete()
    if not removed:
        raise NotFound("That player is not in this race.")
    if not race.racers.exists():
        race.delete()


def start(race: Race, asker: Player) -> None:
    """Begin the countdown to a deal that nobody has seen. Starting again changes nothing."""
    # Raised outside the transaction, which would otherwise undo the request to refill the pool.
    if not _start(race, asker):
        raise Unavailable("The solver is still looking for a winnable deal.", retry_after=2)


@transaction.atomic
def rematch(race: Race, player: Player) -> tuple[Race, bool]:
    """Join the lobby that follows this race. Returns it, and whether this call made it.

    One who has missed the rematch is given the lobby after that, where the others will come next.
    """
    race = _locked(race)
    if player not in race.players:
        raise Forbidden("Only those who raced can ask for a rematch.")
    if race.challenge_id is None:
        raise Conflict("This race has not started yet.")
    while race.rematch:
        race = _locked(race.rematch)
        if race.challenge_id is None or player in race.players:
            join(race, player)
            return race, False
    race.rematch = create(player, race.variant, race.difficulty)
    race.save(update_fields=["rematch"])
    return race.rematch, True


@transaction.atomic
def _start(race: Race, asker: Player) -> bool:
    race = _locked(race)
    _require_host(race, asker, "start the race")
    if race.challenge_id:
        return True
    if len(race.players) < FEWEST_RACERS:
        raise Conflict(f"A race needs at least {FEWEST_RACERS} players. Share its link.")
    deal = pool.take(race.variant, race.difficulty)
    if deal is None:
        return False
    opens_at = timezone.now() + COUNTDOWN
    race.challenge = Challenge.objects.create(
        kind=Challenge.Kind.RACE,
        variant=race.variant,
        deal=deal,
        opens_at=opens_at,
        closes_at=opens_at + TIME_ALLOWED,
    )
    deals.settle(deal)
    race.save(update_fields=["challenge"])
    return True


def _locked(race: Race) -> Race:
    """Read the race afresh, so that nobody joins after the start or takes the last place twice."""
    return _found(Race.objects.select_for_update().filter(pk=race.pk).first())


def _found(race: Race | None) -> Race:
    if race is None:
        raise NotFound("There is no race with that id. Everyone may have left it.")
    return race


def _require_lobby(race: Race) -> None:
    if race.challenge_id:
        raise Conflict("This race has already started.")


def _require_host(race: Race, player: Player, action: str) -> None:
    if race.players[:1] != [player]:
        raise Forbidden(f"Only the host can {action}.")
