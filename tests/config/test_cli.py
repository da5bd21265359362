import sqlite3
import sys

import pytest
from django.db import OperationalError

from config import cli


@pytest.mark.parametrize(
    ("code", "advice"),
    [(sqlite3.SQLITE_FULL, "Make room"), (sqlite3.SQLITE_ERROR, "samedeal migrate")],
)
def test_a_database_failure_gets_advice_that_fits_it(
    monkeypatch, capsys, settings, tmp_path, code, advice
):
    def fail(argv):
        cause = sqlite3.OperationalError("failed")
        cause.sqlite_errorcode = code
        raise OperationalError("failed") from cause

    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # to be put back afterwards
    settings.HOME = tmp_path
    monkeypatch.setattr("django.setup", lambda: None)
    monkeypatch.setattr("django.core.management.execute_from_command_line", fail)
    monkeypatch.setattr(sys, "argv", ["samedeal", "audit"])
    assert cli.main() == 1
    assert advice in capsys.readouterr().err
