"""A phone is shown reasons with names hidden, and sends them back so. What was typed is kept."""

import pytest

from harness.club import QUIET, Phone
from league.queries.sheets import sheet_at
from league.services.people.teams_and_players import save_player


def penalised(*reasons):
    return {**QUIET, "penalties": [{"side": 0, "points": 5, "reason": each} for each in reasons]}


def match_with(club, shown):
    match = club.match(["A: Ann Lee, Al Roe", "B: Bea Fox, Bob Ray"])
    for player in club.league.players.all():
        save_player(club.actor, player, shown=shown)
    return match


@pytest.mark.parametrize("shown", ["hidden", "short"])
def test_a_correction_and_its_retry_keep_each_reason(club, shown):
    phone = Phone(match := match_with(club, shown))
    typed = [penalised("Ann Lee peeked", "Al Roe peeked"), penalised("Bob Ray peeked")]
    phone.play(*typed)
    seen = phone.card()["games"][0]["hands"][0]
    assert seen != typed[0]
    body = phone.entry("correct", number=1, hand={**seen, "tricks": [5, 8]})
    assert [phone.post("entries", body).status_code for _ in range(2)] == [201, 200]
    assert sheet_at(match, (1, 1)).record.hands == ({**typed[0], "tricks": [5, 8]}, typed[1])


@pytest.mark.parametrize("penalties", ["none", [[]], [{"side": 0, "points": 5, "reason": [1]}]])
def test_malformed_penalties_are_still_refused(club, penalties):
    phone = Phone(match_with(club, "hidden"))
    phone.play(penalised("Ann Lee peeked"))
    assert phone.send("hand", number=2, hand={**QUIET, "penalties": penalties}).status_code == 400
