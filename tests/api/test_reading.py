import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness.club import Club, Phone, between, codes, matches_of, snapshot
from league import summaries
from league.models import Match
from league.runtime.page_cache import pages
from league.services.play import rulings
from tests.api.callers import Caller
from tests.api.world import HAND, PAIRS, World


def test_a_competition_gives_its_rules_as_settings_and_in_words(club, stranger):
    made = club.drawn(rules={"target": 350}, tie_breaks=["wins"])
    shown = stranger.get(f"competitions/{made.pk}/")
    assert shown["rules"]["target"] == 350
    assert any("350" in line for line in shown["how_we_play"]["house_rules"])
    assert shown["how_we_play"]["tie_breaks"] == ["The most matches won."]
    assert stranger.list(f"competitions/?season={club.season.pk}") == [shown]
    assert stranger.list(f"competitions/?season={club.season.pk + 1}") == []


def test_a_past_table_has_the_places_up_to_its_round(club, stranger):
    division = club.drawn("A B C D", meetings=2)
    for match in matches_of(division):
        club.win(match, (min if match.round.number < 3 else max)(match.names))
    path = f"competitions/{division.pk}/standings/"
    now = {row["name"]: row for row in stranger.get(path)["tables"][0]["rows"]}
    then = stranger.get(path + "?after=4")
    assert [each["number"] for each in then["rounds"]] == [1, 2, 3, 4]
    for row in then["tables"][0]["rows"]:
        assert (row["played"], len(row["form"])) == (4, 4)
        assert row["places"] == now[row["name"]]["places"][:4]
        assert row["movement"] == row["places"][2] - row["place"]
    assert stranger.status(path + "?after=7") == 404


@pytest.mark.parametrize(
    ("format", "view"), [("round_robin", "standings"), ("knockout", "bracket")]
)
def test_a_poll_is_304_until_a_result_comes(club, stranger, format, view):
    match = club.match("A B C D", format=format)
    path = f"competitions/{match.competition_id}/{view}/"
    first = stranger.ask("GET", path, headers={"Accept-Encoding": "gzip"})
    held = {"If-None-Match": first["ETag"]}
    assert stranger.ask("GET", path, headers=held).status_code == 304
    club.win(match, match.names[0])
    assert stranger.ask("GET", path, headers=held).status_code == 200


def test_a_competition_has_standings_or_a_bracket(world, stranger):
    assert stranger.status(f"competitions/{world.cup.pk}/standings/") == 404
    assert stranger.status(f"competitions/{world.division.pk}/bracket/") == 404
    final = stranger.get(f"competitions/{world.cup.pk}/bracket/")["slots"][-1]
    assert [seat["name"] for seat in final["seats"]] == ["Winner of match 1", "Winner of match 2"]


def test_matches_are_filtered(club, world, stranger):
    ids, last = world.ids(), world.matches[-1]
    rulings.rearrange(club.actor, last, last.starts_at, world.venue, anyway=True)
    division = f"matches/?competition={world.division.pk}"
    theirs = [each.pk for each in world.matches if "A" in each.names]
    assert stranger.list(f"{division}&team={ids['teams'][0]}", "id") == theirs
    assert stranger.list(f"{division}&round=1", "id") == [each.pk for each in world.matches[:2]]
    assert stranger.list(f"{division}&status=scheduled", "id") == [last.pk]
    assert stranger.list(f"matches/?venue={world.venue.pk}", "id") == [last.pk]
    played = stranger.list(f"{division}&player={ids['players'][0]}", "id")
    assert played == [pk for pk in theirs if pk != last.pk]
    assert stranger.get(f"matches/?season={club.season.pk}")["count"] == Match.objects.count()


def test_a_match_in_play_shows_its_score_hand_by_hand(club, stranger):
    match = club.match(PAIRS[:2])
    Phone(match).play({"bids": [4, 7], "tricks": [6, 7]}, HAND)
    [listed] = stranger.list("matches/?status=playing")
    assert listed["games"][0]["totals"] == [173, 133]
    assert [side["figure"] for side in listed["sides"]] == ["173", "133"]
    shown = stranger.get(f"matches/{match.pk}/")
    hands = shown["sheets"][0]["hands"]
    assert [each["scored"]["totals"] for each in hands] == [[42, 70], [173, 133]]
    assert hands[1]["hand"] == HAND
    assert [seat["side"] for seat in sorted(shown["seats"], key=lambda s: s["side"])] == [
        0,
        0,
        1,
        1,
    ]


def test_profiles_and_leaders_say_what_their_figures_rest_on(club, stranger):
    division = club.drawn(PAIRS[:2], rules={"target": 100})
    match = between(division, "A", "B")
    Phone(match).play(HAND)
    team = match.sides.all()[0].entrants[0].team
    profile = stranger.get(f"teams/{team.pk}/profile/")
    figures = {each["key"]: each for each in profile["figures"]}
    assert (figures["nils_made"]["value"], figures["nils_made"]["rests_on"]) == (1, 1)
    assert [(each["name"], each["won"]) for each in profile["head_to_head"]] == [
        (match.names[1], 1)
    ]
    one, other = profile["players"]
    theirs = stranger.get(f"players/{one['id']}/profile/")
    assert theirs["partners"] == [{"player": other, "games": 1, "games_won": 1}]
    assert [each["id"] for each in theirs["teams"]] == [team.pk]
    [spades] = stranger.get(f"seasons/{club.season.pk}/leaders/")["games"]
    assert [each["player"] for each in spades["boards"][0]["leaders"]] == [one, other]


def test_following_next_gives_every_row_once(world, stranger):
    seen, path = [], "matches/?page_size=4"
    while path:
        page = stranger.get(path.removeprefix("http://testserver"))
        assert len(page["results"]) <= 4
        seen += [each["id"] for each in page["results"]]
        path = page["next"]
    assert seen == stranger.list("matches/", "id")
    assert len(set(seen)) == page["count"] == Match.objects.count()


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("page_size=201", ("page_size", "max_value")),
        ("page=last", ("page", "invalid")),
        ("team=" + "9" * 30, ("team", "max_value")),
        ("status=%00", ("status", "invalid_choice")),
        ("taem=1", ("", "unknown_key")),
    ],
)
def test_a_bad_query_is_refused_by_name(stranger, query, problem):
    assert stranger.refused("GET", f"matches/?{query}") == [problem]


def test_a_page_past_the_end_is_not_found(stranger):
    assert codes(stranger.ask("GET", "matches/?page=2")) == ["not_found"]


def test_no_query_count_grows_with_the_league(world):
    larger = World(Club("Larger"), PAIRS + [f"{t}: {t}1, {t}2" for t in "EFG"])

    def counts(of):
        caller, found = Caller(of.club), []
        pages.clear()
        for each in of.club.league.competitions.all():
            snapshot(each)
        for each in of.club.league.competitions.exclude(division=None):
            summaries.forecast_of(each)
        summaries.of_league(of.club.league)
        for _, path in of.routes("GET"):
            with CaptureQueriesContext(connection) as queries:
                caller.status(path)
            found.append((path, len(queries)))
        return found

    for (path, small), (_, large) in zip(counts(world), counts(larger), strict=True):
        assert large <= small, path
    larger.club.drawn(format="swiss")
    for (path, small), (_, large) in zip(counts(world), counts(larger), strict=True):
        assert large <= small or "bulletin" in path, path  # It has a part for each competition.
