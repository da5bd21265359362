"""Tournaments and leagues: sealed rounds, scored by matchpoints."""
