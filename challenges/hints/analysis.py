"""Handing a question about a game to a worker, and waiting a moment for the answer."""

import hashlib
import time
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from challenges.jobs import service as jobs
from challenges.models import Analysis, Deal, Job
from games.replay import Game, replay
from games.solver import Verdict
from games.solver.review import TurningPoint

WAIT_SECONDS: Final = 1.0
KEPT_FOR: Final = timedelta(days=1)
_RETRY_UNKNOWN_AFTER: Final = timedelta(minutes=2)  # the worker may only have been busy
_FIRST_POLL_SECONDS: Final = 0.01
_QUEUES: Final[dict[str, str]] = {
    Analysis.Kind.HINT: Job.Queue.HINTS,
    Analysis.Kind.REVIEW: Job.Queue.DEFAULT,
}


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def ask(kind: str, player: Player, deal: Deal, game: Game) -> Analysis | None:
    """The answer for this game, or None if a worker has not given it within the wait."""
    deadline = time.monotonic() + WAIT_SECONDS
    log = " ".join(game.moves)
    with transaction.atomic():
        player.lock()
        analysis, _ = Analysis.objects.get_or_create(
            deal=deal,
            kind=kind,
            digest=digest(log),
            defaults={"moves": log},
        )
        if not analysis.verdict:
            jobs.request(Job.Kind.ANALYSE, analysis.pk, _QUEUES[kind], player)
    answered = Analysis.objects.filter(pk=analysis.pk).exclude(verdict="").defer("moves")
    pause = _FIRST_POLL_SECONDS
    while (answer := answered.first()) is None and time.monotonic() + pause < deadline:
        time.sleep(pause)
        pause *= 1.15
    return answer


def game_of(analysis: Analysis) -> Game:
    return replay(analysis.deal.rules, analysis.deal.opening, analysis.moves.split())


def answer(analysis_id: int, verdict: Verdict, turn: TurningPoint | None = None) -> None:
    turn = turn or TurningPoint(None, None, [])
    Analysis.objects.filter(pk=analysis_id, verdict="").update(
        verdict=verdict.value,
        last_winnable=turn.last_winnable,
        first_lost=turn.first_lost,
        line=" ".join(turn.line),
    )


def forget_undecided() -> None:
    before = timezone.now() - _RETRY_UNKNOWN_AFTER
    Analysis.objects.filter(verdict=Verdict.UNKNOWN, created_at__lt=before).delete()


def forget_old() -> None:
    Analysis.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
