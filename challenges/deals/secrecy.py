"""Who may see a deal's cards. Every reply, page, preview and export asks here.

A deal is a secret because of a challenge that is keeping it. Its seed, code, par and solution all
give it away, so they are kept with the cards.
"""

from django.db.models import QuerySet
from django.utils import timezone

from challenges.models import Challenge, Deal


def visible_deal(challenge: Challenge) -> Deal | None:
    """The challenge's deal, if it has one whose cards may be seen: from its opening, by anyone."""
    return challenge.deal if challenge.opens_at <= timezone.now() else None


def secret_challenges() -> QuerySet[Challenge]:
    """Those whose deal `visible_deal` withholds, for a query that must leave them out."""
    return Challenge.objects.filter(opens_at__gt=timezone.now())


def visible_deals() -> QuerySet[Deal]:
    """Every deal that no challenge is keeping secret."""
    return Deal.objects.exclude(challenges__in=secret_challenges())
