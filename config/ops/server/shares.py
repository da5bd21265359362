"""Fair shares: so many places for each client, whatever the others do."""

from asyncio import Semaphore
from weakref import WeakValueDictionary


class Share:
    """A client is remembered only while it holds a place, or waits for one."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._by_client: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def of(self, client: str) -> Semaphore:
        return self._by_client.setdefault(client, Semaphore(self._places))
