"""Finds only the wins that need nothing but sending cards home."""

from games.solver import Verdict
from tests.games.toy.habits import options


def prepare_search():
    """There is nothing to compile."""


def search(variant, position, meter):
    line = []
    while homeward := options(variant, position):
        line.append(homeward[0][1])
        position = variant.play(position, line[-1])
    return (Verdict.WINNABLE, line) if position.won else (Verdict.UNKNOWN, [])
