import pytest

from harness.club import between, codes, entrant, matches_of
from league.models import Team, Venue

TEXT = "1,Crown,Bell,5-4\n1,Swan,Anchor,2-7\n2,Bell,Swan,\n2,Anchor,Crown,"
COLUMNS = ["round", "home", "away", "score"]


def bring(organiser, club, text=TEXT, **more):
    return organiser.ask(
        "POST", f"seasons/{club.season.pk}/fixtures/", {"text": text, "columns": COLUMNS, **more}
    )


def test_a_list_is_tried_brought_in_and_asked_about(organiser, club):
    assert codes(bring(organiser, club)) == ["game_needed"]
    tried = bring(organiser, club, game="spades", dry_run=True).json()
    assert tried["tables"][0]["rows"][0] == {
        "place": 1,
        "name": "Anchor",
        "played": 1,
        "points": "2",
    }
    assert not club.league.teams.exists()
    assert bring(organiser, club, game="spades").json() == tried
    changed = TEXT.replace("Crown,Bell,5-4", "The Crown,Bell,4-5")
    assert codes(bring(organiser, club, changed)) == ["other_result"]
    done = bring(organiser, club, changed, overwrite=True).json()
    assert done["near_names"] == [
        {"kind": "team", "name": "The Crown", "like": "Crown", "is_same": True}
    ]
    assert len(done["differences"]) == 1


def test_a_score_is_given_checked_and_taken_back(organiser, club):
    path = f"matches/{club.match(tables=3, games=3).pk}/score/"
    assert codes(organiser.ask("POST", path, {"games_won": [5, 5]})) == ["off_the_card"]
    assert [
        each["games_won"]
        for each in organiser.ask("POST", path, {"games_won": [5, 4]}).json()["sides"]
    ] == [5, 4]
    assert organiser.ask("DELETE", path).json()["status"] == "scheduled"


def test_fixtures_are_added_reversed_removed_and_handed_over(organiser, club):
    league = club.drawn("A B C")
    a, b = (entrant(league, name).pk for name in "AB")
    added = organiser.ask(
        "POST", f"competitions/{league.pk}/matches/", {"home": a, "away": b}
    ).json()
    turned = organiser.ask("POST", f"matches/{added['id']}/rulings/", {"kind": "reverse"}).json()
    assert ([each["name"] for each in turned["sides"]], turned["round"]) == (["B", "A"], 4)
    assert organiser.ask("DELETE", f"matches/{turned['id']}/").status_code == 204
    new = Team.objects.create(league=club.league, name="New")
    assert (
        organiser.ask("POST", f"entrants/{a}/replacement/", {"team": new.pk}).json()["name"]
        == "New"
    )
    assert between(league, "New", "B").is_unbegun


def test_a_cup_is_typed_in(organiser, club):
    cup = club.competition("A B C", format="knockout")
    ties = [[entrant(cup, name).pk for name in "CA"]]
    assert (
        organiser.ask(
            "POST", f"competitions/{cup.pk}/ties/", {"number": 1, "ties": ties}
        ).status_code
        == 204
    )
    assert list(map(str, matches_of(cup))) == ["C v A"]


def test_a_rename_leaves_earlier_seasons_alone_and_next_season_can_be_taken_back(organiser, club):
    league = club.drawn("A B")
    following = organiser.ask("POST", f"seasons/{club.season.pk}/next/", {"name": "2027"}).json()
    organiser.ask("PATCH", f"teams/{entrant(league, 'A').team_id}/", {"name": "Aces"})
    assert set(matches_of(league)[0].names) == {"A", "B"}
    assert organiser.ask("DELETE", f"seasons/{following['id']}/").status_code == 204
    organiser.ask("POST", "seasons/earlier/", {"name": "2025"})
    assert [each["name"] for each in organiser.ask("GET", "").json()["seasons"]] == ["2026", "2025"]


@pytest.mark.parametrize(("model", "path"), [(Team, "teams"), (Venue, "venues")])
def test_teams_and_venues_are_merged_and_deleted(organiser, club, model, path):
    keep, double = (model.objects.create(league=club.league, name=name) for name in "AB")
    assert (
        organiser.ask("POST", f"{path}/{keep.pk}/merge/", {"double": double.pk}).status_code == 204
    )
    assert organiser.ask("DELETE", f"{path}/{keep.pk}/").status_code == 204
    assert not model.objects.exists()
