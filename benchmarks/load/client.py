"""Timed requests to the API. The client is kept light, as it shares the cores with the service."""

import json
import threading
import time
from collections.abc import Sequence
from http.client import HTTPConnection
from typing import Any, NamedTuple

from benchmarks.figures import Row, percentile


class Call(NamedTuple):
    method: str
    path: str  # after /api/v1/
    token: str = ""
    body: Any = None


class Reply(NamedTuple):
    status: int
    content: bytes
    seconds: float

    def json(self) -> Any:
        """The body of a success. A benchmark cannot go on from anything else."""
        if self.status >= 400:
            raise RuntimeError(f"The service answered {self.status}: {self.content[:500]!r}")
        return json.loads(self.content)


class Client(threading.local):
    """Each thread that uses it keeps one connection open."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def send(self, call: Call) -> Reply:
        headers = {"Content-Type": "application/json"}
        if call.token:
            headers["Authorization"] = f"Bearer {call.token}"
        body = None if call.body is None else json.dumps(call.body).encode()
        started = time.perf_counter()
        self._connection.request(call.method, f"/api/v1/{call.path}", body, headers)
        response = self._connection.getresponse()
        return Reply(response.status, response.read(), time.perf_counter() - started)


def latencies(replies: Sequence[Reply]) -> Row:
    times = [reply.seconds * 1000 for reply in replies]
    return {
        "Requests": len(replies),
        "Median": f"{percentile(times, 50):,.0f} ms",
        "p95": f"{percentile(times, 95):,.0f} ms",
        "Errors": sum(reply.status >= 400 for reply in replies),
    }
