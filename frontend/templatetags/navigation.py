"""The links and labels of the site's menus and tabs."""

from django import template
from django.utils.html import format_html

from games.variants import Variant

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url: str, label: str) -> str:
    """A link to a part of the site, marked as current on any page beneath it."""
    path = getattr(context.get("request"), "path", "")
    inside = path == url or (url != "/" and path.startswith(url))
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, str(inside).lower(), label)


@register.filter
def tab_label(variant: Variant) -> str:
    """A name such as "Klondike (draw 1)", with its bracket as a second line."""
    title, _, detail = variant.name.removesuffix(")").partition(" (")
    return format_html("{} <small>{}</small>", title, detail or "classic")
