"""The page of a challenge that its maker has withdrawn."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.sessions import current_player
from challenges.deals import secrecy
from challenges.models import Challenge
from games.variants import get_variant


def is_shown_for(request: HttpRequest, challenge: Challenge) -> bool:
    """Whether it takes the table's place. A player whose game is under way keeps the table."""
    if not (challenge.withdrawn and challenge.kind == Challenge.Kind.SHARED):
        return False
    player = current_player(request)
    return not (player and player.attempts.filter(challenge=challenge, finished_at=None).exists())


def page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    context = {
        "challenge": challenge,
        "variant": get_variant(challenge.variant),
        "deal": secrecy.visible_deal(challenge),
        "has_board": challenge.status == Challenge.Status.PUBLISHED
        and secrecy.opened_deal(challenge),
    }
    return render(request, "withdrawn.html", context)
