"""The browser's copy of the scoring gives the same answers as the Python, word for word."""

import json
import re
from pathlib import Path

import pytest

from scoring.games import GAMES
from scoring.games.options import Choice, Flag
from scoring.sheet import replay, summarise
from tests.scoring.sheets import names_for, random_sheets

MODULES = Path(__file__).parents[2] / "league/static/beermat/scoring"
SHEETS_OF_EACH_GAME = 1_250
# A code is written as `code: "x"`, or as a key of the table of forbidden bids.
NAMED_CODE = re.compile(r'code: "(\w+)"')
FORBIDDEN_BIDS = re.compile(r"^function forbidden\(.*?^}", re.MULTILINE | re.DOTALL)
TABLE_KEY = re.compile(r"^ {4}(\w+):", re.MULTILINE)

# JSON text both ways: Playwright's own serialiser is many times slower.
SCORE_ALL = """async (text) => {
  const { replay, summarise } = await import("./sheet.js");
  const answers = JSON.parse(text).map(([sheet, names]) => ({
    ...replay(sheet, names),
    summaries: sheet.hands.map((hand) => summarise(sheet.game, hand, names)),
  }));
  const internal = ["sets", "setsRunning"];
  return JSON.stringify(answers, (key, value) => (internal.includes(key) ? undefined : value));
}"""


@pytest.fixture(scope="module")
def sheets():
    return random_sheets(SHEETS_OF_EACH_GAME, seed=1)


@pytest.fixture(scope="module")
def answers(browser, sheets):
    """Each sheet with the browser's answer."""
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*", serve_module)
        page.goto("http://localhost/")
        text = page.evaluate(SCORE_ALL, json.dumps([[each, names_for(each)] for each in sheets]))
    return list(zip(sheets, json.loads(text), strict=True))


def serve_module(route):
    name = route.request.url.rpartition("/")[2]
    if name.endswith(".js"):
        route.fulfill(path=MODULES / name, content_type="text/javascript")
    else:
        route.fulfill(body="<!doctype html>", content_type="text/html")


def answer_in_python(sheet):
    names = names_for(sheet)
    replayed = replay(sheet, names)
    return {
        "steps": [
            {"state": as_in_browser(step.state), "complete": step.complete}
            for step in replayed.steps
        ],
        "state": as_in_browser(replayed.state),
        "problems": [
            {"hand": each.hand, "code": each.code, "message": each.message}
            for each in replayed.problems
        ],
        "summaries": [summarise(replayed.game, hand, names) for hand in sheet["hands"]],
    }


def as_in_browser(state):
    end = state.ending
    return {
        "totals": list(state.totals),
        "dealt": state.dealt,
        "timeCalled": state.time_called,
        "ending": end and {"winners": list(end.winners), "code": end.code, "text": end.text},
        **state.figures(),
    }


def codes_written_in(module):
    source = (MODULES / f"{module}.js").read_text(encoding="utf-8")
    table = "".join(FORBIDDEN_BIDS.findall(source))
    return {*NAMED_CODE.findall(source), *TABLE_KEY.findall(table)}


@pytest.mark.parametrize("key", GAMES)
def test_the_browser_agrees_with_python_on_every_sheet(answers, key):
    of_game = [(sheet, answer) for sheet, answer in answers if sheet["game"] == key]
    assert len(of_game) == SHEETS_OF_EACH_GAME
    for sheet, answer in of_game:
        assert answer == answer_in_python(sheet), json.dumps(sheet)


@pytest.mark.parametrize("key", GAMES)
def test_the_sheets_reach_every_ending_and_problem_that_the_browser_knows(answers, key):
    reached = {
        each["code"]
        for sheet, answer in answers
        for each in [*answer["problems"], answer["state"]["ending"]]
        if each and sheet["game"] == key
    }
    assert reached == codes_written_in("sheet") | codes_written_in(GAMES[key].pad)


@pytest.mark.parametrize("key", GAMES)
def test_every_option_is_varied_in_games_that_get_under_way(answers, key):
    played = [
        sheet["rules"]
        for sheet, answer in answers
        if sheet["game"] == key and answer["state"]["dealt"] >= 1
    ]
    for name, option in GAMES[key].rules_type.options().items():
        if isinstance(option, Flag):
            expected = {True, False}
        elif isinstance(option, Choice):
            expected = set(option.choices)
        else:
            expected = {option.default, option.least, option.most}
            expected |= {None} if option.unset else set()
        assert {rules[name] for rules in played} >= expected, name
