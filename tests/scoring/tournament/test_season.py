from collections import Counter
from itertools import chain, combinations, count, groupby, islice
from random import Random

import pytest

from scoring.problems import Refused
from scoring.tournament.season import draw_season, weeks_needed


def league(*sizes):
    teams = count(101)
    return [list(islice(teams, size)) for size in sizes]


def pubs(divisions, shared, seed=0, each=2):
    """Venues 0, 1, 2... have `each` teams, picked by lot. Other teams have one to themselves."""
    teams = list(chain(*divisions))
    Random(seed).shuffle(teams)
    return {team: i // each if i < shared * each else team for i, team in enumerate(teams)}


def sound_draw(divisions, venue_of, meetings=2, **options):
    """Draw a season, and check what must hold whether or not it has clashes."""
    draw = draw_season(divisions, meetings=meetings, venue_of=venue_of, **options)
    weeks = weeks_needed([len(teams) for teams in divisions], meetings)
    for index, teams in enumerate(divisions):
        matches = [(f.week, f.home, f.away) for f in draw.fixtures if f.division == index]
        assert_mirrored_round_robin(matches, teams, meetings)
    assert all(0 <= fixture.week < weeks for fixture in draw.fixtures)
    engagements = [(f.week, team) for f in draw.fixtures for team in (f.home, f.away)]
    assert len(set(engagements)) == len(engagements)

    def room(venue, week):
        shut = week in options.get("closed", {}).get(venue, ())
        return 0 if shut else options.get("capacity", {}).get(venue, 1)

    booked = Counter((venue_of[f.home], f.week) for f in draw.fixtures if f.home in venue_of)
    assert {(c.venue, c.week): (len(c.fixtures), c.room) for c in draw.clashes} == {
        night: (matches, room(*night))
        for night, matches in booked.items()
        if matches > room(*night)
    }
    return draw


def assert_mirrored_round_robin(matches, teams, meetings):
    pairings = list(combinations(teams, 2))
    half = sorted(matches)[: len(pairings)]
    assert sorted(tuple(sorted(match[1:])) for match in half) == pairings
    period = sorted(matches)[len(pairings) % len(matches)][0] - half[0][0]
    assert sorted(matches) == sorted(
        (week + meeting * period, *((away, home) if meeting % 2 else (home, away)))
        for week, home, away in half
        for meeting in range(meetings)
    )


def runs(draw):
    patterns = {}
    for fixture in sorted(draw.fixtures, key=lambda fixture: fixture.week):
        patterns.setdefault(fixture.home, []).append("home")
        patterns.setdefault(fixture.away, []).append("away")
    return [len(list(run)) for pattern in patterns.values() for _, run in groupby(pattern)]


def breaks(draw):
    return sum(run - 1 for run in runs(draw))


def last_weeks(draw):
    return {fixture.division: fixture.week + 1 for fixture in draw.fixtures}


@pytest.mark.parametrize("seed", range(120))
def test_one_even_size_and_two_to_a_pub_gives_no_clash_and_the_fewest_breaks(seed):
    rng = Random(seed)
    size, how_many = rng.randrange(6, 17, 2), rng.randint(1, 8)
    divisions = league(*[size] * how_many)
    everyone = size * how_many // 2
    shared = everyone if seed % 2 else rng.randint(0, everyone)
    draw = sound_draw(divisions, pubs(divisions, shared, seed), seed=seed)
    assert draw.clashes == ()
    assert breaks(draw) == how_many * (3 * size - 6)
    assert max(runs(draw)) == 2


@pytest.mark.parametrize("meetings", [1, 2, 3, 4])
@pytest.mark.parametrize("sizes", [(2, 2), (4, 4, 4), (3, 4), (5, 5, 6), (2, 5), (3, 6)], ids=str)
def test_two_to_a_pub_never_clash_at_any_sizes(sizes, meetings):
    divisions = league(*sizes)
    assert sound_draw(divisions, pubs(divisions, sum(sizes) // 2), meetings).clashes == ()


@pytest.mark.parametrize("sizes", [(10, 9, 11), (10, 10, 8)], ids=str)
def test_a_mixed_league_with_every_pub_shared_has_no_clash(sizes):
    divisions = league(*sizes)
    assert sound_draw(divisions, pubs(divisions, sum(sizes) // 2)).clashes == ()


def test_without_venues_each_division_has_its_shortest_season_and_fewest_breaks():
    draw = sound_draw(league(10, 9, 11, 6), {})
    assert last_weeks(draw) == {0: 18, 1: 18, 2: 22, 3: 10}
    assert breaks(draw) == 24 + 9 + 11 + 12


def test_only_the_division_that_would_clash_is_spread_over_more_weeks():
    divisions = small, _, _ = league(2, 2, 4)
    draw = sound_draw(divisions, dict.fromkeys(small, 1), closed={1: {1}})
    assert draw.clashes == ()
    assert last_weeks(draw)[0] > 2
    assert last_weeks(draw)[1] == 2


def test_four_teams_fit_a_pub_with_room_for_two_matches():
    divisions = league(8, 8, 8)
    draw = sound_draw(divisions, pubs(divisions, 6, each=4), capacity=dict.fromkeys(range(6), 2))
    assert draw.clashes == ()
    assert breaks(draw) == 3 * 18


def test_three_teams_share_a_pub_when_the_season_has_weeks_enough():
    divisions = league(2, 2, 2, 4)
    assert sound_draw(divisions, {teams[0]: 1 for teams in divisions[:3]}).clashes == ()


def test_three_teams_at_a_pub_with_too_few_weeks_have_each_clash_reported():
    divisions = [teams] = league(6)
    draw = sound_draw(divisions, dict.fromkeys(teams[:3], 1))
    # Fifteen home matches in ten weeks.
    assert [(len(clash.fixtures), clash.room) for clash in draw.clashes] == [(2, 1)] * 5


def test_teams_play_away_while_their_pubs_are_closed():
    divisions = league(10, 10, 10)
    venue_of = pubs(divisions, 8)
    alone = [team for team, venue in venue_of.items() if team == venue]
    closed = {venue: {week, week + 1} for week, venue in enumerate(alone[:6], 6)}
    assert sound_draw(divisions, venue_of, closed=closed).clashes == ()


def test_breaks_are_given_up_for_a_pub_that_is_closed_for_a_month():
    divisions = [teams] = league(6)
    draw = sound_draw(divisions, {teams[0]: 1}, closed={1: range(4)})
    assert draw.clashes == ()
    assert max(runs(draw)) >= 4


def test_a_pub_closed_for_both_legs_has_one_fixture_reported():
    divisions = [teams] = league(4)
    [clash] = sound_draw(divisions, {teams[0]: 1}, closed={1: {0, 3, 99}}).clashes
    assert (clash.room, [fixture.home for fixture in clash.fixtures]) == (0, [teams[0]])


def test_the_seed_decides_the_draw():
    divisions = league(6, 5, 7)
    first, again, other = (sound_draw(divisions, pubs(divisions, 2), seed=s) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("sizes", "weeks"), [([9], 18), ([10, 9], 18), ([10, 11], 22)])
def test_the_largest_division_sets_the_length_of_the_season(sizes, weeks):
    assert weeks_needed(sizes, 2) == weeks


@pytest.mark.parametrize(
    ("divisions", "options", "cause"),
    [
        ([], {}, "at least one division"),
        ([[1, 2], [3]], {}, "Division 2 needs at least 2 teams"),
        ([[1, 2], [2, 3]], {}, "Entrant 2 is in the draw more than once"),
        ([[1, 2]], {"meetings": 0}, "at least once"),
        ([[1, 2]], {"capacity": {1: -1}}, "fewer than 0"),
    ],
)
def test_an_impossible_season_is_refused(divisions, options, cause):
    with pytest.raises(Refused, match=cause):
        draw_season(divisions, **{"meetings": 2, "venue_of": {}} | options)
