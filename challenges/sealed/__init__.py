"""Sealed play: a deck that stays on the server, and is learned a card at a time."""
