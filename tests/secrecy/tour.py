"""Making every request of routes.py in two worlds, and finding where they differ."""

import re
from itertools import product, zip_longest

from tests.secrecy import decks
from tests.secrecy.scene import EVERYONE, ONLOOKERS, PLAYERS, Scene
from tests.secrecy.world import MACHINE, world_of

PAIRS = {PLAYERS: decks.alike_to_players, ONLOOKERS: decks.alike_to_onlookers}


def differences(variant, viewers, asks):
    """Each thing that the viewers are told, or the machine puts out, which depends on the deck."""
    one, other = (_tour(deck, viewers, asks) for deck in PAIRS[viewers](variant))
    # Between decks that the players cannot tell apart, only their rivals may see a difference.
    for who in (*(EVERYONE if viewers == PLAYERS else viewers), MACHINE):
        for (occasion, here), (_, there) in zip_longest(one[who], other[who], fillvalue=("", "")):
            if here.startswith("500"):
                yield f"{who}, {occasion}: a server error, so nothing was tested"
            elif here != there:
                alike = [*map(str.__eq__, here, there), False].index(False)
                start = max(alike - 60, 0)
                yield f"{who}, {occasion}: {here[start:][:120]!r} or {there[start:][:120]!r}"


def requests_of(ask, values):
    """Each method, path and body that a line stands for."""
    *methods, path = ask.request.split()
    names = sorted(names_in(ask))
    assert all(values[name] for name in names), f"scene.py lacks a value for {ask.request}"
    for method, *chosen in product(methods, *(values[name] for name in names)):
        filling = dict(zip(names, chosen, strict=True))
        yield method, _fill(path, filling), _fill(ask.body, filling)


def names_in(ask):
    return set(re.findall(r"\{(\w+)\}", f"{ask.request} {ask.body}"))


def _tour(deck, viewers, asks):
    with world_of(deck) as world:
        scene = Scene(world, needed=set().union(*map(names_in, asks)))
        # A guess is tried while no deal has that code, and again once one has.
        guesses = [ask for ask in asks if {"guess"} <= names_in(ask) <= scene.values.keys()]
        _make(world, scene, guesses, viewers)
        scene.play_the_guess()
        _make(world, scene, asks, viewers)
        world.inspect()
    return world.told


def _make(world, scene, asks, viewers):
    for ask in asks:
        askers = [who for who in viewers if ask.only in ("", who)]
        if ask.deals_in:
            askers = EVERYONE if viewers == PLAYERS else ()
        for request, who in product(requests_of(ask, scene.values), askers):
            world.try_out(who, *request)


def _fill(part, filling):
    if isinstance(part, dict):
        return {key: _fill(value, filling) for key, value in part.items()}
    if isinstance(part, list):
        return [_fill(value, filling) for value in part]
    return part.format(**filling) if isinstance(part, str) else part
