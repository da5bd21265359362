"""Writing a backup."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from config.ops.backups import FORMAT, models_after


def write(file: IO[bytes]) -> Counter[str]:
    """Write every table as it stood at one moment, and return the count of rows by model."""
    counts: Counter[str] = Counter()
    with gzip.open(file, "wt", encoding="ascii", compresslevel=6) as out, _snapshot():

        def emit(value: object) -> None:
            out.write(json.dumps(value, default=str) + "\n")  # str() keeps microseconds

        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        # Sessions are signed with the key, and a guest is no more than their session.
        emit({"format": FORMAT, "migrations": migrations, "secret_key": settings.SECRET_KEY})
        for model in models_after(migrations).get_models(include_auto_created=True):
            if model._meta.proxy:
                continue
            fields = [field.attname for field in model._meta.concrete_fields]
            emit({"model": model._meta.label, "fields": fields})
            for row in model._base_manager.order_by("pk").values_list(*fields).iterator():
                emit(row)
                counts[model._meta.label] += 1
    return counts


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view of the database, which keeps no writer waiting."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take SQLite's one write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
