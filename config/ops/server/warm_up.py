"""Loading the solver before it is needed, so that no hint waits for the compiler."""

from typing import Any

from celery.signals import celeryd_after_setup

from games.solver.kernels import kernel_for
from games.variants import VARIANTS


def load_kernels() -> None:
    for variant in VARIANTS.values():
        kernel_for(variant).prepare_search()
        kernel_for(variant).prepare_shorten()


@celeryd_after_setup.connect
def _load_before_forking(instance: Any, **_: Any) -> None:
    """A hint worker's children, and those that replace them, inherit the compiled code."""
    if "hints" in instance.app.amqp.queues.consume_from:
        load_kernels()
