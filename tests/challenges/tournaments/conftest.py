import pytest
import time_machine
from django.utils import timezone

from challenges.tournaments import entrants
from tests import factories
from tests.challenges.tournaments import scenes


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def cy(db):
    return factories.guest_client("Cy")


@pytest.fixture
def cup(ann, bo, cy):
    """Ann organises two rounds, of which the first is open. She, Bo and Cy have entered."""
    made = scenes.make(ann.player)
    for client in (ann, bo, cy):
        entrants.enter(made, client.player)
    return made
