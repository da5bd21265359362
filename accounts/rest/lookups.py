"""Queries whose SQL is written once, for the few that nearly every request makes.

The ORM takes several times longer to build a lookup by key than the database takes to answer it.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Whole rows of a model, with those that its `related` foreign keys point to.

    In `where`, the model's table is called `main`, and each related one by its key's name.
    """

    def __init__(
        self, model: type[M], where: str, related: Sequence[str] = (), *, lock: bool = False
    ) -> None:
        self._model, self._where, self._related, self._lock = model, where, related, lock

    def all(self, *values: object) -> list[M]:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)  # type: ignore[arg-type]
            return [self._read(iter(row)) for row in cursor.fetchall()]

    def first(self, *values: object) -> M | None:
        return next(iter(self.all(*values)), None)

    @cached_property
    def _keys(self) -> list[Any]:
        return [self._model._meta.get_field(name) for name in self._related]

    @cached_property
    def _sql(self) -> str:
        models = {"main": self._model} | {key.name: key.related_model for key in self._keys}
        columns = ", ".join(
            f'{alias}."{field.column}"'
            for alias, model in models.items()
            for field in model._meta.concrete_fields
        )
        joins = "".join(
            f" LEFT JOIN {key.related_model._meta.db_table} AS {key.name}"
            f" ON {key.name}.id = main.{key.column}"
            for key in self._keys
        )
        # SQLite has no row locks: there a transaction holds the whole database.
        lock = " FOR NO KEY UPDATE" if self._lock and connection.vendor == "postgresql" else ""
        table = self._model._meta.db_table
        return f"SELECT {columns} FROM {table} AS main{joins} WHERE {self._where}{lock}"

    def _read(self, row: Iterator[Any]) -> M:
        found = _instance(self._model, row)
        for key in self._keys:
            if (related := _instance(key.related_model, row)).pk is not None:
                setattr(found, key.name, related)
        return found


def _instance(model: type[M], row: Iterator[Any]) -> M:
    fields = model._meta.concrete_fields
    values = [*map(_value, fields, islice(row, len(fields)))]
    return model.from_db(connection.alias, [field.attname for field in fields], values)


def _value(field: Any, value: Any) -> Any:
    if type(value) is datetime and value.tzinfo is None:  # SQLite's are in UTC, and do not say so
        return value.replace(tzinfo=UTC)
    return (
        field.from_db_value(value, None, connection) if hasattr(field, "from_db_value") else value
    )
