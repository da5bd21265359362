"""Sharing the interpreter, which runs one thread at a time, among clients.

Every thread that is busy slows the others down. So while it has company, a client that has lately
used much of the processor runs one request at a time, and lets lighter clients finish first. It is
never refused, and never waits while there is nothing else to do: a school behind one address gets
all that the others leave.
"""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, Final, TypeVar

T = TypeVar("T")

_MEMORY_SECONDS: Final = 5  # how quickly use of the processor is forgotten
_HEAVY: Final = 0.02  # of one core; someone playing uses a tenth of that
_COMPANY_SECONDS: Final = 5
# Work that takes longer than this is probably waiting for something, and holds up nobody's turn.
_TURN_SECONDS: Final = 0.1


class _Client:
    def __init__(self) -> None:
        self.seen_at = time.monotonic()
        self.turn = asyncio.Lock()
        self._load = 0.0

    @property
    def load(self) -> float:
        """The share of a core that it has lately used."""
        return self._load * math.exp((self.seen_at - time.monotonic()) / _MEMORY_SECONDS)

    def charge(self, seconds: float) -> None:
        self._load, self.seen_at = self.load + seconds / _MEMORY_SECONDS, time.monotonic()


class Turns:
    def __init__(self) -> None:
        self._clients: OrderedDict[str, _Client] = OrderedDict()  # the latest seen comes last
        self._running: dict[asyncio.Future[Any], tuple[_Client, float]] = {}

    async def run(self, address: str, threads: Executor, work: Callable[[], T]) -> T:
        client = self._charge(address, 0)
        if client.load < _HEAVY or not self._has_company(client):
            return await self._start(address, threads, work)
        async with client.turn:
            if lighter := self._lighter_than(client):
                await asyncio.wait(lighter, timeout=_TURN_SECONDS)
            running = self._start(address, threads, work)
            await asyncio.wait([running], timeout=_TURN_SECONDS)
        return await running

    def _start(self, address: str, threads: Executor, work: Callable[[], T]) -> asyncio.Future[T]:
        used = 0.0

        def timed() -> T:
            nonlocal used
            before = time.thread_time()
            try:
                return work()
            finally:
                used = time.thread_time() - before

        def settle(done: asyncio.Future[T]) -> None:
            del self._running[done]
            self._charge(address, used)

        running = asyncio.get_running_loop().run_in_executor(threads, timed)
        self._running[running] = (self._charge(address, 0), time.monotonic())
        running.add_done_callback(settle)
        return running

    def _charge(self, address: str, seconds: float) -> _Client:
        client = self._clients.setdefault(address, _Client())
        self._clients.move_to_end(address)
        client.charge(seconds)
        while next(iter(self._clients.values())).seen_at < client.seen_at - 6 * _MEMORY_SECONDS:
            self._clients.popitem(last=False)
        return client

    def _has_company(self, client: _Client) -> bool:
        other = next(
            (each for each in reversed(self._clients.values()) if each is not client), None
        )
        return other is not None and other.seen_at > time.monotonic() - _COMPANY_SECONDS

    def _lighter_than(self, client: _Client) -> list[asyncio.Future[Any]]:
        load, lately = client.load, time.monotonic() - _TURN_SECONDS
        return [
            work
            for work, (other, since) in self._running.items()
            if other is not client and other.load < load and since > lately
        ]
