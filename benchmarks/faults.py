"""Kill each part in turn while phones score. Run with: python -m benchmarks.faults

Exits non-zero if an acknowledged hand is lost or doubled, if a mail is lost, if the standings don't
come right by themselves, if one part's fault stops another, or if a hand takes a second without
the broker.
"""

import sys
from argparse import ArgumentParser
from itertools import cycle, islice

from harness.faults import FaultRun, faults_of
from harness.install import Install, embedded, full
from harness.mail_server import MailServer
from harness.room import Room
from harness.secretary import Secretary

SLOWEST_ALLOWED = 1.0
FAULTS_TO_AN_INSTALL = 100  # In more, its tables would run out of matches.
SET_UPS = {"embedded": embedded, "full": full}


def report(name: str, install: Install, mail: MailServer, faults: int) -> list[str]:
    room = Room(install, divisions=10, tables_each=1, games=190)
    secretary = Secretary(room, mail)
    outcome = FaultRun(room, list(islice(cycle(faults_of(install)), faults)), secretary).run()
    ledger = room.ledger
    print(f"{name}: {', '.join(f'{fault} ×{n}' for fault, n in outcome.faults.items())}")
    print(f"  {len(ledger.hands)} hands and {secretary.cards} cards acknowledged")
    print(f"  {secretary.imports} imports, of which {secretary.imports_cut_off} were cut off")
    print(
        f"  sent again: {ledger.answers[None]} unanswered, {ledger.answers[503]} not saved yet; "
        f"{ledger.answers[200]} turned out to be already counted"
    )
    print(f"  standings checked {outcome.standings_after:.1f} s after the last hand")
    lost, doubled = secretary.lost_and_doubled()
    print(f"  {len(secretary.promised)} mails promised: {lost} lost, {doubled} sent twice")
    if lost:
        outcome.failures.append("A mail was lost")
    if outcome.without_broker:
        slowest, count = max(outcome.without_broker), len(outcome.without_broker)
        print(f"  slowest of {count} hands with the broker down or hung: {slowest * 1000:.0f} ms")
        if slowest >= SLOWEST_ALLOWED:
            outcome.failures.append("A hand took over a second without the broker")
    for line in outcome.failures or ["nothing lost, no hand doubled, standings right"]:
        print(f"  {line}", flush=True)
    return outcome.failures


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=50, help="on each set-up")
    parser.add_argument("--only", choices=SET_UPS, help="full is PostgreSQL and Redis")
    options, failures = parser.parse_args(), []
    for name, set_up in SET_UPS.items():
        wanted = options.faults if options.only in (name, None) else 0
        for left in range(wanted, 0, -FAULTS_TO_AN_INSTALL):
            with MailServer() as mail, set_up(EMAIL_URL=mail.url) as install:
                failures += report(name, install, mail, min(left, FAULTS_TO_AN_INSTALL))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
