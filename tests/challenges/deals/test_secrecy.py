from datetime import timedelta

import pytest
import time_machine

from challenges import days
from challenges.deals import secrecy
from tests import factories


@pytest.mark.django_db
@pytest.mark.parametrize(("seconds", "visible"), [(-1, False), (0, True), (1, True)])
def test_the_rule_is_the_same_for_one_challenge_and_in_a_query(seconds, visible):
    daily = factories.daily(day=days.today() + days.ONE_DAY)
    with time_machine.travel(daily.opens_at + timedelta(seconds=seconds), tick=False):
        assert (secrecy.visible_deal(daily) == daily.deal) is visible
        assert (daily not in secrecy.secret_challenges()) is visible
        assert (daily.deal in secrecy.visible_deals()) is visible
