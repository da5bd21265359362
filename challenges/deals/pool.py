"""Winnable deals kept ready, so that asking for one never waits for a search."""

import secrets
from typing import Final

from django.db import transaction
from django.db.models import Count

from accounts.rest.problems import Unavailable
from challenges.deals import tagging
from challenges.jobs import service as jobs
from challenges.models import Deal, Job
from games.difficulty import Difficulty

DEALS_OF_EACH_DIFFICULTY: Final = 8
_RECENT: Final = 200  # how far back `any_winnable` looks


@transaction.atomic
def take(variant: str, difficulty: str = "") -> Deal | None:
    """A winnable deal that nobody has been given, or None if the pool has run dry."""
    ready = Deal.objects.filter(variant=variant, pooled=True)
    if difficulty:
        ready = ready.filter(difficulty=difficulty)
    # Skipping locked rows gives each of two simultaneous callers a deal of their own.
    deal = ready.select_for_update(skip_locked=True, no_key=True).order_by("?").first()
    if deal:
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    # Once somebody is waiting, the refill cannot queue behind minutes of bulk work.
    jobs.request(Job.Kind.FILL, variant, Job.Queue.BULK if deal else Job.Queue.DEFAULT)
    return deal


def any_winnable(variant: str, difficulty: str = "") -> Deal:
    """A deal for free play: a new one, or in a rush one that somebody has played before."""
    if deal := take(variant, difficulty):
        return deal
    # Only played ones: a deal with no attempt may be on its way to becoming a future daily.
    played = Deal.objects.filter(
        variant=variant, verdict=Deal.Verdict.WINNABLE, challenges__isnull=True
    )
    if difficulty:
        played = played.filter(difficulty=difficulty)
    if recent := list(played.filter(attempts__isnull=False).distinct().order_by("-pk")[:_RECENT]):
        return secrets.choice(recent)
    raise Unavailable("The solver is still looking for such a deal.", retry_after=2)


def top_up(variant: str) -> None:
    if _shortages(variant):
        jobs.request(Job.Kind.FILL, variant, Job.Queue.BULK)


def fill(variant: str) -> bool:
    """Add one deal of a difficulty that is scarcest. Returns whether the pool is full."""
    if short := _shortages(variant):
        fewest = min(short.values())
        scarcest = {difficulty for difficulty, count in short.items() if count == fewest}
        if deal := tagging.find_winnable(variant, scarcest):
            Deal.objects.filter(pk=deal.pk).update(pooled=True)
    return not _shortages(variant)


def _shortages(variant: str) -> dict[str, int]:
    """How many deals there are of each difficulty that is short."""
    pooled = Deal.objects.filter(variant=variant, pooled=True)
    counts = dict(pooled.values_list("difficulty").annotate(n=Count("*")))
    stock = {difficulty.value: counts.get(difficulty, 0) for difficulty in Difficulty}
    return {key: count for key, count in stock.items() if count < DEALS_OF_EACH_DIFFICULTY}
