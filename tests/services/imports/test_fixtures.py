from datetime import date, timedelta

import pytest
from django.utils import timezone

from harness.club import (
    Club,
    between,
    entrant,
    every_row,
    fresh,
    matches_of,
    refused,
    snapshot,
    table,
)
from league.models import Match, Team, Venue
from league.queries.attention import concerns
from league.queries.listings import listings
from league.services.draws import round_robin
from league.services.imports import Choices, import_lists, locale_of
from league.services.people.replacements import replace_entrant
from league.services.people.teams_and_players import save_team
from league.services.play import rulings
from league.services.play.listed_results import set_listed_result
from league.services.progress import unwatched
from league.services.seasons import exports, seasons
from league.services.verifying import verify
from league.spreadsheets.layouts import fixtures_in, layouts_of, read_lists, worksheets_in
from scoring.tournament.match_score import MatchScore
from scoring.tournament.points import SCHEMES
from tests.spreadsheets.samples import saved, workbook

LIST = """Date,Home,Away,Score,Status
06/10/2020,Crown,Bell,5-4,
06/10/2020,Swan,Anchor,2-7,
13/10/2020,Bell,Swan,6-0,Walkover
13/10/2020,Anchor,Crown,P-P,
20/10/2020,Crown,Swan,5-4,
20/10/2020,Bell,Anchor,,"""
TABLE = [("Crown", 2, 10, "4"), ("Bell", 2, 10, "2"), ("Anchor", 1, 7, "2"), ("Swan", 3, 6, "0")]


def bring(club, source, season=None, **choices):
    sheets, is_pasted = worksheets_in(source), isinstance(source, str)
    layouts = layouts_of(sheets, "teams", is_pasted=is_pasted)
    lists = read_lists(sheets, layouts, "teams", locale_of(club.league), is_pasted=is_pasted)
    choices = Choices(**{"game": "spades", "publish": True, **choices})
    return import_lists(club.actor, season or club.season, lists, choices)


def league_table(club, name="League"):
    return table(club.season.competitions.get(name=name), "played", "games_for", "points")


def counts(report):
    return {kind: len(each) for kind, each in report.changes.items()}


def test_a_list_makes_its_teams_rounds_card_and_table(club):
    report = bring(club, LIST)
    division = club.season.competitions.get()
    assert league_table(club) == TABLE
    assert (division.card.describe(), division.walkover_games_for) == ("9 games", 6)
    assert [(each.name, each.date.day) for each in division.rounds.all()] == [
        ("Week 1", 6),
        ("Week 2", 13),
        ("Week 3", 20),
    ]
    assert between(division, "Anchor", "Crown").status == "postponed"
    assert counts(report) == {
        "New competitions": 1,
        "New teams": 4,
        "Entered in League": 4,
        "New matches": 6,
        "Results": 4,
        "Postponed": 1,
    }
    assert list(verify()) == []


def test_a_preview_shows_the_same_table_and_stores_nothing(club):
    before = every_row()
    (shown,) = bring(club, LIST, dry_run=True).tables
    assert [(name, r.played, r.games_for, str(r.points)) for name, r in shown.rows] == TABLE
    assert every_row() == before


def test_importing_again_adds_only_what_is_new(club):
    bring(club, LIST)
    assert counts(bring(club, LIST)) == {}
    more = LIST.replace("Anchor,,", "Anchor,9-0,") + "\n27/10/2020,Bell,Crown,,"
    assert counts(bring(club, more)) == {"New matches": 1, "Results": 1}
    assert Match.objects.count() == 7
    assert list(verify()) == []


def test_it_asks_before_changing_a_result(club):
    bring(club, LIST)
    changed, before = LIST.replace("Bell,5-4", "Bell,4-5"), every_row()
    with refused("other_result", "row 2"):
        bring(club, changed)
    assert every_row() == before
    bring(club, changed, overwrite=False)
    assert league_table(club) == TABLE
    (shown,) = bring(club, changed, overwrite=True, dry_run=True).tables
    bring(club, changed, overwrite=True)
    assert league_table(club)[0] == ("Bell", 2, 11, "4")
    assert [name for name, _ in shown.rows] == [each[0] for each in league_table(club)]


def test_an_old_list_undoes_nothing_that_has_happened_since(club):
    bring(club, LIST)
    division, later = club.season.competitions.get(), timezone.now() + timedelta(days=9)
    moved = [between(division, "Anchor", name) for name in ("Crown", "Bell")]
    for match in moved:
        rulings.rearrange(club.actor, match, later, None, anyway=True)
    assert len(bring(club, LIST).other_dates) == 1
    assert {(fresh(each).status, fresh(each).starts_at) for each in moved} == {("scheduled", later)}


def test_one_bad_score_names_its_row_and_changes_nothing(club):
    bring(club, LIST)
    before = every_row()
    with refused("off_the_card", "row 3"):
        bring(club, "Home,Away,Score\nNew,Crown,5-4\nBell,Anchor,5-5")
    assert every_row() == before


def test_results_in_a_second_file_find_their_fixtures_and_set_the_card(club):
    bring(club, "Week,Date,Home,Away\n1,06/10/2020,Crown,Bell\n2,13/10/2020,Bell,Crown")
    bring(club, "The Bell 5-4 Crown")
    division = club.season.competitions.get()
    assert [(m.round.number, m.starts_at.day, m.counts) for m in matches_of(division)] == [
        (1, 6, False),
        (2, 13, True),
    ]
    assert division.games == 9


def test_a_drawn_division_keeps_its_card_and_its_games(club):
    division = club.drawn("A B C", games=1)
    played = matches_of(division)[0]
    club.win(played, played.names[0])
    with refused("off_the_card"):
        bring(club, "{} 5-4 {}".format(*matches_of(division)[1].names))
    report = bring(club, "{} 0-1 {}".format(*played.names), overwrite=True)
    assert "game by game" in report.notes[0]
    assert fresh(played).sides.all()[0].place == 1


def test_earlier_weeks_brought_in_later_go_first(club):
    bring(club, "Date,Home,Away\n20/10/2020,Crown,Bell")
    bring(club, "Date,Home,Away,Score\n06/10/2020,Bell,Swan,5-4\n13/10/2020,Swan,Crown,5-4")
    rounds = club.season.competitions.get().rounds.all()
    assert [(each.number, each.name, each.date.day) for each in rounds] == [
        (1, "Week 1", 6),
        (2, "Week 2", 13),
        (3, "Week 3", 20),
    ]


def test_results_count_on_their_own_dates(club):
    header, *rows = LIST.splitlines()
    bring(club, "\n".join([header, *reversed(rows)]))
    shown = listings(club.season)
    assert (shown.tonight, str(shown.latest[0])) == ([], "Crown v Swan")
    assert snapshot(club.season.competitions.get())["tables"][0]["rows"][0]["places"] == [2, 3, 1]


def test_a_workbook_brings_its_roster_and_fixtures_together_with_one_pub_for_each(club):
    Venue.objects.create(league=club.league, name="The Crown")
    book = saved(
        workbook(
            {
                "Teams": [
                    ["Team", "Division", "Pub"],
                    ["Crown A", 1, "Crown"],
                    ["King's Arms", 1, "Kings Arms"],
                    ["Star", 2, ""],
                    ["Moon", 2, ""],
                ],
                "Fixtures": [
                    ["Date", "Home", "Away", "Score"],
                    [date(2020, 10, 6), "Crown 'A'", "Kings Arms", "5-4"],
                    [date(2020, 10, 6), "Moon", "Star", "1-2"],
                ],
                "Table": [["Team", "P", "Pts"], ["Nobody", 1, 2]],
            }
        )
    )
    before = every_row()
    assert len(bring(club, book, dry_run=True).questions) == 3
    assert every_row() == before
    bring(club, book, scheme="three_for_a_win")
    assert league_table(club, "Division 1") == [("Crown A", 1, 5, "3"), ("King's Arms", 1, 4, "0")]
    assert league_table(club, "Division 2")[0] == ("Star", 1, 2, "3")
    assert [each.name for each in club.league.venues.all()] == ["Kings Arms", "The Crown"]
    assert Match.objects.first().venue.name == "The Crown"


def test_a_near_name_can_be_said_to_be_another(club):
    bring(club, "Crown 5-4 Bell")
    bring(club, "The Crown 5-4 Bell", same_names={"team:the crown": False})
    assert club.league.teams.count() == 3


def test_an_imported_draft_is_never_redrawn_and_is_published_with_its_season(club):
    bring(club, "A v B", publish=False)
    assert round_robin.divisions_to_draw(club.season) == []
    seasons.publish_divisions(club.actor, club.season)
    assert club.season.competitions.get().is_published


MIXED = """Competition,Round,Date,Home,Away,Score
League,1,06/10/2020,Crown,Bell,5-4
The Cup,1,13/10/2020,Crown,Swan,2-3
The Cup,1,13/10/2020,Bell,Anchor,3-0
The Cup,Semi-final,20/10/2020,Star,Swan,1-3
The Cup,Final,27/10/2020,Swan,Bell,"""


def test_a_cup_among_the_league_matches_becomes_a_knockout(club):
    before = every_row()
    preview = bring(club, MIXED, dry_run=True)
    assert every_row() == before
    assert counts(bring(club, MIXED)) == counts(preview)
    cup = club.season.competitions.get(name="The Cup")
    assert [(str(m), m.round.name, m.starts_at.day) for m in matches_of(cup)][2:] == [
        ("Star v Swan", "Semi-finals", 20),
        ("Swan v Bell", "Final", 27),
    ]
    assert league_table(club) == [("Crown", 1, 5, "2"), ("Bell", 1, 4, "0")]
    assert counts(bring(club, MIXED)) == {}
    bring(club, MIXED + "3-1")
    assert snapshot(cup)["places"][0]["name"] == "Swan"
    assert list(verify()) == []


def test_a_cup_in_which_a_beaten_side_plays_on_is_refused(club):
    with refused("not_a_knockout", "row 5"):
        bring(club, MIXED.replace("Star,Swan", "Star,Crown"))


@pytest.mark.parametrize("worksheet", [None, "fixtures", "results"])
def test_beermats_own_export_imports_again(club, worksheet):
    bring(club, LIST)
    bring(club, "\n".join(each for each in MIXED.splitlines() if "League" not in each))
    drive = club.drawn("Ann Bob Cy", "twenty_five", "tables", seats=3)
    club.win(matches_of(drive)[0], "Ann")
    file = exports.export(club.season, worksheet, unwatched)
    assert counts(bring(club, file)) == {}
    other = Club("Other League")
    bring(other, file)
    assert league_table(other) == TABLE
    assert [each.name for each in other.season.competitions.all()] == ["League", "The Cup"] + [
        drive.name
    ] * (worksheet != "fixtures")


def test_a_past_season_goes_before_this_one_and_owes_no_cards(club):
    past = seasons.add_earlier(club.actor, club.league, "2020")
    bring(club, LIST.replace("P-P", ""), past)
    assert [each.name for each in club.league.seasons.all()] == ["2026", "2020"]
    assert concerns(club.league) == []
    save_team(club.actor, club.league.teams.get(name="Crown"), name="Royals")
    assert counts(bring(club, LIST.replace("P-P", ""), past)) == {}


def test_single_players_take_a_list_into_their_own_league(club):
    singles = club.competition("Ann", "twenty_five")
    lists = fixtures_in("Ann 3-2 Bob", locale_of(club.league))
    import_lists(club.actor, club.season, lists, Choices(into=singles))
    assert (table(singles), club.league.teams.count()) == ([("Ann", "2"), ("Bob", "0")], 0)


def ties(club):
    return [str(each) for each in matches_of(club.season.competitions.get(name="Cup"))]


def test_an_old_list_does_not_bring_back_a_replaced_teams_fixtures(club):
    bring(club, LIST)
    star = Team.objects.create(league=club.league, name="Star")
    replace_entrant(club.actor, entrant(club.season.competitions.get(), "Anchor"), star)
    report = bring(club, LIST)
    assert counts(report) == {}
    assert "row 5, row 7" in report.notes[-1]


def test_a_list_with_a_teams_old_name_does_not_double_its_matches(club):
    bring(club, LIST)
    save_team(club.actor, club.league.teams.get(name="Crown"), name="Royals")
    assert counts(bring(club, LIST)) == {}
    club.league.aliases.all().delete()
    with refused("stand_in", "Royals"):
        bring(club, LIST)


def test_a_new_team_takes_the_byes_place_in_a_later_list(club):
    text = "Date,Home,Away\n6/10/2020,A,B\n6/10/2020,C,X"
    bring(club, text)
    assert bring(club, text.replace("X", "D")).changes["New matches"] == ["C v D (row 3)"]


def test_a_result_with_its_winner_first_finds_the_only_fixture(club):
    bring(club, LIST)
    assert counts(bring(club, "Anchor 6-3 Bell")) == {"Results": 1}
    assert counts(bring(club, "Anchor 6-3 Bell")) == {}
    assert league_table(club)[0] == ("Anchor", 2, 13, "4")


def test_a_list_brought_into_one_division_leaves_out_the_cup_and_never_joins_two(club):
    top = club.competition("Crown Bell")
    assert counts(bring(club, MIXED, into=top)) == {"New matches": 1, "Results": 1}
    with refused("which_division", "South"):
        bring(club, "Division,Home,Away\nNorth,A,B\nSouth,C,D", into=top)


@pytest.mark.parametrize("competition", ["League", "Cup"])
def test_a_new_date_is_asked_about(club, competition):
    text = f"Competition,Date,Home,Away\n{competition},2020-10-06,A,B"
    bring(club, text)
    for overwrite, day in (False, 6), (True, 13):
        assert len(bring(club, text.replace("-06", "-13"), overwrite=overwrite).other_dates) == 1
        assert Match.objects.get().starts_at.day == day


def test_a_new_venue_is_asked_about(club):
    text = "Date,Home,Away,Venue\n2020-10-06,A,B,Crown"
    bring(club, text)
    (asked,) = bring(club, text.replace("Crown", "Swan"), overwrite=True).other_dates
    assert "at Crown in Beermat" in asked
    assert Match.objects.get().venue.name == "Swan"


def test_a_walkover_that_counts_otherwise_than_it_is_listed_is_named(club):
    bring(club, LIST)
    report = bring(club, LIST.replace("Anchor,,", "Anchor,9-0,Walkover"))
    assert "counts as 6–0" in report.notes[-1]


CUP = "Competition,Round,Home,Away,Score\n"


def test_a_side_with_a_bye_is_in_the_cup(club):
    text = CUP + "Cup,1,A,B,3-1\nCup,1,C,Bye,"
    assert counts(bring(club, text, dry_run=True)) == counts(bring(club, text))
    assert ties(club) == ["A v B", "A v C"]


def test_one_tie_of_a_round_leaves_the_others_as_drawn(club):
    first = "".join(f"Cup,1,{home},{away},3-1\n" for home, away in ("AB", "CD", "EF", "GH"))
    bring(club, CUP + first + "Cup,2,A,E,\nCup,2,C,G,")
    bring(club, CUP + "Cup,2,E,A,3-0")
    assert sorted(ties(club)[4:]) == ["C v G", "E v A"]
    assert list(verify()) == []


def test_a_cup_may_have_its_latest_round_first(club):
    bring(club, CUP + "Cup,Final,A,C,\nCup,Semi-final,A,B,3-1\nCup,Semi-final,C,D,3-1")
    assert ties(club) == ["A v B", "C v D", "A v C"]


@pytest.mark.parametrize("worksheet", [None, "results"])
def test_an_export_of_scores_given_in_tables_imports_again(club, worksheet):
    points = next(each.points for each in SCHEMES.values() if each.points.per_table)
    match = club.match(tables=3, games=3, points=points.as_json())
    set_listed_result(club.actor, match, MatchScore(tables=(2, 1)))
    assert counts(bring(club, exports.export(club.season, worksheet, unwatched))) == {}


def test_results_with_no_dates_find_their_own_meeting_in_any_order(club):
    bring(club, "A 5-4 B\nA 6-3 B")
    report = bring(club, "A 6-3 B\nA 5-4 B")
    assert (counts(report), report.other_results) == ({}, [])


def test_a_changed_cup_result_names_the_later_match_that_it_undermines(club):
    bring(club, CUP + "Cup,1,A,B,3-1\nCup,1,C,D,3-1\nCup,2,A,C,3-1")
    report = bring(club, CUP + "Cup,1,A,B,1-3", overwrite=True)
    assert "A v C (Cup) began before" in report.notes[-1]


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("1", "0"), ("Yes", "No")])
def test_columns_of_ticks_say_who_won(club, yes, no):
    rows = [("Crown,Bell", 0), ("Swan,Anchor", 2), ("Bell,Swan", 1), ("Anchor,Crown", None)]
    lines = [
        ",".join([sides, *(yes if at == won else no for at in range(3))]) for sides, won in rows
    ]
    bring(club, "\n".join(["Home,Away,Home Win,Draw,Away Win", *lines]))
    assert sorted(table(club.season.competitions.get(), "won", "drawn", "lost")) == [
        ("Anchor", 1, 0, 0),
        ("Bell", 0, 1, 1),
        ("Crown", 1, 0, 0),
        ("Swan", 0, 1, 1),
    ]


def test_a_tick_for_both_sides_is_refused(club):
    with refused("not_a_winner", "H and A"):
        bring(club, "Home,Away,Home win,Away win\nCrown,Bell,x,x\nSwan,Anchor,,x")


@pytest.mark.parametrize(
    "layout",
    [
        ",{0},{1},{2}\n{0},,5-4,6-3\n{1},2-7,,\n{2},1-8,,\n",
        "Home,Away,Score\n{0},{1},5-4\n{2},{0},1-8\n",
    ],
    ids=["grids", "lists"],
)
def test_two_unfinished_lists_with_no_team_in_common_are_two_divisions(club, layout):
    bring(club, layout.format("Crown", "Bell", "Swan") + layout.format("Anchor", "Ship", "Plough"))
    assert [sorted(name for name, _ in table(each)) for each in club.season.competitions.all()] == [
        ["Bell", "Crown", "Swan"],
        ["Anchor", "Plough", "Ship"],
    ]
