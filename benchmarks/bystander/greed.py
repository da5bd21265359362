"""Everything that one client might do to stall the service, all at once, and heeding no refusal."""

import resource
import socket
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from http.client import HTTPException
from itertools import count
from multiprocessing.connection import Connection
from threading import Thread
from typing import Final, NamedTuple

from benchmarks.load.client import Call, Client

VETERAN: Final = "Veteran"
PASSWORD: Final = "seven red queens"
# Deals of klondike-1 that the solver does not settle quickly.
_HARD_SEEDS: Final = (270, 544, 634, 792, 1042, 1190, 1192, 1475, 1561, 1723, 2395, 2627)
_SECONDS_A_HINT: Final = 5


class Greedy(NamedTuple):
    """Tokens, and the ids that go with them."""

    hoarder_id: str
    hoarder: str  # has 100 games of 20,000 moves
    veteran: str  # has 10,000 results
    asker: str
    racer: str  # has restarted 1,200 times
    race: str
    race_challenge: str


def run(port: int, greedy: Greedy, control: Connection) -> None:
    """Say when all has begun. On the next word, send the count of each kind's replies by status."""
    statuses: dict[str, Counter[int]] = defaultdict(Counter)

    def repeat(name: str, next_call: Callable[[], Call]) -> None:
        client = Client(port)
        while True:
            try:
                statuses[name][client.send(next_call()).status] += 1
            except (OSError, HTTPException):
                statuses[name][0] += 1
                client = Client(port)

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    Thread(target=_keep_hanging, args=[port, greedy], daemon=True).start()
    for name, (threads, next_call) in _habits(port, greedy).items():
        for _ in range(threads):
            Thread(target=repeat, args=[name, next_call], daemon=True).start()
    control.send("begun")
    control.recv()
    control.send({name: dict(counts) for name, counts in statuses.copy().items()})


def _habits(port: int, greedy: Greedy) -> dict[str, tuple[int, Callable[[], Call]]]:
    """For each: how many threads keep at it, and what makes its next request."""
    hard_challenges, blanks = count(), {"moves": [""] * 250_000}

    def hint() -> Call:
        seed = _hard_seed(int(time.monotonic() / _SECONDS_A_HINT))
        return Call("POST", f"deals/klondike-1/{seed}/hint/", greedy.asker, {"moves": ["draw"]})

    def challenge() -> Call:
        body = {"variant": "klondike-1", "seed": _hard_seed(next(hard_challenges))}
        return Call("POST", "challenges/", greedy.asker, body)

    def merge() -> Call:
        guest = Client(port).send(Call("POST", "guests/", body={}))
        token = guest.json()["token"] if guest.status == 201 else ""
        return Call("POST", "sign-in/", token, {"name": VETERAN, "password": PASSWORD})

    restart = f"challenges/{greedy.race_challenge}/attempts/"
    return {
        "Export": (6, lambda: Call("GET", "me/export/", greedy.hoarder)),
        "A waiting hint": (100, hint),
        "Become a bot": (2, lambda: Call("POST", "me/bot/", greedy.veteran)),
        "Merge an empty guest": (2, merge),
        "A winnable deal": (2, lambda: Call("POST", "variants/klondike-1/winnable/")),
        "A hard challenge": (1, challenge),
        "Restart in a race": (2, lambda: Call("POST", restart, greedy.racer, {})),
        "Poll that race": (2, lambda: Call("GET", f"races/{greedy.race}/", greedy.racer)),
        "Check 250,000 blanks": (2, lambda: Call("POST", "deals/klondike-1/1/check/", "", blanks)),
    }


def _hard_seed(number: int) -> int:
    return _HARD_SEEDS[number % len(_HARD_SEEDS)]


def _keep_hanging(port: int, greedy: Greedy) -> None:
    """Idle connections, stalled uploads and unread downloads, renewed before they can time out."""
    headers = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {greedy.hoarder}\r\n"
    upload = f"POST /api/v1/guests/ {headers}Content-Length: 1000\r\n\r\n{{"
    download = f"GET /api/v1/players/{greedy.hoarder_id}/games.csv {headers}\r\n"
    while True:
        hanging = []
        for opening in [upload] * 16 + [download] * 16 + [""] * 1100:
            hanging.append(socket.create_connection(("127.0.0.1", port)))
            hanging[-1].sendall(opening.encode())
        time.sleep(25)
        for each in hanging:
            each.close()
