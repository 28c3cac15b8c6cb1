"""A series of nights."""

from harness.club import Phone, entrant, fresh, matches_of, refused
from league.models import Series
from league.services import draws
from league.services.nights import cards, door, series
from league.services.people import entrants, links
from league.services.seasons import competitions, seasons
from league.services.verifying import verify
from league.snapshots.series import standings_of
from tests.api.callers import Caller
from tests.web.pages import text_of

SPOILED = {"result": "spoiled"}


def begin(club, night, **settings):
    row = Series(league=club.league, season=club.season)
    return series.save_series(club.actor, row, first_night=night, name="Fridays", **settings)


def run(club, *nights, of_teams=False, **settings):
    """Each night is its sides' wins."""
    night = club.competition("", "twenty_five", "progressive", of_teams=of_teams)
    row = begin(club, night, **settings)
    for wins in nights:
        night = series.start_tonight(club.actor, row)
        listed = {each.who.name: each.pk for each in night.entrants.all()}
        entrants.take_register(club.actor, night, came=[listed[e] for e in wins if e in listed])
        if new := [each for each in wins if each not in listed]:
            door.add_newcomers(club.actor, night, "\n".join(new))
        here = night.entrants.filter(is_present=True)
        by_id = dict(
            zip(
                (each.pk for each in here),
                (wins.get(each.who.name, 0) for each in here),
                strict=True,
            )
        )
        cards.key_in_cards(club.actor, night, sum(wins.values()), 1, by_id)
    return row


def board(row):
    return [(each["place"], each["name"], each["points"]) for each in standings_of(row).rows]


THREE = {"A": 5, "B": 1}, {"A": 2, "B": 4}, {"B": 3, "C": 3}


def test_the_best_nights_count_and_not_the_best_rounds(club):
    assert board(run(club, *THREE, best_nights=2)) == [(1, "A", "7"), (1, "B", "7"), (3, "C", "3")]


def test_points_by_place_and_for_turning_up(club):
    row = run(club, *THREE, best_nights=2, points_by_place=[10, 4], points_for_turning_up=1)
    assert board(row) == [(1, "B", "23"), (2, "A", "16"), (3, "C", "11")]


def test_players_keep_their_points_as_partners_change_and_a_pair_is_known_either_way_round(club):
    nights = {"Ann & Tom": 3, "Cy & Di": 1}, {"Ann & Cy": 4, "Di & Tom": 0}
    row = run(club, *nights, of_teams=True, by_player=True)
    assert board(row) == [(1, "Ann", "7"), (2, "Cy", "5"), (3, "Tom", "3"), (4, "Di", "1")]
    series.save_series(club.actor, row, by_player=False)
    assert board(row)[0] == (1, "Ann & Cy", "4")
    with refused("namesake", "on the list"):
        door.add_newcomers(club.actor, series.start_tonight(club.actor, row), "Tom and Ann")


def test_the_jackpot_rolls_on_until_someone_reaches_it(club, client):
    row = run(club, *THREE, top_prize="A ham", jackpot="The pot", jackpot_points=5)
    found = standings_of(row)
    assert [[each.winners for each in night.prizes] for night in found.nights[::-1]] == [
        [["A"], ["A"]],
        [["B"], []],
        [["B", "C"], []],
    ]
    assert found.jackpot == "The pot, for 5 points in a night. It has rolled on for 2 nights."
    assert "Nobody reached 5" in text_of(client.get(row.get_absolute_url()))


def test_the_last_games_winners_have_their_prize_once_the_night_is_over(club):
    night = club.drawn("A B", "twenty_five", "progressive", planned_rounds=2)
    row = begin(club, night, last_game_prize="Sweets")
    club.win(matches_of(night)[0], "A")
    assert standings_of(row).nights[0].prizes == []
    draws.draw_next_round(club.actor, night, 2)
    club.win(matches_of(night)[1], "B")
    assert standings_of(row).nights[0].prizes[0].winners == ["B"]


def test_tonight_is_like_last_time_with_nobody_ticked_and_is_started_once(club):
    row = run(club, THREE[0])
    night = series.start_tonight(club.actor, row)
    assert series.start_tonight(club.actor, row) == night
    assert [(str(each), each.is_present) for each in night.entrants.all()] == [
        ("A", False),
        ("B", False),
    ]
    assert (night.format, night.games_on_cards, night.is_published) == ("progressive", None, False)


def test_a_pool_carries_from_night_to_night_and_follows_a_correction(club):
    rules = {"deals": 1, "leftover": "carry"}
    first = club.drawn("A B C", "spoil_five", "tables", rules=rules)
    row, phone = begin(club, first), Phone(matches_of(first)[0])
    phone.play(SPOILED)
    second = series.start_tonight(club.actor, row)
    entrants.enter(club.actor, second, list(club.league.players.all()))
    draws.draw(club.actor, second)
    (match,) = matches_of(second)
    assert match.opening_pool == 3
    phone.send("correct", number=1, hand={"result": "won", "side": 0})
    assert fresh(match).opening_pool == 0
    phone.send("correct", number=1, hand=SPOILED)
    assert (fresh(match).opening_pool, list(verify())) == (3, [])
    competitions.configure(club.actor, first, series=None)
    assert fresh(match).opening_pool == 0


def test_printed_codes_are_good_for_the_next_night(club, client):
    first = club.drawn("A B", "twenty_five", "progressive")
    row, code = begin(club, first), links.for_tables(first, 1)[1]
    second = series.start_tonight(club.actor, row)
    entrants.take_register(club.actor, second, came=[entrant(second, each).pk for each in "AB"])
    draws.draw(club.actor, second)
    assert client.get(code.get_absolute_url(), follow=True).context["match"].competition == second
    assert client.get(f"{row.get_absolute_url()}door/").context["competition"] == second


def test_the_home_page_and_next_season_have_the_series_and_not_its_nights(club, client):
    run(club, *THREE)
    page = client.get(club.league.get_absolute_url())
    assert (
        page.text.count("<table"),
        "Fridays In full # Name Nights Pts 1 B 3 8" in text_of(page),
    ) == (1, True)
    following = seasons.start_next(club.actor, club.season, "2027")
    assert following.competitions.get().series == following.series.get()


def test_a_program_makes_a_series_and_a_knockout_needs_points_by_place(club):
    program, cup = Caller.organiser(club), club.drawn("A B", format="knockout")
    made = program.do("POST", "series/", {"season": club.season.pk, "name": "S", "best_nights": 1})
    joining = "PATCH", f"competitions/{cup.pk}/", {"series": made["id"]}
    assert program.refused(*joining) == [("series", "conflict")]
    program.do("PATCH", f"series/{made['id']}/", {"points_by_place": [3, 1]})
    assert program.do(*joining)["series"] == made["id"]
    club.win(matches_of(cup)[0], "B")
    rows = Caller(club).get(f"series/{made['id']}/standings/")["rows"]
    assert [(each["name"], each["points"]) for each in rows] == [("B", "3"), ("A", "1")]
