import pytest

from harness.club import Phone, matches_of
from tests.api.callers import Caller
from tests.api.world import HAND, PAIRS

ROSTER = """Team,Division,Pub,Player
Aces,1,The Crown,Ann
Aces,1,The Crown,Al
Bells,1,The Bell,Bea
Bells,1,The Bell,Bob
"""


def create(organiser, club, **settings):
    body = {"season": club.season.pk, "name": "New", "game": "spades", "of_teams": True, **settings}
    return f"competitions/{organiser.do('POST', 'competitions/', body)['id']}/"


def win(organiser, pk, side=0):
    return organiser.do("POST", f"matches/{pk}/games/", {"games": [{"winners": [side]}]})


def rule(organiser, pk, kind, **more):
    return organiser.do("POST", f"matches/{pk}/rulings/", {"kind": kind, **more})


def test_a_season_is_run_from_its_roster_to_its_table(club, organiser, stranger):
    season, roster = f"seasons/{club.season.pk}/", {"text": ROSTER, "game": "spades"}
    preview = organiser.do("POST", season + "roster/", {**roster, "dry_run": True})
    assert {"kind": "New players", "count": 4} in preview["changes"]
    assert organiser.list("teams/") == []
    assert organiser.do("POST", season + "roster/", roster) == preview

    division = f"competitions/{organiser.list('competitions/', 'id')[0]}/"
    organiser.do("PATCH", division, {"rules": {"target": 100}, "points": {"win": "3"}})
    dates = {"first_night": "2026-10-20", "start_time": "20:30"}
    organiser.do("POST", season + "draw/", {"meetings": 2, **dates})
    assert stranger.list("matches/") == []
    organiser.do("POST", season + "publish/", {})
    first, second = stranger.list("matches/")
    assert [first["starts_at"], second["starts_at"]] == [
        "2026-10-20T19:30:00Z",
        "2026-10-27T20:30:00Z",
    ]

    played = organiser.do("POST", f"matches/{first['id']}/games/", {"games": [{"hands": [HAND]}]})
    assert played["games"][0]["totals"] == [131, 63]
    rule(organiser, second["id"], "walkover", winner=1)
    winner = first["sides"][0]["entrants"][0]
    docked = {"points": "-0.5", "reason": "Late card"}
    organiser.do("POST", f"entrants/{winner['id']}/adjustments/", docked)
    top = stranger.get(division + "standings/")["tables"][0]["rows"][0]
    assert (top["name"], top["points"], top["points_shown"]) == (winner["name"], "11/2", "5½")


def test_a_pub_cup_is_drawn_a_round_at_a_time(club, organiser):
    cup = create(organiser, club, format="knockout", redraw=True, is_published=True)
    for name in "ABCD":
        team = organiser.do("POST", "teams/", {"name": name})
        organiser.do("POST", cup + "entrants/", {"team": team["id"]})
    organiser.do("POST", cup + "draw/")
    for pk in organiser.list("matches/", "id"):
        win(organiser, pk)
    assert organiser.list("matches/?round=2") == []
    assert organiser.refused("POST", cup + "rounds/", {"number": 3}) == [
        ("number", "not_next_round")
    ]
    assert organiser.do("POST", cup + "rounds/", {"number": 2})["is_drawn"]
    [final] = organiser.list("matches/?round=2")
    win(organiser, final["id"], 1)
    bracket = organiser.get(cup + "bracket/")
    assert bracket["finished"]
    assert [each["name"] for each in bracket["places"] if each["place"] == 1] == [
        final["sides"][1]["name"]
    ]


def test_a_drive_seats_whoever_is_checked_in(club, organiser):
    drive = create(organiser, club, format="tables", game="twenty_five", of_teams=False, seats=3)
    listed = {"text": "A\nB\nC\nD\nE", "into": organiser.get(drive)["id"]}
    organiser.do("POST", f"seasons/{club.season.pk}/roster/", listed)
    *_, absent, mistake = organiser.list(drive + "entrants/", "id")
    organiser.do("DELETE", f"entrants/{mistake}/")
    assert not organiser.do("PATCH", f"entrants/{absent}/", {"is_present": False})["is_present"]
    for _ in range(2):
        organiser.do("POST", drive + "rounds/", {"number": 1})
    [table] = organiser.list("matches/")
    assert sorted(side["name"] for side in table["sides"]) == ["A", "B", "C"]
    organiser.do("DELETE", drive + "draw/")
    assert organiser.list(drive + "rounds/") == []
    organiser.do("DELETE", drive)
    assert organiser.status(drive) == 404


def test_groups_are_drawn_and_a_leaver_gives_walkovers(club, organiser):
    groups = club.competition("A B C D", groups=2, meetings=1)
    organiser.do("POST", f"competitions/{groups.pk}/draw/")
    leaver = groups.entrants.first()
    organiser.do("POST", f"entrants/{leaver.pk}/withdrawal/", {"policy": "walkovers"})
    assert organiser.list(f"matches/?team={leaver.team_id}", "outcome") == ["walkover"]
    assert organiser.do("DELETE", f"entrants/{leaver.pk}/withdrawal/")["is_present"]
    assert organiser.list(f"matches/?team={leaver.team_id}", "status") == ["scheduled"]


def test_a_fetched_link_scores_its_match(club, organiser):
    match = club.match()
    link = organiser.get(f"matches/{match.pk}/link/")
    assert link["url"].startswith(f"http://testserver/t/{link['token']}")
    assert Caller(club, f"Link {link['token']}").status(f"/api/v1/matches/{match.pk}/card/") == 200


def test_rulings_move_a_match_through_its_states(club, organiser):
    pk = club.match(tables=2).pk
    venue = organiser.do("POST", "venues/", {"name": "The Bell", "closed_dates": ["2026-11-03"]})
    assert rule(organiser, pk, "postpone")["status"] == "postponed"
    move = {"kind": "rearrange", "starts_at": "2026-11-03T20:00:00Z", "venue": venue["id"]}
    assert organiser.refused("POST", f"matches/{pk}/rulings/", move) == [("", "clash")]
    moved = rule(organiser, pk, **move, anyway=True)
    assert (moved["starts_at"], moved["venue"]) == (move["starts_at"], venue["id"])
    assert rule(organiser, pk, "concede", table=2, side=1)["conceded"] == [{"table": 2, "side": 1}]
    assert rule(organiser, pk, "void", note="Flood")["status"] == "void"
    assert rule(organiser, pk, "restore")["conceded"] == []
    assert rule(organiser, pk, "walkover", winner=None)["outcome"] == "double_walkover"
    fresh = rule(organiser, pk, "replay")
    assert organiser.list("matches/", "id") == [fresh["id"]]
    assert organiser.get(f"matches/{pk}/")["is_set_aside"]


def test_confirming_ends_a_dispute(club, organiser):
    phone = Phone(club.match(rules={"target": 100}))
    phone.play(HAND)
    assert phone.verdict(1, agrees=False).json()["status"] == "disputed"
    assert rule(organiser, phone.match.pk, "confirm")["status"] == "confirmed"


def test_a_lot_splits_a_level_cup_tie(club, organiser):
    pk = club.match(format="knockout", tables=3).pk
    rule(organiser, pk, "concede", table=1, side=0)
    assert organiser.refused("POST", f"matches/{pk}/rulings/", {"kind": "lot", "order": [1, 0]})
    table = club.match("P Q R S T U", "spoil_five", "table_knockout", seats=3, through=2)
    assert win(organiser, table.pk)["status"] == "level"
    decided = rule(organiser, table.pk, "lot", order=[0, 2, 1])
    assert [side["place"] for side in decided["sides"]] == [1, 3, 2]


@pytest.mark.parametrize(("kind", "set_aside"), [("stand", False), ("reseat", True)])
def test_after_a_correction_a_final_stands_or_is_reseated(club, organiser, kind, set_aside):
    semis = matches_of(club.drawn("A B C D", format="knockout"))
    for each in semis:
        win(organiser, each.pk)
    [final] = organiser.list("matches/?round=2", "id")
    win(organiser, final)
    win(organiser, semis[0].pk, 1)
    assert rule(organiser, final, kind)["is_set_aside"] is set_aside
    assert organiser.refused("POST", f"matches/{final}/rulings/", {"kind": kind})


def test_players_are_named_from_their_own_squad(club, organiser):
    match = club.match(PAIRS[:2], tables=2)
    team = match.sides.all()[0].entrants[0].team_id
    squad = [each["id"] for each in organiser.get(f"teams/{team}/profile/")["players"]]
    path, tables = f"matches/{match.pk}/lineup/", [{"table": 2, "players": squad}]
    assert organiser.refused("POST", path, {"side": 1, "tables": tables})
    seats = organiser.do("POST", path, {"side": 0, "tables": tables})["seats"]
    assert [(seat["table"], seat["player"]["id"]) for seat in seats] == [(2, pk) for pk in squad]


def test_games_are_keyed_in_all_or_nothing(club, organiser):
    path = f"matches/{club.match(games=2).pk}/"
    games = [{"totals": [510, 200]}, {"number": 2, "hands": [{"bids": [4, 4], "tricks": [6, 6]}]}]
    assert organiser.refused("POST", path + "games/", {"games": games}) == [("1-2", "tricks_total")]
    assert organiser.refused("POST", path + "games/", {"games": [games[0], games[0]]})
    assert organiser.refused("POST", path + "games/", {"games": [{**games[0], "hands": [HAND]}]})
    assert organiser.get(path)["games"] == []


def test_a_patch_changes_only_what_it_names(club, organiser):
    made = organiser.do("POST", "players/", {"name": " Ann\nArcher\x00", "phone": "087"})
    assert organiser.do("PATCH", f"players/{made['id']}/", {"shown": "short"})["name"] == "Ann A."
    assert list(club.league.players.values_list("name", "phone")) == [("Ann Archer", "087")]
    venue = organiser.do("POST", "venues/", {"name": "The Bell", "address": "High Street"})
    assert organiser.do("PATCH", f"venues/{venue['id']}/", {"capacity": 2}) == {
        **venue,
        "capacity": 2,
    }
    team = organiser.do("POST", "teams/", {"name": "Aces", "venue": venue["id"]})
    assert organiser.do("PATCH", f"teams/{team['id']}/", {"venue": None}) == {**team, "venue": None}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"groups": 2}, ("groups", "not_for_format")),
        ({"games": 2, "best_of": True}, ("games", "conflict")),
        ({"rules": {"traget": 1}}, ("rules.traget", "unknown_key")),
        ({"game": "spoil_five"}, ("", "unknown_key")),
        ({"name": "\u200b"}, ("name", "blank")),
    ],
)
def test_a_refused_change_publishes_nothing(club, organiser, change, problem):
    path = create(organiser, club, format="swiss")
    assert organiser.refused("PATCH", path, {**change, "is_published": True}) == [problem]
    assert not organiser.get(path)["is_published"]
