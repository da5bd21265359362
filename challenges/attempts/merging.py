"""Giving a guest's games to the account that they sign in to.

One person played all of it, so tries and marks run across both names. The work is in proportion to
the deals that the guest touched, however many the account has played.
"""

from collections import Counter

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import IsNull

from accounts.models import Player
from challenges.boards import index
from challenges.models import Assist, Attempt, Deal


def merge_games(guest: Player, account: Player) -> None:
    touched = Q(pk__in=guest.attempts.values("deal")) | Q(pk__in=guest.assists.values("deal"))
    same_cards = Deal.objects.filter(code__in=Deal.objects.filter(touched).values("code"))
    deals = list((same_cards | Deal.objects.filter(touched)).values_list("pk", flat=True))
    guest.attempts.update(player=account)
    attempts = account.attempts.filter(deal__in=deals)
    _merge_assists(guest, account, attempts)
    renumber_tries(attempts)
    index.reindex(guest, account, deals=deals)


def _merge_assists(guest: Player, account: Player, attempts: QuerySet[Attempt]) -> None:
    for mark in guest.assists.all():
        kept, _ = Assist.objects.get_or_create(player=account, deal_id=mark.deal_id)
        kept.since = min(kept.since, mark.since)
        kept.save()
    marked_before = account.assists.filter(
        deal__variant=OuterRef("deal__variant"),
        deal__code=OuterRef("deal__code"),
        since__lt=OuterRef("finished_at"),
    )
    attempts.filter(Exists(marked_before), ends_at=None).update(assisted=True)


def renumber_tries(attempts: QuerySet[Attempt]) -> None:
    """Number one player's attempts at each deck by their start. A sealed try stays the first."""
    tries: Counter[tuple[str, object]] = Counter()
    changed = []
    in_order = attempts.order_by(IsNull(F("ends_at"), True), "started_at", "pk")
    for pk, number, deal_id, variant, code in in_order.values_list(
        "pk", "try_number", "deal", "deal__variant", "deal__code"
    ):
        cards = variant, code or deal_id
        tries[cards] += 1
        if number != tries[cards]:
            changed.append(Attempt(pk=pk, try_number=tries[cards]))
    Attempt.objects.bulk_update(changed, ["try_number"], batch_size=200)
