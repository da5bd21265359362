"""Faults that this process has run into, which /readyz could not see for itself."""

import time

_expiries: dict[str, float] = {}


def report(fault: str, *, seconds: float) -> None:
    """The fault stands for that long. Reporting it again sets the time anew."""
    _expiries[fault] = time.monotonic() + seconds


def faults() -> list[str]:
    return [fault for fault, expiry in _expiries.copy().items() if expiry > time.monotonic()]
