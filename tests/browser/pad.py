"""What a player does on the pad."""

from playwright.sync_api import expect

from league.services import links


def address(match):
    return links.for_match(match).get_absolute_url()


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=str(label), exact=True).click()


def expect_totals(page, *totals):
    shown = [str(total).replace("-", "−") for total in totals]
    expect(page.locator(".totals strong")).to_have_text(shown)


def expect_all_sent(page):
    expect(page.locator("#status")).to_contain_text("All sent")
