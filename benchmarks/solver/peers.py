"""Other people's solvers on the same decks as ours, one after the other."""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from multiprocessing.connection import Connection
from statistics import median
from typing import Any, Final, TypeAlias

from benchmarks.figures import Row
from games.agnes.rules import AgnesSorel
from games.cards import RANK, SUIT, Pile
from games.klondike.rules import Klondike
from games.shuffle import shuffled_deck
from games.solver import Budget, Verdict, solve
from games.variants import Variant

Peer: TypeAlias = Callable[[Any, Pile], Verdict]
Result: TypeAlias = tuple[Verdict, float]  # and the seconds that it took


def compare(variant: Variant, seeds: range, budget: Budget) -> Iterator[Row]:
    if type(variant) not in _PEERS:
        return
    package, _ = _PEERS[type(variant)]
    if find_spec(package) is None:
        print(f"No {package}: pip install -r benchmarks/requirements.txt", file=sys.stderr)
        return
    outcomes = [solve(variant, variant.opening(seed), budget) for seed in seeds]
    yield _row(variant, "samedeal", [(each.verdict, each.ms / 1000) for each in outcomes])
    yield _row(variant, package, [_run(package, variant, seed, budget) for seed in seeds])


def _pyksolve(variant: Klondike, deck: Pile) -> Verdict:
    """Its quick, incomplete search, then its complete one, with ever more room.

    Both go on looking for a shorter win until their room is used up, so a small start is fairer.
    """
    from pyksolve.solver import Solitaire, SolveResult

    game = Solitaire()
    game.load_solitaire("".join(f"{RANK[card] + 1:02}{SUIT[card] + 1}" for card in deck))
    for states in (20_000, 80_000, 320_000, 1_280_000, 5_000_000):
        game.reset_game(variant.draw_count)
        result = game.solve_fast(max_closed_count=states)
        if result == SolveResult.Impossible:
            game.reset_game(variant.draw_count)
            result = game.solve_minimal(max_closed_count=states)
        if result != SolveResult.CouldNotComplete:
            return Verdict.UNWINNABLE if result == SolveResult.Impossible else Verdict.WINNABLE
    return Verdict.UNKNOWN


def _quagnes(variant: AgnesSorel, deck: Pile) -> Verdict:
    """Its nearest rules: it builds across the Ace, but never across the base rank."""
    from quagnes import Agnes

    base = sum(AgnesSorel.layout.columns)
    base_first = (deck[base], *deck[:base], *deck[base + 1 :])
    with tempfile.NamedTemporaryFile("w") as file:
        # It takes suits 0 and 2 as one colour.
        file.writelines(f"({RANK[card]}, {'CDSH'.index(card[1])})\n" for card in base_first)
        file.flush()
        game = Agnes(deck_filename=file.name, face_up=True, move_to_empty_pile="any run")
    return {1: Verdict.WINNABLE, 2: Verdict.UNWINNABLE}.get(game.play(), Verdict.UNKNOWN)


_PEERS: Final[dict[type[Variant], tuple[str, Peer]]] = {
    Klondike: ("pyksolve", _pyksolve),
    AgnesSorel: ("quagnes", _quagnes),
}


def _run(package: str, variant: Variant, seed: int, budget: Budget) -> Result:
    """Neither peer takes a time limit, so each deal gets a process that is ended at the cap."""
    import_module(package)  # before the fork, so that loading it is not timed
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_time, args=(variant, seed, sender))
    child.start()
    sender.close()  # so that a child that crashes is an error here, and not a slow deal
    try:
        finished = receiver.poll(budget.seconds)
        return receiver.recv() if finished else (Verdict.UNKNOWN, budget.seconds)
    finally:
        child.kill()
        child.join()


def _time(variant: Variant, seed: int, sender: Connection) -> None:
    deck, started = shuffled_deck(seed), time.perf_counter()
    verdict = _PEERS[type(variant)][1](variant, deck)
    sender.send((verdict, time.perf_counter() - started))


def _row(variant: Variant, solver: str, results: list[Result]) -> Row:
    verdicts, times = zip(*results, strict=True)
    return {
        "Variant": variant.key,
        "Solver": solver,
        **{verdict.capitalize(): verdicts.count(verdict) for verdict in Verdict},
        "Total": f"{sum(times):.2f} s",
        "Median": f"{median(times) * 1000:,.1f} ms",
    }
