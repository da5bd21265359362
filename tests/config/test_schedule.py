from datetime import UTC, datetime, timedelta

import time_machine

from config.celery import make_app
from config.ops.schedule import Scheduler


def test_the_sweep_goes_on_every_ten_seconds_after_the_clock_is_set_back():
    sent = []
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as clock:
        beat = Scheduler(make_app())
        beat.apply_entry = lambda entry, producer: sent.append(entry.name)

        def sweeps_in_a_minute():
            sent.clear()
            for _ in range(60):
                while not beat.tick():
                    pass
                clock.shift(1)
            return sent.count("sweep")

        assert sweeps_in_a_minute() == 6
        clock.shift(timedelta(days=-1))
        assert sweeps_in_a_minute() == 6
