"""A sealed deck that comes out may have a twin: a winner knows its code and can play it."""

from django.db.models import QuerySet

from accounts.models import Player
from challenges.attempts.merging import renumber_tries
from challenges.boards import index
from challenges.deals import service as deals
from challenges.models import Assist, Attempt, Challenge, Deal, Job, SealedDeck, ShownSolution
from challenges.models.deals import named


def lock_players(challenge: Challenge) -> None:
    """Those whom `absorb` will need. Players are locked before their challenge."""
    code = SealedDeck.objects.filter(deal=challenge.deal_id).values("code")
    _lock_players_of(Attempt.objects.filter(deal__seed=None, deal__code__in=code))


def absorb(deal: Deal, code: str) -> None:
    """Move all that is on the deal with this code, if there is one, to `deal`, and delete it."""
    twin = Deal.objects.filter(named(deal.variant, code)).first()
    if twin is None:
        return
    locked = _lock_players_of(twin.attempts.all())
    twin = Deal.objects.select_for_update().get(pk=twin.pk)
    for rows in (Attempt, Challenge, Assist, ShownSolution):
        rows.objects.filter(deal=twin).update(deal=deal)
    Job.objects.filter(kind__in=[Job.Kind.TAG, Job.Kind.PAR], subject=str(twin.pk)).delete()
    twin.delete()
    deals.settle(deal)
    for player in locked:
        renumber_tries(player.attempts.filter(deal=deal))
        index.reindex(player, deals=[deal.pk])


def _lock_players_of(attempts: QuerySet[Attempt]) -> list[Player]:
    players = Player.objects.filter(pk__in=attempts.values("player")).order_by("pk")
    return list(players.select_for_update(no_key=True))
