"""Two phones at one table. Where only one is watched, the other goes straight to the API."""

import pytest
from playwright.sync_api import expect

from harness.club import Phone
from league.models import Entry
from league.queries.history import CHOSEN
from tests.browser.pad import (
    address,
    catch_up,
    choose,
    expect_all_sent,
    expect_to_say,
    expect_totals,
    expect_waiting,
    follow,
    hand,
    lose_signal,
    open_hand,
    open_pad,
    press,
    regain_signal,
    spades,
    spoil_five,
    stored_game,
    stored_hands,
    won,
)

THEIRS, MINE, LATER = hand([4, 7], [6, 7]), hand([4, 7], [5, 8]), hand([5, 5], [6, 7])


@pytest.fixture
def out_of_signal(new_page):
    def open_and_lose_signal(match):
        page = open_pad(new_page, address(match))
        lose_signal(page)
        return page

    return open_and_lose_signal


def test_a_second_phone_sees_the_hands_and_takes_over_in_the_middle_of_one(club, new_page):
    match = spades(club)
    one, other = (open_pad(new_page, address(match)) for _ in range(2))
    press(one, 4, 7, 6, 7, 5, 5)
    expect_all_sent(one)
    one.close()

    other.clock.fast_forward(3000)
    expect_totals(other, 42, 70)
    expect_to_say(other, "Tricks for")
    press(other, "Go on to the tricks", 6, 7)
    expect_all_sent(other)
    assert stored_hands(match) == [THEIRS, LATER]


def test_two_phones_count_alike_hands_once_and_settle_the_one_that_differs(club, out_of_signal):
    match = spoil_five(club)
    one, other = out_of_signal(match), out_of_signal(match)
    press(one, "Eve", "Fay", "Gus")
    press(other, "Eve", "Gus", "Gus", "Eve")
    regain_signal(one)
    expect_all_sent(one)
    regain_signal(other)

    expect_to_say(other, "Two phones differ on hand 2")
    expect_to_say(other, "The other phoneFay took the poolThis phoneGus took the pool")
    choose(other, "This phone")
    expect_all_sent(other)
    catch_up(one)
    expect_to_say(one, "Deal 5 of 10")
    assert stored_hands(match) == won(match, "Eve", "Gus", "Gus", "Eve")
    assert Entry.objects.filter(same_as__isnull=False).count() == 1


@pytest.mark.parametrize(
    ("choice", "first", "chose"),
    [
        ("The other phone", [THEIRS], "theirs"),
        ("This phone", [MINE], "mine"),
        ("Both", [THEIRS, MINE], "both"),
    ],
)
def test_differing_tricks_are_settled_and_later_hands_follow(
    club, out_of_signal, choice, first, chose
):
    match = spades(club)
    page = out_of_signal(match)
    Phone(match).play(THEIRS)
    press(page, 4, 7, 5, 8, 5, 5, 6, 7)
    regain_signal(page)

    expect_to_say(page, "bid 4, took 6")
    expect_to_say(page, "bid 4, took 5")
    expect_waiting(page, 2)
    choose(page, choice)
    expect_all_sent(page)
    assert stored_hands(match) == [*first, LATER]
    follow(page, "Who entered what")
    told = page.locator(".history li", has_text="Two phones differed on hand 1")
    for words in ["bid 4, took 6", "bid 4, took 5", CHOSEN[chose], "Phone 2"]:
        expect(told).to_contain_text(words)


@pytest.mark.parametrize(("choice", "bids"), [("The other phone", [3, 7]), ("This phone", [4, 7])])
def test_choosing_between_bids_keeps_this_phones_tricks(club, out_of_signal, choice, bids):
    match = spades(club)
    page = out_of_signal(match)
    Phone(match).send("open", number=1, hand={"bids": [3, 7]})
    press(page, 4, 7, 5, 8, 5, 5, 6, 7)
    regain_signal(page)

    choose(page, choice)
    expect_all_sent(page)
    assert stored_hands(match) == [hand(bids, [5, 8]), LATER]


def test_differing_bids_are_settled_before_the_play(club, out_of_signal):
    match = spades(club)
    page = out_of_signal(match)
    Phone(match).send("open", number=1, hand={"bids": [3, 7]})
    press(page, 4, 7)
    regain_signal(page)

    choose(page, "This phone")
    press(page, 5, 8)
    expect_all_sent(page)
    assert stored_hands(match) == [MINE]


@pytest.mark.parametrize(("choice", "first"), [("The other phone", "Eve"), ("Both", "Eve Fay")])
def test_differing_spoil_five_hands_are_settled(club, out_of_signal, choice, first):
    match = spoil_five(club)
    page = out_of_signal(match)
    Phone(match).play(*won(match, "Eve"))
    press(page, "Fay", "Gus")
    regain_signal(page)

    choose(page, choice)
    expect_all_sent(page)
    assert stored_hands(match) == won(match, *first.split(), "Gus")


def test_bids_changed_on_another_phone_are_the_ones_scored(club, new_page):
    match = spades(club)
    other = Phone(match)
    other.send("open", number=1, hand={"bids": [3, 7]})
    page = open_pad(new_page, address(match))
    other.send("open", number=1, hand={"bids": [4, 7]})
    catch_up(page)
    expect(page.locator(".totals")).to_contain_text("bid 4")
    press(page, "Go on to the tricks", 5, 8)
    expect_all_sent(page)
    assert stored_hands(match) == [MINE]


def test_a_hand_behind_a_correction_is_still_compared(club, out_of_signal):
    match = spoil_five(club)
    other = Phone(match)
    other.play(*won(match, "Eve"))
    page = out_of_signal(match)
    other.play(*won(match, "Fay"))
    open_hand(page, 1)
    press(page, "Correct", "Gus", "Fay", "Eve")
    regain_signal(page)

    expect_all_sent(page)
    assert stored_hands(match) == won(match, "Gus", "Fay", "Eve")


def test_a_hand_undone_and_entered_again_keeps_its_place_before_anothers(club, out_of_signal):
    match = spoil_five(club)
    other = Phone(match)
    other.play(*won(match, "Eve"))
    page = out_of_signal(match)
    other.play(*won(match, "Fay"))
    press(page, "Undo hand 1", "Gus")
    regain_signal(page)

    choose(page, "Both")
    expect_all_sent(page)
    assert stored_hands(match) == won(match, "Gus", "Fay")


def test_a_missed_hand_put_in_elsewhere_does_not_swallow_one_like_it(club, out_of_signal):
    match = spoil_five(club)
    other = Phone(match)
    other.play(*won(match, "Eve"))
    page = out_of_signal(match)
    other.send("insert", number=1, hand=won(match, "Gus")[0])
    press(page, "Eve", "Fay")
    regain_signal(page)

    expect_to_say(page, "Is this hand already on the sheet?")
    choose(page, "Two different hands")
    expect_all_sent(page)
    assert stored_hands(match) == won(match, "Gus", "Eve", "Eve", "Fay")


def test_the_next_games_hands_wait_while_a_reopened_game_is_finished(club, out_of_signal):
    match = spades(club, {"target": 70}, games=2)
    page = out_of_signal(match)
    short_of_it = hand([4, 6], [6, 7])
    Phone(match).play(short_of_it)
    press(page, 4, 7, 6, 7, "Go to game 2", 5, 5, 6, 7)
    regain_signal(page)
    choose(page, "The other phone")

    expect(page.locator("#status")).to_contain_text("An earlier game must be finished first.")
    expect_to_say(page, "Game 1 · Hand 2")
    press(page, 4, 7, 5, 8)
    expect_all_sent(page)
    assert (stored_hands(match, 1), stored_hands(match, 2)) == ([short_of_it, MINE], [LATER])
    assert stored_game(match).winners == [1]


def test_a_hand_refused_for_an_earlier_ones_fault_goes_once_that_is_corrected(club, out_of_signal):
    match = spades(club, {"target": 100})
    other = Phone(match)
    other.play(THEIRS)
    page = out_of_signal(match)
    other.send("correct", number=1, hand=hand([10, 3], [10, 3]))
    press(page, 5, 5, 6, 7)
    regain_signal(page)

    expect_to_say(page, "The game was already over")
    open_hand(page, 1)
    press(page, "Correct", "Change the bids", 4, 7, 6, 7)
    expect_all_sent(page)
    assert stored_hands(match) == [THEIRS, LATER]


def test_a_correction_is_dropped_if_its_hand_moves_meanwhile(club, new_page):
    match = spoil_five(club)
    other = Phone(match)
    other.play(*won(match, "Eve", "Fay"))
    page = open_pad(new_page, address(match))
    open_hand(page, 1)
    press(page, "Correct")
    other.send("void", number=1)
    catch_up(page)

    expect_to_say(page, "The sheet changed meanwhile")
    press(page, "Go on to hand 2", "Gus")
    expect_all_sent(page)
    assert stored_hands(match) == won(match, "Fay", "Gus")
