"""What bans, deletions and merges do to a player's places. Only a ban changes a closed round."""

from typing import Final

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from challenges.models import Challenge, Entrant, Round, RoundResult, Tournament
from challenges.tournaments import scoring
from challenges.tournaments import service as tournaments

# Of two places that are merged, the status that comes first here stands.
_PRECEDENCE: Final[list[str]] = [
    Entrant.Status.REMOVED,
    Entrant.Status.APPROVED,
    Entrant.Status.WAITING,
]


def follow_ban(player: Player) -> None:
    banned = not player.is_active
    changed = player.entries.exclude(banned=banned)
    for tournament_id in changed.order_by("tournament").values_list("tournament", flat=True):
        scoring.request(tournament_id)
    changed.update(banned=banned)


def delete(player: Player) -> None:
    """They stay, nameless, wherever a closed round counts them."""
    rounds = Round.objects.filter(tournament__organiser=player)
    _lock(Challenge.objects.filter(pk__in=rounds.values("challenge")))
    _lock_tournaments_of(player)
    for tournament in player.tournaments.all():
        tournaments.disown(tournament)
    player.rulings.update(reason="")
    for entrant in player.entries.all():
        if entrant.listed:
            _leave(entrant)
        else:
            entrant.delete()


def merge(guest: Player, account: Player) -> None:
    _lock_tournaments_of(guest)
    guest.tournaments.update(organiser=account)
    guest.rulings.update(player=account)
    for entrant in guest.entries.all():
        if kept := account.entries.filter(tournament=entrant.tournament_id).first():
            _merge_places(kept, entrant)
        else:
            entrant.player, entrant.banned = account, not account.is_active
            entrant.save()
        scoring.request(entrant.tournament_id)


def _merge_places(kept: Entrant, second: Entrant) -> None:
    """The account gets the earlier approval and tries. The later ones stay in the closed rounds."""
    approvals = sorted(filter(None, [kept.approved_at, second.approved_at]))
    kept.approved_at = approvals[0] if approvals else None
    second.approved_at = approvals[1] if approvals[1:] else None
    kept.entered_at = min(kept.entered_at, second.entered_at)
    kept.status = min(kept.status, second.status, key=_PRECEDENCE.index)
    kept.save()
    both = RoundResult.objects.filter(entrant__in=[kept, second])
    earliest = dict(both.order_by("-attempt__started_at", "-attempt").values_list("round", "pk"))
    both.exclude(pk__in=earliest.values()).update(entrant=second, attempt=None)
    both.filter(pk__in=earliest.values()).update(entrant=kept)
    second.status, second.merged_into = Entrant.Status.MERGED, kept
    _leave(second)


def _leave(entrant: Entrant) -> None:
    """Keep the row, and its results, only for the rounds that have closed with it in them."""
    now, since = timezone.now(), entrant.approved_at
    closed = Round.objects.filter(tournament=entrant.tournament_id, challenge__closes_at__lte=now)
    if since and closed.filter(challenge__closes_at__gt=since).exists():
        entrant.results.exclude(round__in=closed).delete()
        entrant.player, entrant.left_at = None, now
        entrant.save()
    else:
        entrant.delete()


def _lock_tournaments_of(player: Player) -> None:
    entered = Q(pk__in=player.entries.values("tournament"))
    _lock(Tournament.objects.filter(entered | Q(organiser=player)))


def _lock(rows: QuerySet[Challenge] | QuerySet[Tournament]) -> None:
    list(rows.select_for_update(no_key=True).order_by("pk").values("pk"))
