"""Deals as people and other programs write them. Each form has a small reader of its own."""

from games.formats.forms import MAX_DECK_BYTES, read_deck
from games.formats.pysol import write_board

__all__ = ["MAX_DECK_BYTES", "read_deck", "write_board"]
