"""Challenges: the routes that every kind has, and the kind that players make for friends."""
