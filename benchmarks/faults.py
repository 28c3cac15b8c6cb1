"""Kill each part in turn while phones score. Run with: python -m benchmarks.faults

Exits non-zero if an acknowledged hand is lost or doubled, if a mail is lost, if the standings don't
come right by themselves, if one part's fault stops another, or if a hand takes a second without
the broker.
"""

import sys
from argparse import ArgumentParser

from harness.faults import FaultRun, faults_of
from harness.install import Install, embedded, full
from harness.mail_server import MailServer
from harness.room import Room
from harness.secretary import Secretary

SLOWEST_ALLOWED = 1.0
ROUNDS_TO_A_LEAGUE = 20  # In more, its tables would run out of matches.
SET_UPS = {"embedded": embedded, "full": full}


def report(name: str, install: Install, mail: MailServer, rounds: int) -> list[str]:
    room = Room(install, divisions=max(5, rounds // 2), tables_each=2, games=95)
    secretary = Secretary(install, mail)
    outcome = FaultRun(room, faults_of(install) * rounds, secretary).run()
    ledger = room.ledger
    print(f"{name}: {', '.join(f'{fault} ×{n}' for fault, n in outcome.faults.items())}")
    print(f"  {len(ledger.hands)} hands acknowledged, {ledger.wins.total()} games finished")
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
    parser.add_argument("--rounds", type=int, default=10, help="each is five kills and a freeze")
    parser.add_argument("--only", choices=SET_UPS, help="full is PostgreSQL and Redis")
    options, failures = parser.parse_args(), []
    for name, set_up in SET_UPS.items():
        for left in (
            range(options.rounds, 0, -ROUNDS_TO_A_LEAGUE) if options.only in (name, None) else ()
        ):
            with MailServer() as mail, set_up(EMAIL_URL=mail.url) as install:
                failures += report(name, install, mail, min(left, ROUNDS_TO_A_LEAGUE))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
