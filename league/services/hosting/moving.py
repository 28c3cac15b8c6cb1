"""A league arrives from its file, or comes back from a backup."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import IntegrityError

from league.backups import archive, automatic
from league.backups.one_league import adding
from league.backups.one_league.staging import staged
from league.backups.rows import Row
from league.db.timeouts import no_statement_timeout
from league.models import League, Organiser, User
from league.models.hosting import LIMITS
from league.services.actors import Actor, log
from league.services.locking import one_write, revise_all
from league.services.progress import Progress, unwatched
from league.services.seasons.leagues import free_slug
from scoring.problems import Refused

LEAGUES = League._meta.db_table


def import_league(host: Actor, path: Path, owner: User, progress: Progress = unwatched) -> League:
    """`owner` may be unsaved. What only a host decides is not taken from the file."""
    with (
        staged(path, "", partial(progress, "Checking every match", None)) as league_file,
        no_statement_timeout(),
        one_write(),
    ):
        (given,) = league_file.rows(LEAGUES)
        is_free = given["slug"] and not League.objects.filter(slug=given["slug"]).exists()
        hosts_own = {name: getattr(League(), name) for name in [*LIMITS, "state", "is_demo"]}
        league = adding.add_as_new(
            league_file,
            slug=given["slug"] if is_free else free_slug(given["slug"]),
            listed_as=given["name"] if owner.is_administrator else "",
            **hosts_own,
        )
        if owner.pk is None:
            owner.save()
        Organiser.objects.create(league=league, user=owner, is_owner=True)
        log(host, league, f"Brought the league in from its file, with {owner} as its owner.")
        revise_all(league.competitions.all())
    return league


def import_upload(host: Actor, content: bytes, owner: User, progress: Progress) -> None:
    with TemporaryDirectory(prefix=".staging-", dir=settings.DATA_DIR) as folder:
        (path := Path(folder) / "upload.zip").write_bytes(content)
        try:
            import_league(host, path, owner, progress)
        except Refused as refusal:
            why = str(refusal).replace(str(path), "That file")
            raise Refused.because(why, code=refusal.problems[0].code) from None


def restore_league(host: Actor, path: Path, slug: str, progress: Progress = unwatched) -> League:
    if slug not in (held := leagues_in(path)):
        message = f"{path} has no league {slug}. It has: {', '.join(held) or 'none'}."
        raise Refused.because(message, code="no_such_league")
    taken = Refused.because(
        f"{held[slug]['name']} is still here, so nothing was restored. Delete it first.",
        code="in_use",
    )
    if (here := League.objects.filter(slug=slug).first()) and here.pk == held[slug]["id"]:
        raise taken
    try:
        with (
            staged(path, slug, partial(progress, "Reading the backup", None)) as backup,
            no_statement_timeout(),
            one_write(),
        ):
            league = adding.put_back(backup, free_slug(slug) if here else slug)
            log(host, league, f"Brought the league back from the backup {path.name}.")
            if not league.owners:
                log(host, league, "None of its owners has an account here. Its host must name one.")
            revise_all(league.competitions.all())
    except IntegrityError:  # Its links or its matches are in use.
        raise taken from None
    return league


def leagues_in(path: Path) -> dict[str, Row]:
    """By slug."""
    with archive.opened(path) as backup:
        try:
            return {row["slug"]: row for row in backup.rows(LEAGUES)}
        except archive.DAMAGE:
            raise Refused.because(f"{path} is damaged.", code="damaged") from None


def deleted_leagues() -> dict[str, tuple[str, Path]]:
    """By slug, the name of each that is only in this machine's backups, and the newest with it."""
    found: dict[str, tuple[str, Path]] = {}
    here = dict(League.objects.values_list("pk", "slug"))
    for path in sorted(automatic.folder().glob("*.zip"), key=lambda each: each.stat().st_mtime):
        with suppress(OSError, Refused):
            for slug, row in leagues_in(path).items():
                # One that came back while its slug was taken has had a number added.
                if not here.get(row["id"], "").startswith(slug[:50]):
                    found[slug] = row["name"], path
    return found
