"""Opens an install as `serve` would, verifies it, and prints what its people would find."""

import json
import sys
from pathlib import Path

import django


def look(keys):
    """`keys` are the links, password, sign-in and token that people were given."""
    from django.test import Client

    from league import snapshots
    from league.models import Competition, Entry, MatchEvent, User

    def status(path, **headers):
        return Client(headers={"Host": "localhost", **headers}).get(path, follow=False).status_code

    def standing(competition):
        data = snapshots.latest(competition).data
        if competition.has_bracket:
            return sorted([each["name"], each["place"]] for each in data["places"])
        rows = data["tables"][0]["rows"]
        return [[row["name"], row["place"], row["played"], row["points"]] for row in rows]

    return {
        "tables": {each.name: standing(each) for each in Competition.objects.listed()},
        "history": [
            [rows.count(), rows.last().pk, rows.last().created_at.isoformat()]
            for rows in (Entry.objects.all(), MatchEvent.objects.all())
        ],
        "links": [status(keys["card"], Authorization=f"Link {each}") for each in keys["links"]],
        "token": status(keys["link_page"], Authorization=f"Bearer {keys['token']}"),
        "signed_in": status("/console/account/", Cookie=f"sessionid={keys['session']}"),
        "password": User.objects.get(email=keys["email"]).check_password(keys["password"]),
    }


def check_it_can_go_on():
    """New rows get new ids, and history is still append-only."""
    from django.db import IntegrityError, transaction

    from league.models import Entry, League, LogLine

    with transaction.atomic():
        last = LogLine.objects.latest("pk")
        assert LogLine.objects.create(league=League.objects.first(), text="More").pk > last.pk
        transaction.set_rollback(True)
    try:
        Entry.objects.update(phone="rewritten")
    except IntegrityError:
        return
    raise AssertionError("History could be rewritten.")


if __name__ == "__main__":
    django.setup()
    from django.core.management import call_command

    from league.backups.automatic import migrate_with_a_backup

    migrate_with_a_backup()
    call_command("verify", stdout=sys.stderr)
    check_it_can_go_on()
    print(json.dumps(look(json.loads(Path(sys.argv[1]).read_text())["keys"])))
