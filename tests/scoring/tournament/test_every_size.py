"""The formats that end in a table, played out at every size, with leavers and corrections."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from scoring.tournament.groups import play_off_seeds, split_groups
from scoring.tournament.knockout import knockout
from scoring.tournament.partners import next_partners
from scoring.tournament.points import Points, Result, SideResult
from scoring.tournament.progress import Played, resolve
from scoring.tournament.progressive import next_progressive
from scoring.tournament.round_robin import round_robin
from scoring.tournament.standings import TableRules, standings
from scoring.tournament.swiss import swiss_round
from scoring.tournament.tables import next_tables

pytestmark = pytest.mark.slow

RULES = TableRules(Points(), ("buchholz", "head_to_head"), "lot")


class Event:
    def __init__(self, size):
        self.everyone, self.here, self.rng = range(size), list(range(size)), Random(size)
        self.results, self.rounds, self.sat_out = [], [], Counter()

    def result(self, number, sides):
        order = self.rng.sample(sides, len(sides))
        return Result(number, tuple(SideResult(side, at) for at, side in enumerate(order, 1)))

    def play(self, tables):
        """Play a round. Then a result is corrected, and someone may leave."""
        sides = [[each if isinstance(each, tuple) else (each,) for each in t] for t in tables]
        seated = list(chain(*chain(*sides)))
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(self.here)
        self.rounds.append(tables)
        self.sat_out.update(set(self.here) - set(seated))
        self.results += [self.result(len(self.rounds), table) for table in sides]
        index = self.rng.randrange(len(self.results))
        wrong = self.results[index]
        self.results[index] = self.result(wrong.round, [side.entrants for side in wrong.sides])
        if len(self.here) > 4 and self.rng.random() < 0.3:
            self.here.remove(self.rng.choice(self.here))

    def play_groups(self, groups):
        draws = [(group, round_robin(len(group), 1)) for group in groups]
        for number in range(max(len(rounds) for _, rounds in draws)):
            pairs = [
                (group[home], group[away])
                for group, rounds in draws
                for home, away in chain(*rounds[number : number + 1])
            ]
            self.play([pair for pair in pairs if set(pair) <= set(self.here)])

    def table(self, entrants):
        return standings(entrants, self.results, RULES, lots={each: each for each in entrants})

    def check_ranking(self, entrants):
        rows = self.table(entrants)
        assert sorted(row.entrant for row in rows) == sorted(entrants)
        assert [row.place for row in rows] == list(range(1, len(entrants) + 1))
        assert [row.points for row in rows] == sorted((2 * row.won for row in rows), reverse=True)


def swiss(event):
    rows = event.table(event.here)
    points = {row.entrant: row.points for row in rows}
    return swiss_round(list(points), points, chain(*event.rounds), event.sat_out).pairs


def tables(event):
    return next_tables(event.here, 5, event.rounds, rounds_planned=len(event.rounds) + 1)


def partners(event):
    return next_partners(event.here, event.rounds)


def progressive(event):
    last = [each for each in event.results if each.round == len(event.rounds)]
    finishes = [[side.entrants[0] for side in result.sides] for result in last]
    return next_progressive(event.here, finishes, event.sat_out, 2, exact=True)


@pytest.mark.parametrize(
    ("draw", "least"), [(swiss, 2), (tables, 2), (partners, 4), (progressive, 2)]
)
def test_a_drive_of_any_size_ranks_everyone(draw, least):
    for size in range(least, 41):
        event = Event(size)
        for _ in range(3):
            event.play(draw(event))
        event.check_ranking(event.everyone)


def test_a_round_robin_of_any_size_ranks_everyone():
    for size in range(2, 41):
        event = Event(size)
        event.play_groups([event.everyone])
        event.check_ranking(event.everyone)


def test_groups_of_any_size_and_their_play_off_rank_everyone():
    for size in range(2, 41):
        event = Event(size)
        groups = split_groups(event.everyone, max(1, size // 5))
        event.play_groups(groups)
        for group in groups:
            event.check_ranking(group)
        seeds = play_off_seeds([[row.entrant for row in event.table(g)[:2]] for g in groups])
        bracket, played, gone = knockout(seeds), {}, set(seeds) - set(event.here)
        while not (progress := resolve(bracket, played, gone)).finished:
            key, state = next(each for each in progress.slots.items() if each[1].status == "ready")
            played[key] = Played(state.entrants, tuple(event.rng.sample(state.entrants, 2)))
        assert set(progress.places) == set(seeds)
