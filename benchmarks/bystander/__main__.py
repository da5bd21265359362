"""Time a bystander's submissions, at first in quiet and then while one client takes all it can."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from urllib.request import urlopen

import django

from benchmarks.arguments import new_parser
from benchmarks.figures import print_machine
from benchmarks.stack import NotInstalled, Process, Stack, free_port, wait_for
from benchmarks.stack.process import environment

Service = tuple[Process, int]  # the web server and its port


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--embedded", action="store_true", help="measure `samedeal serve`")
    parser.add_argument("--seconds", type=int, default=30, help="how long each phase lasts")
    options = parser.parse_args()
    print_machine()
    with _embedded() if options.embedded else _scaled() as (web, port):
        # Imported only now, as models need the service's settings.
        import_module("benchmarks.bystander.measuring").measure(web, port, options.seconds)


@contextmanager
def _scaled() -> Iterator[Service]:
    with Stack() as stack:
        _set_the_scene(stack.env)
        stack.start()
        yield stack.processes["web"], stack.port


@contextmanager
def _embedded() -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as home:
        port, env = free_port(), environment(SAMEDEAL_HOME=home)
        _set_the_scene(env)
        server = Process(["samedeal", "serve", "--port", str(port)], Path(home, "serve.log"), env)
        server.start()
        try:
            wait_for(lambda: urlopen(f"http://127.0.0.1:{port}/readyz").read(), "the server")
            yield server, port
        finally:
            server.stop()


def _set_the_scene(env: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(env, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    import_module("benchmarks.bystander.scene").leave_workers_nothing_to_do()


if __name__ == "__main__":
    try:
        main()
    except NotInstalled as missing:
        raise SystemExit(str(missing)) from None
