"""A server whose clock is set back."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from challenges.attempts import service as attempts
from challenges.attempts import stopwatch
from tests import factories

pytestmark = pytest.mark.django_db


def test_a_win_that_seems_to_end_before_it_began_is_untimed_and_does_not_lead(ann, bo):
    deal = factories.winnable_deal()
    factories.result(bo.player, deal, seconds=100)
    attempt = attempts.start(ann.player, deal)
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        result = attempts.submit(attempt, deal.solution.split())
    assert (result.won, result.seconds, attempts.rank(result)) == (True, None, 2)
    assert result.finished_at == result.started_at


@pytest.mark.parametrize(("boot_at_the_end", "seconds"), [("first", 100), ("second", 40)])
def test_a_smaller_step_is_made_good_unless_the_machine_has_restarted(
    ann, monkeypatch, boot_at_the_end, seconds
):
    deal = factories.winnable_deal()
    monkeypatch.setattr(stopwatch, "_THIS_BOOT", "first")
    monkeypatch.setattr(stopwatch, "_monotonic_ms", iter([5000, 105_000]).__next__)
    attempt = attempts.start(ann.player, deal)
    monkeypatch.setattr(stopwatch, "_THIS_BOOT", boot_at_the_end)
    with time_machine.travel(attempt.started_at + timedelta(seconds=40), tick=False):
        assert attempts.submit(attempt, deal.solution.split()).seconds == seconds
