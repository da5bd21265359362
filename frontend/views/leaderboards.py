"""The full leaderboard of a challenge or a deal. Its rows come from the API, live."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dateformat import format as format_date
from django.views.decorators.http import require_safe

from challenges.deals import secrecy
from challenges.models import Challenge, Deal
from challenges.sharing import service as sharing
from frontend.views.lookups import deal_name_or_404, or_404, variant_or_404


@require_safe
def of_challenge(request: HttpRequest, challenge_id: str) -> HttpResponse:
    with or_404():
        challenge = sharing.get(challenge_id)
    deal = secrecy.visible_deal(challenge)
    if deal is None or challenge.status != Challenge.Status.PUBLISHED:
        return redirect(challenge)  # its own page says why there is nothing to rank
    data = {
        "route": f"challenges/{challenge.public_id}/",
        "playUrl": challenge.get_absolute_url(),
        "variant": deal.variant,
        "seed": deal.seed,
        "isChallenge": True,
    }
    context = {"title": _title(challenge), "challenge": challenge, "deal": deal, "data": data}
    return render(request, "leaderboard.html", context)


@require_safe
def of_deal(request: HttpRequest, variant: str, seed: str) -> HttpResponse:
    # Never looked up: a stored deal could be that of a day which has not begun.
    deal = Deal(variant=variant_or_404(variant).key, seed=deal_name_or_404(seed))
    data = {
        "route": f"deals/{deal.variant}/{deal.seed}/",
        "playUrl": f"/play/{deal.variant}/{deal.seed}/",
        "variant": deal.variant,
        "seed": deal.seed,
        "isChallenge": False,
    }
    context = {"title": f"Deal {deal.seed}", "deal": deal, "data": data}
    return render(request, "leaderboard.html", context)


def _title(challenge: Challenge) -> str:
    if challenge.day:
        return f"Daily, {format_date(challenge.day, 'j F Y')}"
    return challenge.title or challenge.get_kind_display()
