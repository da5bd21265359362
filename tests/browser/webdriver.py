"""The system's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver commands.

Selenium would need geckodriver, which Debian does not package. That program only relays these
commands to Firefox's own Marionette socket, so they are sent there directly.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
import requests

PATIENCE = 90  # seconds; generous, because the machine may be busy
SIZE = {"width": 1280, "height": 860}

# Each command's name in Marionette, and its path in WebDriver over HTTP.
COMMANDS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}

FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "network.proxy.type": 0,
    "network.dns.disabled": True,  # it needs no host but this one
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 0,
}


def eventually(attempt):
    """The first true value that `attempt` returns. It may fail to connect meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            if value := attempt():
                return value
        time.sleep(0.05)
    pytest.fail("it never happened")


def program(name, package):
    return shutil.which(name) or pytest.skip(f"Needs {name} on PATH: apt install {package}")


@contextmanager
def running(command, home, stop=signal.SIGKILL, **environment):
    """A program that writes only under `home`, and ends with all that it started."""
    process = subprocess.Popen(
        command,
        env={"PATH": os.environ["PATH"], "HOME": str(home), **environment},
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    with process:
        try:
            yield process
        finally:
            os.killpg(process.pid, stop)


@contextmanager
def firefox(home):
    """Yields `send(command, **parameters)`."""
    path = shutil.which("firefox") or program("firefox-esr", "firefox-esr")
    lines = [
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_PREFERENCES.items()
    ]
    (home / "user.js").write_text("\n".join(lines))
    with running([path, "--headless", "--marionette", "--no-remote", "--profile", home], home):
        port = int(eventually((home / "MarionetteActivePort").read_text))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
            connection.makefile("rb") as replies,
        ):

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
                connection.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                assert error is None, error
                return result.get("value")

            receive()  # its greeting
            send("NewSession")
            send("SetWindowRect", **SIZE)
            yield send


@contextmanager
def webkit(home):
    """Yields `send(command, **parameters)`."""
    driver, xvfb = program("WebKitWebDriver", "webkit2gtk-driver"), program("Xvfb", "xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24"]
        screen = stack.enter_context(running(command, home, signal.SIGTERM))
        environment = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            "NO_AT_BRIDGE": "1",
        }
        stack.enter_context(running([driver, f"--port={port}"], home, **environment))
        http = stack.enter_context(requests.Session())
        http.trust_env = False
        root = f"http://127.0.0.1:{port}"

        def post(path, body):
            reply = http.post(f"{root}/{path}", json=body, timeout=PATIENCE)
            assert reply.ok, reply.text
            return reply.json()["value"]

        eventually(lambda: http.get(f"{root}/status", timeout=PATIENCE).ok)
        session = post("session", {"capabilities": {}})["sessionId"]

        def send(command, **parameters):
            return post(f"session/{session}/{COMMANDS[command]}", parameters)

        send("SetWindowRect", **SIZE)
        yield send
