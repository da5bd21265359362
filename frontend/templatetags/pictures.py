"""Pictures made of cards. js/pages/pictures.js draws each `data-face` that they leave."""

from typing import Any, Final, TypeAlias

from django import template

from games.cards import SUITS, Pile
from games.position import Position
from games.variants import Variant

register = template.Library()

BACK: Final = "back"

Row: TypeAlias = list[Pile | None]  # None is a blank, where no pile is


@register.inclusion_tag("includes/card_fan.html")
def fan(cards: str, shape: str = "down") -> dict[str, Any]:
    """Cards such as "back 8S 7H", overlapping `down` or `across`, or held as a `hand`."""
    return {"cards": cards.split(), "shape": shape}


@register.inclusion_tag("includes/deal_picture.html")
def deal_picture(variant: Variant, seed: int) -> dict[str, Any]:
    """The table at the start of a deal, as its player sees it."""
    position = variant.opening(seed)
    return {"rows": [*_upper_rows(position), _visible_columns(position)]}


def _upper_rows(position: Position) -> list[Row]:
    """The stock and the foundations. Extra piles go between them if they fit, and else below."""
    width = len(position.columns)
    stock: Row = [(BACK,)] if position.stock else []
    extras: Row = [pile for row in position.extras for pile in row.piles]
    foundations: Row = [position.foundation(suit) for suit in range(len(SUITS))]
    if len(stock + extras + foundations) <= width:
        return [_spread(stock + extras, foundations, width)]
    return [_spread(stock, foundations, width), _spread(extras, [], width)]


def _spread(left: Row, right: Row, width: int) -> Row:
    return [*left, *[None] * (width - len(left + right)), *right]


def _visible_columns(position: Position) -> list[Pile]:
    return [
        (BACK,) * hidden + pile[hidden:]
        for pile, hidden in zip(position.columns, position.face_down, strict=True)
    ]
