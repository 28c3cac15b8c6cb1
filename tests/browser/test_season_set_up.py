import re
from collections import Counter
from datetime import date

import openpyxl
from playwright.sync_api import expect

from league.models import Competition, Match
from tests.browser.pad import tap
from tests.browser.secretary import follow


def untidy_workbook(path):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append(["Winter league entries"])
    sheet.append([])
    sheet.append([None, "TEAM NAME ", "div", "Pub", "Captain"])
    for number in range(30):
        name = "007" if number == 0 else f" Team  {number}"
        pub = f"The Pub {number // 2}"
        sheet.append(
            [None, name, number % 3 + 1, pub.upper() if number % 2 else pub, f"Seán No{number}"]
        )
        if number % 10 == 9:
            sheet.append([])
    workbook.save(path)
    return path


def test_a_season_is_set_up_from_an_untidy_spreadsheet(console, club, new_page, tmp_path):
    follow(console, "Import a spreadsheet")
    console.get_by_label("Or choose a spreadsheet").set_input_files(
        untidy_workbook(tmp_path / "entries.xlsx")
    )
    tap(console, "Preview")
    for heading in ("New venues: 15", "New teams: 30", "New players: 30", "New divisions: 3"):
        expect(console.get_by_text(heading)).to_be_visible()
    tap(console, "Bring it in")

    follow(console, "Division 1")
    follow(console, "House rules")
    console.get_by_role("radio", name="Tournament").check()
    expect(console.get_by_label("Points to win")).to_have_value("350")
    tap(console, "Save")
    follow(console, "Format")
    console.get_by_label("Tables in a match").fill("3")
    console.get_by_label("Games at each table").fill("3")
    tap(console, "Save")

    follow(console, "Draw the fixtures")
    console.get_by_label("First night").fill("2097-10-01")
    console.get_by_label("Weeks off").fill("24 December 2097\n31 Dec 2097")
    tap(console, "Draw the fixtures")
    expect(console.get_by_text("No venue is double-booked")).to_be_visible()
    first = Competition.objects.get(name="Division 1")
    visitor = new_page()
    assert visitor.goto(first.get_absolute_url()).status == 404
    tap(console, "Publish the fixtures")
    expect(console.get_by_text("The fixtures are published")).to_be_visible()
    visitor.reload()
    expect(visitor.locator(".standings tbody th a").first).to_have_text("007")

    nights = Counter((match.venue_id, match.starts_at.date()) for match in Match.objects.all())
    dates = {night for _, night in nights}
    assert (sum(nights.values()), max(nights.values()), len(dates)) == (270, 1, 18)
    assert not dates & {date(2097, 12, 24), date(2097, 12, 31)}
    assert first.rules["bid_by"] == "side"

    console.goto(club.url(f"rounds/{first.rounds.first().pk}/cards/"))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", console.pdf(format=paper))) == 5
