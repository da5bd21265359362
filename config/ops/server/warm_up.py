"""Loading the solver before it is needed, so that no hint waits for the compiler."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any, Final

from celery.signals import celeryd_after_setup

from config.ops import health
from config.ops.server import priority
from games.solver.kernels import kernel_for
from games.variants import DEFAULT_VARIANT, VARIANTS

_CANNOT_LOAD: Final = "The solver cannot be loaded, so no deal can be proven. The log says why."
_RETRY_SECONDS: Final = 30

logger = logging.getLogger(__name__)


def load_kernels() -> None:
    for variant in VARIANTS.values():
        kernel_for(variant).prepare_search()
        kernel_for(variant).prepare_shorten()


def load_first_kernel() -> None:
    """The one that the home page's deal needs."""
    kernel_for(VARIANTS[DEFAULT_VARIANT]).prepare_search()


def keep_trying(load: Callable[[], None]) -> None:
    """Until it succeeds, this process is not ready."""
    while not _loads(load):
        health.report(_CANNOT_LOAD, seconds=math.inf)
        time.sleep(_RETRY_SECONDS)
    health.report(_CANNOT_LOAD, seconds=0)


def _loads(load: Callable[[], None]) -> bool:
    try:
        load()
    except Exception:
        logger.exception("The solver cannot be loaded.")
        return False
    return True


@celeryd_after_setup.connect
def _load_before_forking(instance: Any, **_: Any) -> None:
    """A worker's children inherit the compiled code. Without it, stop rather than fail jobs."""
    for_hints = "hints" in instance.app.amqp.queues.consume_from
    if not _loads(load_kernels if for_hints else load_first_kernel):
        raise SystemExit(1)
    priority.lower_for_process()
