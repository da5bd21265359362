"""Marking the players who have been shown the way on a deal."""

from django.utils import timezone

from accounts.models import Player
from challenges.deals import secrecy
from challenges.models import Assist, Challenge, Deal, ShownSolution
from challenges.models.challenges import GRACE
from games.imitation import follows
from games.replay import Game


def mark_assisted(player: Player, deal: Deal) -> None:
    Assist.objects.get_or_create(player=player, deal=deal)


def is_assisted(player: Player, deal: Deal) -> bool:
    return player.assists.filter(deal.same_cards).exists()


def note_shown(deal: Deal) -> None:
    """Remember that the deal's solution has left the server, and so could be copied."""
    if not ShownSolution.objects.filter(deal=deal, moves=deal.solution).exists():
        ShownSolution.objects.create(deal=deal, moves=deal.solution)


def is_copied(deal: Deal, win: Game) -> bool:
    """Whether a win follows a solution that anyone has been shown, under any name."""
    shown = ShownSolution.objects.filter(deal.same_cards).values_list("moves", flat=True)
    return any(follows(win, moves.split()) for moves in set(shown))


def in_open_challenge(deal: Deal) -> bool:
    """Whether help on a deal could still change how a result ranks in a challenge."""
    challenges = Challenge.objects.filter(deal.same_cards)
    counting = challenges.exclude(pk__in=secrecy.secret_challenges()).exclude(
        closes_at__lt=timezone.now() - GRACE
    )
    return counting.exclude(status=Challenge.Status.REJECTED).exists()


def may_see_solution(player: Player | None, deal: Deal) -> bool:
    """Whether pages offer the solution: while it could win a challenge, only after a try."""
    if not in_open_challenge(deal):
        return True
    return player is not None and player.attempts.finished().filter(deal.same_cards).exists()
