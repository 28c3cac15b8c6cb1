import os
import socket
import subprocess
import sys
from typing import Any, NoReturn

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from league import demo
from league.dispatch import background
from league.models import OneTimeLink
from league.services import accounts
from scoring.problems import Refused


class Command(BaseCommand):
    help = "Create or migrate the database, and serve Beermat."
    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # league.cli looks for --demo and --data-dir by their full names.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="fill an empty database to try it")
        parser.add_argument("--lan", action="store_true", help="let phones in the room reach it")
        parser.add_argument("--port", type=int, default=8000, metavar="N")
        parser.add_argument("--data-dir", metavar="DIR", help="where the database is kept")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="web processes")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = "0.0.0.0" if options["lan"] else "127.0.0.1", options["port"]
        if options["workers"] < 1:
            raise CommandError("There must be at least one worker.")
        _check_port(host, port)
        str(settings.SECRET_KEY)  # Made once, before the workers could race to.
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)

        environment = {**os.environ, "BEERMAT_DEBUG": "false"}
        site = settings.SITE_URL or f"http://127.0.0.1:{port}"
        if options["lan"] and not settings.SITE_URL:
            site = f"http://{_address_in_the_room()}:{port}"
            environment |= {"BEERMAT_URL": site, "BEERMAT_HOSTS": "*"}
            self.stdout.write("Phones on this network can scan this:")
            segno.make(site).terminal(out=sys.stdout, compact=True)
        self.stdout.write(f"Beermat is at {site}/ and keeps its files in {settings.DATA_DIR}")
        if options["demo"]:
            self._announce_demo(site)
        elif not accounts.is_claimed():
            link = accounts.issue(OneTimeLink.Purpose.CLAIM)
            self.stdout.write(f"Claim this install (the link works once): {site}{link}")
        _become_the_server(host, port, options["workers"], environment)

    def _announce_demo(self, site: str) -> None:
        try:
            tour = demo.open_demo()
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"Standings: {site}{tour.standings}")
        self.stdout.write(f"Score a game: {site}{tour.pad}")
        self.stdout.write(f"Organiser: {site}{tour.sign_in}")


def _check_port(host: str, port: int) -> None:
    """Granian would share a port with another server in silence."""
    if not 1 <= port <= 65535:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(
            f"Can't use port {port}: {reason}. Choose another with --port."
        ) from None


def _address_in_the_room() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # This only picks a route; nothing is sent.
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def _become_the_server(host: str, port: int, workers: int, environment: dict[str, str]) -> NoReturn:
    """A fresh process reads the settings anew, and sheds the memory that the set-up took."""
    background.finish()
    connections.close_all()
    sys.stdout.flush()
    command = [
        *(sys.executable, "-m", "granian", "--interface", "wsgi", "--no-ws"),
        *("--host", host, "--port", str(port), "--workers", str(workers)),
        *("--blocking-threads", "4", "--backpressure", "4096", "--backlog", "4096"),
        *("--respawn-failed-workers", "--workers-kill-timeout", "5", "--log-level", "error"),
        *("--working-dir", str(settings.PACKAGE_DIR.parent), "league.wsgi:application"),
    ]
    if os.name == "nt":
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)
