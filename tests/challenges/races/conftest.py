import pytest
import time_machine
from django.utils import timezone

from challenges.races import service as races
from tests import factories


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.fixture
def lobby(ann, bo, clock):
    """The route of Ann's race, which Bo has joined."""
    factories.winnable_deal(pooled=True)
    route = f"races/{ann.post('races/', {'variant': 'klondike-1'}).json()['id']}/"
    bo.post(f"{route}racers/")
    return route


@pytest.fixture
def running(lobby, ann, clock):
    ann.post(f"{lobby}start/")
    clock.shift(races.COUNTDOWN)
    return lobby
