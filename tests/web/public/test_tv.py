import pytest

from harness.club import matches_of
from league.services import draws
from tests.web.pages import text_of

KINDS = "seats", "matches", "rows", "winners"


@pytest.mark.parametrize("is_the_leagues", [False, True])
def test_a_drive_shows_seats_then_play_and_at_last_its_winner(club, client, is_the_leagues):
    drive = club.drawn("A B C D E F G H", format="swiss", planned_rounds=2)
    address = f"{(club.league if is_the_leagues else drive).get_absolute_url()}tv/"

    def shown():
        slides = client.get(address).context["slides"]
        return [kind for slide in slides for kind in KINDS if kind in slide]

    def play(matches):
        for each in matches:
            club.win(each, "A" if "A" in each.names else max(each.names))

    first = matches_of(drive)
    seats = sorted((name, each.room_table) for each in first for name in each.names)
    assert " ".join(f"{name} {table}" for name, table in seats) in text_of(client.get(address))
    play(first[:1])
    assert shown() == ["seats", "matches"]
    play(first[1:])
    assert shown() == ["matches", "rows"]
    draws.draw_next_round(club.actor, drive, 2)
    assert shown() == ["seats"]
    play(matches_of(drive, round__number=2))
    assert shown() == ["winners", "rows"]


def test_the_winner_is_named_and_a_table_of_noughts_is_not_shown(club, client):
    match, address = club.match(), f"{club.league.get_absolute_url()}tv/"
    assert not any("rows" in each for each in client.get(address).context["slides"])
    club.win(match, "B")
    assert "The winner B" in text_of(client.get(address))
