"""Real Celery workers and beat, in threads of the web process."""

import time
from contextlib import suppress
from threading import Thread

from celery.beat import Service
from celery.worker import WorkController
from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from challenges import days
from challenges.models import Challenge, Job
from config.celery import app, make_app
from config.ops.server import priority, warm_up
from games.variants import DEFAULT_VARIANT

# One worker per entry. Compiled searches release the interpreter, so they run side by side.
_WORKER_QUEUES = (*[Job.Queue.HINTS] * 2, *[Job.Queue.DEFAULT] * 2, Job.Queue.BULK)


def run() -> None:
    """Start the threads, then warm the solver up. They all die with the process."""
    if settings.EMBEDDED_WORKERS:  # the last process took its queues with it: all is overdue
        with suppress(DatabaseError):  # the sweep would only find them a little later
            Job.objects.update(due_at=timezone.now())
    for number, queue in enumerate(_WORKER_QUEUES):
        # Celery keeps a worker's choice of queues on its application, so each has its own.
        worker = WorkController(
            app=make_app(), hostname=f"{queue}@{number}", queues=[queue.value], pool_cls="solo"
        )
        Thread(target=_work, args=[worker], name=f"worker-{queue}", daemon=True).start()
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)  # it does not read this by itself
    Thread(target=beat.start, name="beat", daemon=True).start()
    _wait_for_todays_deal()  # Numba compiles one function at a time, and that deal goes first
    connection.close()
    warm_up.keep_trying(warm_up.load_kernels)


def _work(worker: WorkController) -> None:
    priority.lower_for_thread()
    worker.start()


def _wait_for_todays_deal() -> None:
    dailies = Challenge.objects.filter(variant=DEFAULT_VARIANT, day__gte=days.today())
    if dailies.filter(day=days.today()).exists():
        return
    print("Proving today's deal winnable. The first time, this compiles the solver...", flush=True)
    warm_up.keep_trying(warm_up.load_first_kernel)
    while not dailies.filter(day=days.today()).exists():
        time.sleep(0.5)
    print("Today's deal is ready.", flush=True)
