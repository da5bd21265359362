"""Giving a guest's games to the account that they sign in to."""

from collections import Counter

from accounts.models import Player
from challenges.boards import index
from challenges.models import Assist, Attempt


def merge_games(guest: Player, account: Player) -> None:
    guest.attempts.update(player=account)
    _merge_assists(guest, account)
    _renumber_tries(account)
    index.reindex(guest, account)


def _merge_assists(guest: Player, account: Player) -> None:
    """One person saw all of it, so either name's mark taints the other's later results."""
    for mark in guest.assists.all():
        kept, _ = Assist.objects.get_or_create(player=account, deal_id=mark.deal_id)
        kept.since = min(kept.since, mark.since)
        kept.save()
    for mark in account.assists.all():
        later = account.attempts.filter(deal=mark.deal_id, finished_at__gt=mark.since)
        later.update(assisted=True)


def _renumber_tries(player: Player) -> None:
    tries: Counter[int] = Counter()
    changed = []
    for attempt in player.attempts.defer("moves", "times").order_by("started_at", "pk"):
        tries[attempt.deal_id] += 1
        if attempt.try_number != tries[attempt.deal_id]:
            attempt.try_number = tries[attempt.deal_id]
            changed.append(attempt)
    Attempt.objects.bulk_update(changed, ["try_number"], batch_size=200)
