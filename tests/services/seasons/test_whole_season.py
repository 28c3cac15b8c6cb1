"""Three divisions, eighteen weeks, and everything that goes wrong.

The test keeps a ledger of its own, and works the final tables out from it.
"""

from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from django.utils import timezone

from harness.club import SHORT, entrant, matches_of, refused, table
from league.models import Match, Player, Registration, Status
from league.queries.venues import clashes, spare_nights
from league.services.draws import round_robin
from league.services.people import entrants, lineups, rosters
from league.services.people.merging import merge_players
from league.services.people.teams_and_players import transfer_player
from league.services.people.withdrawals import withdraw
from league.services.play import key_in, rulings
from league.services.seasons import seasons
from league.spreadsheets.roster import read_roster
from scoring.chain import Record
from scoring.tournament.points import SCHEMES

pytestmark = pytest.mark.slow

FIRST_NIGHT, CHRISTMAS = date(2026, 10, 6), [date(2026, 12, 22), date(2026, 12, 29)]
# Each division's teams, tables, games at a table, scheme, and that scheme as the rule sheet has it.
DIVISIONS = {
    "A": (10, 3, 3, "win_and_half_per_game", lambda won, games: 2 * won + Fraction(games, 2)),
    "B": (10, 1, 1, "three_for_a_win", lambda won, games: 3 * won),
    "C": (9, 1, 1, "two_for_a_win", lambda won, games: 2 * won),
}
# After which week each leaves, and how.
LEAVERS = {3: ("C8", "void_all"), 12: ("B9", "void_half"), 15: ("A9", "walkovers")}
WALKOVER = {"A": (6, 0), "B": (1, 0), "C": (1, 0)}
DOCKED = {"A2": Fraction(3, 2), "C1": Fraction(2)}


class Season:
    def __init__(self, club):
        self.club, self.actor, self.rng = club, club.actor, Random(5)
        self.ledger = {}  # (home, away): (week, each side's games, each side's score)
        self.gone = set()
        rows = ["Team,Division,Pub,Players"]
        teams = [f"{letter}{n}" for n in range(10) for letter in "ABC" if n < DIVISIONS[letter][0]]
        for index, team in enumerate(teams):
            players = "; ".join(f"{name} {team}" for name in ("Ann", "Bob", "Con"))
            rows.append(f"{team},Division {team[0]},Pub {index // 2},{players}")
        self.divisions = {
            letter: club.competition(
                "",
                name=f"Division {letter}",
                rules=SHORT,
                tables=tables,
                games=games,
                points=SCHEMES[scheme].points.as_json(),
                tie_breaks=["games_won", "score_difference"],
                walkover_games_for=WALKOVER[letter][0],
                promoted=2,
                relegated=2,
            )
            for letter, (_, tables, games, scheme, _) in DIVISIONS.items()
        }
        rosters.import_roster(self.actor, club.season, read_roster("\n".join(rows)))
        calendar = {"first_night": FIRST_NIGHT, "start_time": time(20, 30), "dates_off": CHRISTMAS}
        round_robin.draw_divisions(self.actor, club.season, meetings=2, seed=1, **calendar)
        seasons.publish_divisions(self.actor, club.season)

    def play(self, match, *, without_table=None):
        _, tables, games_each, _, _ = DIVISIONS[match.names[0][0]]
        card, games, scores = {}, [0, 0], [0, 0]
        for at in set(range(1, tables + 1)) - {without_table}:
            for number in range(1, games_each + 1):
                winner, totals = self.rng.randrange(2), [self.rng.randrange(-99, 100)] * 2
                totals[winner] = self.rng.randrange(100, 200)
                card[at, number] = Record(report={"totals": totals})
                games[winner] += 1
                scores = [a + b for a, b in zip(scores, totals, strict=True)]
        key_in.enter_games(self.actor, match, card)
        self.book(match, games, scores)
        return games

    def book(self, match, games, scores=(0, 0)):
        self.ledger[tuple(match.names)] = match.round.number, games, scores

    def walkover(self, match):
        rulings.walkover(self.actor, match, 1)
        self.book(match, WALKOVER[match.names[0][0]][::-1])

    def double_walkover(self, match):
        rulings.walkover(self.actor, match, None)
        self.book(match, (0, 0))

    def concede(self, match):
        rulings.concede_table(self.actor, match, 2, 0)
        self.play(match, without_table=2)[1] += 3

    def void(self, match):
        self.play(match)
        rulings.void(self.actor, match)
        del self.ledger[tuple(match.names)]

    def replay(self, match):
        self.play(match)
        self.play(rulings.replay(self.actor, match))

    def rearrange(self, match):
        rulings.postpone(self.actor, match, "Snow")
        with refused("clash"):
            rulings.rearrange(self.actor, match, match.starts_at + timedelta(weeks=1), match.venue)
        spare = spare_nights(match, FIRST_NIGHT)[0]
        starts_at = datetime.combine(spare, time(20), self.club.league.zone)
        rulings.rearrange(self.actor, match, starts_at, match.venue)
        assert clashes(self.club.season) == []
        self.play(match)

    def transfer_and_merge(self, match):
        """Ann plays under a misspelt name, which is merged, and then she moves to B0."""
        team, season = match.names[0], self.club.season
        ann, bob = (Player.objects.get(name=f"{name} {team}") for name in ("Ann", "Bob"))
        lineups.name_players(self.actor, match, 0, {1: ["Anne Misspelt", bob]})
        self.play(match)
        merge_players(self.actor, ann, Player.objects.get(name="Anne Misspelt"))
        transfer_player(self.actor, ann.registrations.get(), season.league.teams.get(name="B0"))
        assert (str(ann.seats.get().side), str(ann.registrations.get().team)) == (team, "B0")

    def leave(self, team, policy, week):
        division = self.divisions[team[0]]
        withdraw(self.actor, entrant(division, team), policy)
        self.gone.add(team)
        void_from = {"void_all": 1, "void_half": 10, "walkovers": 19}[policy]
        for match in matches_of(division, members__entrant__team__name=team):
            if match.round.number >= void_from:
                self.ledger.pop(tuple(match.names), None)
            elif match.round.number > week:
                self.book(match, WALKOVER[team[0]][:: -1 if match.names[0] == team else 1])

    def expected(self, letter):
        size, _, _, _, points_for = DIVISIONS[letter]
        rows = {f"{letter}{n}": Counter() for n in range(size) if f"{letter}{n}" != "C8"}
        for names, (_, games, scores) in self.ledger.items():
            for us, them in ((0, 1), (1, 0)) if names[0] in rows else ():
                won = games[us] > games[them]
                rows[names[us]].update(
                    points=points_for(won, games[us]),
                    games=games[us],
                    scored=scores[us],
                    conceded=scores[them],
                    played=1,
                    won=won,
                )
        for name in DOCKED.keys() & rows.keys():
            rows[name]["points"] -= DOCKED[name]
        ranked = sorted(
            rows.items(),
            key=lambda row: (
                row[1]["points"],
                row[1]["games"],
                row[1]["scored"] - row[1]["conceded"],
            ),
            reverse=True,
        )
        figures = ("played", "won", "games", "scored", "conceded")
        return [
            (name, place, str(row["points"]), *(row[each] for each in figures))
            for place, (name, row) in enumerate(ranked, 1)
        ]


def check_fixtures(season):
    matches = list(Match.objects.with_sides())
    assert len({tuple(match.names) for match in matches}) == len(matches) == 90 + 90 + 72
    assert len({(match.venue_id, match.starts_at) for match in matches}) == len(matches)
    starts = {timezone.localtime(match.starts_at, season.club.league.zone) for match in matches}
    tuesdays = {FIRST_NIGHT + timedelta(weeks=week) for week in range(20)}
    assert {each.date() for each in starts} == tuesdays - set(CHRISTMAS)
    assert {each.time() for each in starts} == {time(20, 30)}


def test_a_troubled_season_ends_with_the_right_tables_and_starts_the_next(club):
    season = Season(club)
    check_fixtures(season)
    mishaps = {
        (1, "A"): season.walkover,
        (2, "A"): season.concede,
        (4, "A"): season.replay,
        (4, "C"): season.walkover,
        (5, "B"): season.rearrange,
        (6, "B"): season.double_walkover,
        (7, "C"): season.void,
        (8, "A"): season.transfer_and_merge,
    }
    for week in range(1, 19):
        for letter, division in season.divisions.items():
            for match in matches_of(division, round__number=week):
                if season.gone.isdisjoint(match.names):
                    mishaps.pop((week, letter), season.play)(match)
        if week in LEAVERS:
            season.leave(*LEAVERS[week], week)
    for name, points in DOCKED.items():
        docked = entrant(season.divisions[name[0]], name)
        entrants.adjust_points(club.actor, docked, Decimal(-float(points)), "Late card")
    assert not mishaps
    assert not Match.objects.exclude(status__in=[Status.CONFIRMED, Status.VOID]).exists()

    columns = ("place", "points", "played", "won", "games_for", "score_for", "score_against")
    for letter, division in season.divisions.items():
        assert table(division, *columns) == season.expected(letter)

    a, b, c = ([row[0] for row in season.expected(letter)] for letter in "ABC")
    following = seasons.start_next(club.actor, club.season, "2027")
    assert [{str(e) for e in each.entrants.all()} for each in following.competitions.all()] == [
        {*names} - season.gone
        for names in (a[:-2] + b[:2], a[-2:] + b[2:-2] + c[:2], b[-2:] + c[2:])
    ]
    assert not following.competitions.filter(is_published=True).exists()
    assert Registration.objects.filter(season=following).count() == 29 * 3
    assert table(season.divisions["A"], *columns) == season.expected("A")
