"""Backups that restore into SQLite or PostgreSQL, and into any later release.

A backup is gzipped JSON, one value a line: a header that names the applied migrations, then for
each table an object that names its columns, followed by its rows as arrays.
"""

from collections import Counter

from django.apps.registry import Apps
from django.db.migrations.loader import MigrationLoader

FORMAT = "samedeal-backup-1"

Migration = tuple[str, str]


def models_after(migrations: list[Migration]) -> Apps:
    """The models as those migrations left them, which may be older than the code's."""
    return MigrationLoader(None).project_state(migrations).apps


def summary(counts: Counter[str]) -> str:
    players, attempts = counts["accounts.Player"], counts["challenges.Attempt"]
    return f"{counts.total():,} rows (players: {players:,}, attempts: {attempts:,})"
