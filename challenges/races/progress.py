"""Where a race stands, worked out from its racers' attempts and so from replayed moves alone."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils import timezone

from accounts.models import Player
from challenges.models import Attempt, Challenge, Race


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


@dataclass(frozen=True)
class Lane:
    """One racer, with their first win or else their latest attempt."""

    player: Player
    cards_home: int = 0
    result: Attempt | None = None  # null while they are still playing
    seconds: float | None = None  # from the race's start, however late they began

    @property
    def won(self) -> bool:
        return self.result is not None and self.result.won


@dataclass(frozen=True)
class Progress:
    race: Race
    phase: Phase
    host: Player | None
    lanes: list[Lane]  # the leader first; equals in the order they joined
    starts_in: float | None = None


def of_race(race: Race) -> Progress:
    players = race.players
    host = players[0] if players else None
    challenge, now = race.challenge, timezone.now()
    if challenge is None:
        return Progress(race, Phase.LOBBY, host, [*map(Lane, players)])
    if now < challenge.opens_at:
        wait = _seconds(challenge.opens_at - now)
        return Progress(race, Phase.COUNTDOWN, host, [*map(Lane, players)], wait)

    lanes = _lanes(challenge, players)
    closed = challenge.closes_at is not None and challenge.closes_at <= now
    over = closed or all(lane.result for lane in lanes)
    return Progress(race, Phase.FINISHED if over else Phase.RUNNING, host, lanes)


def is_racing(player: Player, challenge: Challenge) -> bool:
    """Whether the player has a place in this challenge's race, and it is still running."""
    race = Race.objects.filter(challenge=challenge, racers__player=player).first()
    return race is not None and of_race(race).phase is Phase.RUNNING


def _lanes(challenge: Challenge, players: list[Player]) -> list[Lane]:
    attempts = challenge.attempts.filter(player__in=players, voided=False, late=False)
    lanes = {player.pk: Lane(player) for player in players}
    for attempt in attempts.defer("moves", "times").order_by("pk"):
        old = lanes[attempt.player_id]
        new = _lane(old.player, attempt, challenge)
        lanes[attempt.player_id] = min(old, new, key=_place) if old.won else new
    return sorted(lanes.values(), key=_place)


def _lane(player: Player, attempt: Attempt, challenge: Challenge) -> Lane:
    if attempt.finished_at is None:
        return Lane(player, attempt.cards_home)
    seconds = _seconds(attempt.finished_at - challenge.opens_at)
    return Lane(player, attempt.cards_home, attempt, seconds)


def _place(lane: Lane) -> tuple[int, float]:
    """Winners by who finished first, then the others by cards home."""
    return (0, lane.seconds or 0) if lane.won else (1, -lane.cards_home)


def _seconds(span: timedelta) -> float:
    return round(span.total_seconds(), 3)
