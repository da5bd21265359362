"""Granian, with what it needs to start and stop cleanly."""

import gc
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

import django
from django.conf import settings
from django.db import connection
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from config.ops.server import sockets
from config.ops.server.address import Address


def serve(address: Address, *, processes: int = 1, with_workers: bool = False) -> None:
    """Serve until SIGINT or SIGTERM. A process that dies is replaced."""
    connection.close()  # no connection may cross a fork
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    server = Granian(
        "config.ops.server.gateway:application",
        interface=Interfaces.ASGINL,
        address=address.ip,
        port=address.port,
        workers=processes,
        backpressure=sockets.allow_connections(),
        # Left to detect HTTP/2, Granian would wait for ever for a connection's first byte.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=sockets.IDLE_SECONDS * 1000, max_buffer_size=128 * 1024
        ),
        websockets=False,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        log_dictconfig={
            **settings.LOGGING,
            "loggers": {**settings.LOGGING["loggers"], "_granian": {}},
        },
    )
    if hasattr(signal, "SIGHUP"):
        # Granian would take a closed terminal as an order to reload, and keep the port.
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hangup = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(partial(signal.signal, signal.SIGHUP, on_hangup))
    with tempfile.TemporaryDirectory(prefix="samedeal-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server.serve(target_loader=partial(_load, address, with_workers), wrap_loader=False)


def _load(address: Address, with_workers: bool) -> Callable[..., Any]:
    """Runs first in each web process."""
    if hasattr(os, "setpgrp"):
        os.setpgrp()  # Ctrl-C then arrives once, from the parent, instead of twice
    Thread(target=_exit_with_parent, daemon=True).start()
    Thread(target=sockets.drop_clients_that_do_not_read, daemon=True).start()
    django.setup()  # for systems on which processes are not forked
    from config.ops.server.gateway import application

    _ = get_resolver().url_patterns  # import the views now, not during the first request
    gc.freeze()  # or each full collection stalls a request while it walks every module
    if with_workers:
        Thread(target=_announce_and_work, args=[address], daemon=True).start()
    return application


def _announce_and_work(address: Address) -> None:
    from config.ops.server import embedded

    address.wait_until_listening()
    url = settings.PUBLIC_URL or address.url
    print(f"Samedeal is running at {url} (Ctrl-C stops it)", flush=True)
    embedded.run()


def _exit_with_parent() -> None:
    """A killed parent must not leave an orphan holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
