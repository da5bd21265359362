"""How long players wait for their cards while each makes a move a second."""

import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.figures import Row, print_table
from benchmarks.load import daily
from benchmarks.load.client import Client, Reply, latencies
from benchmarks.sealed import scene
from benchmarks.service import Service


def measure(service: Service, options: Namespace) -> None:
    rows = (_play(service.port, players, options.seconds) for players in options.players)
    print_table("Sealed moves, one a second from each player", rows)


def _play(port: int, players: int, seconds: int) -> Row:
    challenge, client, random = scene.new_challenge(), Client(port), Random(players)
    seats = [scene.take_seat(challenge) for _ in range(players)]
    started = time.perf_counter() + 1

    def play(seat: scene.Seat, phase: float) -> list[Reply]:
        """Each wait counts from when its move was due, so falling behind shows."""
        replies = []
        for count, move in enumerate(daily.MOVES[:seconds]):
            due = started + count + phase
            time.sleep(max(0.0, due - time.perf_counter()))
            reply = client.send(seat.play(count, move))
            replies.append(reply._replace(seconds=time.perf_counter() - due))
        return replies

    with ThreadPoolExecutor(players) as pool:
        games = list(pool.map(play, seats, [random.random() for _ in seats]))
    return {"Players": players, **latencies([reply for game in games for reply in game])}
