"""Sharing the interpreter, which runs one thread at a time, among clients.

Every thread that is busy slows the others down. A client is heavy if it has several requests in
hand and has lately used much of the processor. While it has company, it runs one at a time, and
lets light clients finish first. It is never refused, and does not wait for work that is itself
waiting: a school behind one address gets all that the others leave.
"""

import asyncio
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Final, TypeVar

T = TypeVar("T")

_MEMORY_SECONDS: Final = 5  # how quickly use of the processor is forgotten
_HEAVY: Final = 0.02  # of one core; someone playing uses a tenth of that
_COMPANY_SECONDS: Final = 5
_AT_ONCE_ALONE: Final = 4  # enough to overlap waits for the database; more only fight for a core
_LOOK_SECONDS: Final = 0.05  # work that is awake for under _BUSY of this is only waiting
_BUSY: Final = 0.25
_MOST_LOOKS: Final = 40


class _Client:
    def __init__(self) -> None:
        self.seen_at = time.monotonic()
        self.turn = asyncio.Lock()
        self.requests = 0  # in hand, running or not
        self._load = 0.0

    @property
    def load(self) -> float:
        """The share of a core that it has lately used."""
        return self._load * math.exp((self.seen_at - time.monotonic()) / _MEMORY_SECONDS)

    @property
    def heavy(self) -> bool:
        return self.requests > 1 and self.load >= _HEAVY

    def charge(self, seconds: float) -> None:
        self._load, self.seen_at = self.load + seconds / _MEMORY_SECONDS, time.monotonic()


class _Work:
    """A call in a thread, and the processor time that it took."""

    def __init__(self, client: _Client, threads: Executor, call: Callable[[], Any]) -> None:
        self.client, self.seconds = client, 0.0
        self._thread: int | None = None
        self.result = asyncio.get_running_loop().run_in_executor(threads, self._timed, call)

    def awake_seconds(self) -> float:
        """How long its thread has run, or queued for a core. Outside Linux, it seems asleep."""
        try:
            ran, queued, _ = Path(f"/proc/self/task/{self._thread}/schedstat").read_text().split()
        except OSError:
            return 0
        return (int(ran) + int(queued)) / 1e9

    def _timed(self, call: Callable[[], T]) -> T:
        self._thread, before = threading.get_native_id(), time.thread_time()
        try:
            return call()
        finally:
            self.seconds = time.thread_time() - before


class Turns:
    def __init__(self) -> None:
        self._clients: OrderedDict[str, _Client] = OrderedDict()  # the latest seen comes last
        self._busy: set[_Work] = set()

    async def run(self, address: str, call: Callable[[], T], usual: Executor, low: Executor) -> T:
        """A heavy client's call goes to the `low` threads, when its turn has come."""
        client = self._charge(address, 0)
        client.requests += 1
        try:
            if heavy := client.heavy:
                async with client.turn:
                    await self._make_way(client)
            result: T = await self._do(address, _Work(client, low if heavy else usual, call))
            return result
        finally:
            client.requests -= 1

    async def _do(self, address: str, work: _Work) -> Any:
        self._busy.add(work)
        try:
            return await work.result
        finally:
            self._busy.discard(work)
            self._charge(address, work.seconds)

    async def _make_way(self, client: _Client) -> None:
        """Wait for the work in hand that is its own or a light client's, but not for ever."""
        ahead = {w for w in self._busy if w.client is client or not w.client.heavy}
        at_once = 1 if self._has_company(client) else _AT_ONCE_ALONE
        awake, looks = -math.inf, 0
        while len(ahead := {work for work in ahead if not work.result.done()}) >= at_once:
            results = [work.result for work in ahead]
            ended, _ = await asyncio.wait(
                results, timeout=_LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if ended:
                awake = -math.inf
                continue
            before, awake, looks = awake, sum(work.awake_seconds() for work in ahead), looks + 1
            if awake - before < _BUSY * _LOOK_SECONDS or looks == _MOST_LOOKS:
                self._busy -= ahead
                return

    def _charge(self, address: str, seconds: float) -> _Client:
        client = self._clients.setdefault(address, _Client())
        self._clients.move_to_end(address)
        client.charge(seconds)
        while next(iter(self._clients.values())).seen_at < client.seen_at - 6 * _MEMORY_SECONDS:
            self._clients.popitem(last=False)
        return client

    def _has_company(self, client: _Client) -> bool:
        others = (each for each in reversed(self._clients.values()) if each is not client)
        latest = next(others, None)
        return latest is not None and latest.seen_at > time.monotonic() - _COMPANY_SECONDS
