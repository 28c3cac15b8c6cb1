"""Back fetches a form's page afresh, and the browser types the old values into it."""

from playwright.sync_api import expect

from league.models import Adjustment
from tests.browser.pad import tap


def dock_and_go_back(club, console):
    entrant = club.competition("A B").entrants.first()
    console.goto(club.url(f"entrants/{entrant.pk}/"))
    console.get_by_label("Points to dock").fill("2")
    console.get_by_label("Reason").fill("Late card")
    send(console)
    console.go_back()
    expect(console.get_by_label("Reason")).to_have_value("Late card")


def send(console):
    with console.expect_navigation():
        tap(console, "Dock the points")


def test_the_same_form_sent_again_acts_once(club, console):
    dock_and_go_back(club, console)
    send(console)
    console.go_back()
    send(console)
    assert Adjustment.objects.count() == 1


def test_with_something_else_typed_it_is_a_new_write(club, console):
    dock_and_go_back(club, console)
    console.get_by_label("Reason").fill("No card")
    send(console)
    assert Adjustment.objects.count() == 2
