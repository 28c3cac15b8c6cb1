"""A small league with something of every kind in it, for the tests that walk every page."""

from datetime import time, timedelta
from decimal import Decimal

from django.db import connection
from django.utils import timezone

from harness.club import Phone, matches_of
from league.services import draws
from league.services.draws import round_robin
from league.services.people import entrants, rosters
from league.services.play import rulings
from league.services.play.clock import set_clock
from league.services.seasons import competitions, seasons
from league.spreadsheets.roster import PlayerRow, Roster, TeamRow, VenueRow

NIL_HAND = {"bids": [["nil", 4], [5, 3]], "tricks": [[0, 5], 8]}
PLAIN_HAND = {"bids": [6, 6], "tricks": [7, 6]}


def live_in(club, name=str, teams=4):
    """`name` dresses every name that a user could have typed."""
    numbers = range(1, teams + 1)
    roster = Roster(
        tuple(TeamRow(name(f"Team {n}"), name("Premier"), name(f"Pub {n}"), n) for n in numbers),
        tuple(
            PlayerRow(
                name(f"{first} Of{n}"), name(f"Team {n}"), "secret@example.test", "0123 456", n
            )
            for n in numbers
            for first in ("Ann", "Bob")
        ),
        tuple(VenueRow(name(f"Pub {n}"), name("High Street"), None, n) for n in numbers),
        (),
    )
    rosters.import_roster(club.actor, club.season, roster, game="spades")
    division = club.season.competitions.get()
    competitions.configure(club.actor, division, rules={"target": 200}, promoted=1, relegated=1)
    first_night = timezone.localdate() - timedelta(weeks=2)
    round_robin.draw_divisions(
        club.actor, club.season, meetings=2, first_night=first_night, start_time=time(20), seed=1
    )
    seasons.publish_divisions(club.actor, club.season)
    *played, disputed = matches_of(division, round__number__lte=2)
    for match in [*played, disputed]:
        Phone(match).play(NIL_HAND, PLAIN_HAND)
    Phone(disputed).verdict(1, agrees=False, note=name("Wrong"))
    tonight = matches_of(division, round__number=3)
    Phone(tonight[0]).play(PLAIN_HAND)
    rulings.walkover(club.actor, tonight[1], 0, name("Snow"))
    entrants.adjust_points(club.actor, division.entrants.first(), Decimal(-1), name("Late card"))

    cup = club.competition("", format="double_elimination", name=name("Cup"))
    entrants.enter(club.actor, cup, list(club.league.teams.all()))
    draws.draw(club.actor, cup)
    competitions.set_published(club.actor, cup, True)
    for match in matches_of(cup):
        club.win(match, match.names[0])

    night = club.competition(
        "", "spoil_five", "tables", name=name("Night"), seats=4, rules={"deals": 2}
    )
    entrants.enter(club.actor, night, list(club.league.players.all()))
    for number in (1, 2):
        draws.draw_next_round(club.actor, night, number)
        for match in matches_of(night, round__number=number):
            Phone(match).play({"result": "spoiled"}, {"result": "jinx_made", "side": number})
    draws.draw_next_round(club.actor, night, 3)
    set_clock(club.actor, night, 30)
    if connection.vendor == "postgresql":
        # Its statistics can't see a test's uncommitted rows, and it plans badly for empty tables.
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    return division, cup, night
