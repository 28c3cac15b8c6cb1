"""What a secretary does with the window that Beermat runs in."""

import os
import signal
import sys

import pytest

from harness.install import BEERMAT, Install, is_serving
from harness.programs import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def close_the_terminal(server):
    for member in server.family():
        os.kill(member, signal.SIGHUP)


def test_a_second_start_says_that_it_is_running_and_closing_the_terminal_stops_it():
    with Install() as install:
        # The tests may themselves be running under nohup.
        server = install.serve(["env", "--default-signal=HUP", *BEERMAT, "serve"])
        port = install.ports[0]
        second = install.run(*BEERMAT, "serve", "--port", str(port))
        assert second.returncode == 1
        assert f"already running, at http://127.0.0.1:{port}/" in second.stderr

        close_the_terminal(server)
        wait_for(lambda: not server.is_running, "the server to stop")
        assert not is_serving(port)


def test_under_nohup_it_outlives_its_terminal():
    with Install() as install:
        server = install.serve(["nohup", *BEERMAT, "serve"])
        before = set(server.family())
        close_the_terminal(server)
        wait_for(lambda: set(server.family()) - before, "a fresh worker")
        wait_for(lambda: is_serving(install.ports[0]), "an answer")
        assert server.is_running
