"""Scoring a large tournament, and reading its standings, on PostgreSQL."""
