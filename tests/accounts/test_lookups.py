"""A lookup leans on Django's compiler, so it is held to what the ORM itself returns."""

import pytest

from accounts.lookups import Lookup, Slot
from accounts.services import create_guest
from challenges.attempts import service as attempts
from challenges.models import Attempt
from tests import factories

pytestmark = pytest.mark.django_db

BY_ID = Lookup(lambda: Attempt.objects.with_details().filter(public_id=Slot("id"), voided=False))


def values(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def everything(attempt):
    return [values(row) for row in (attempt, attempt.player, attempt.deal, attempt.challenge)]


def test_a_lookup_gives_what_the_orm_does_in_one_query(django_assert_num_queries):
    player = create_guest()
    saved = attempts.start(player, factories.winnable_deal())
    attempts.save_progress(saved, 0, ["draw"], [250])
    for attempt in (saved, factories.result(player, factories.daily())):
        expected = everything(Attempt.objects.get(pk=attempt.pk))
        with django_assert_num_queries(1):
            assert everything(BY_ID.first(id=attempt.public_id)) == expected


def test_a_value_stays_a_value():
    factories.result(create_guest(), factories.winnable_deal())
    assert BY_ID.all(id="' OR ''='") == []
