"""Celery's beat, proof against a clock that is set back."""

from datetime import UTC, datetime
from typing import Any, Final

from celery import beat

NEVER: Final = datetime.fromtimestamp(0, UTC)


class Scheduler(beat.Scheduler):
    """Keeps no file. Celery's own would run nothing until the clock had caught up again."""

    def tick(self, *arguments: Any, **options: Any) -> Any:
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > datetime.now(UTC):
                entry.last_run_at = NEVER
                self.populate_heap()
        return super().tick(*arguments, **options)
