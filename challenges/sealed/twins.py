"""A sealed deck that comes out may already have a twin: a winner knows its code, and can play it."""

from accounts.models import Player
from challenges.attempts.merging import renumber_tries
from challenges.boards import index
from challenges.deals import service as deals
from challenges.models import Assist, Attempt, Challenge, Deal, Job, ShownSolution
from challenges.models.deals import named


def absorb(deal: Deal, code: str) -> None:
    """Move all that is on the deal with this code, if there is one, to `deal`, and delete it."""
    twin = Deal.objects.filter(named(deal.variant, code)).first()
    if twin is None:
        return
    players = Player.objects.filter(pk__in=twin.attempts.values("player")).order_by("pk")
    locked = list(players.select_for_update(no_key=True))
    twin = Deal.objects.select_for_update().get(pk=twin.pk)
    for rows in (Attempt, Challenge, Assist, ShownSolution):
        rows.objects.filter(deal=twin).update(deal=deal)
    Job.objects.filter(kind__in=[Job.Kind.TAG, Job.Kind.PAR], subject=str(twin.pk)).delete()
    twin.delete()
    deals.settle(deal)
    for player in locked:
        renumber_tries(player.attempts.filter(deal=deal))
        index.reindex(player, deals=[deal.pk])
