"""The page to which people bring a deal from elsewhere."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.views.lookups import last_variant, variant_or_404
from games.formats import MAX_DECK_BYTES, write_board
from games.variants import DEFAULT_VARIANT, VARIANTS


@require_safe
def bring(request: HttpRequest) -> HttpResponse:
    example = VARIANTS[DEFAULT_VARIANT]
    context = {
        "chosen": variant_or_404(request.GET.get("variant") or last_variant(request)),
        "variants": VARIANTS.values(),
        "deck": request.GET.get("deck", ""),
        "example": write_board(example, example.deck(1)),
        "data": {"mostBytes": MAX_DECK_BYTES},
    }
    return render(request, "decks.html", context)
