from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from league.backups import keys
from league.backups.taking import take
from league.management.data import DataCommand


class Command(DataCommand):
    help = "Write everything to one file, even while Beermat is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as beermat.zip")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            take(path, overwrite=options["overwrite"])
        except OSError as error:
            raise CommandError(f"Can't write {path}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {path}. It holds private links, so keep it private.")
        if not keys.is_at_hand():
            self.stdout.write(
                f"There is no secret key at {keys.key_file()} or in BEERMAT_SECRET_KEY, so "
                "sign-ins won't move with this backup."
            )
