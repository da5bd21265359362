"""The real service on loopback, for tests and benchmarks: PostgreSQL, Redis, web and workers."""

from benchmarks.stack.compose import Stack
from benchmarks.stack.process import NotInstalled, Process, free_port, wait_for
from benchmarks.stack.proxies import Nginx, PgBouncer
from benchmarks.stack.servers import Postgres, Redis

__all__ = [
    "Nginx",
    "NotInstalled",
    "PgBouncer",
    "Postgres",
    "Process",
    "Redis",
    "Stack",
    "free_port",
    "wait_for",
]
