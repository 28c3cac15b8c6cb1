"""`score`, `referee` and `draw`, and their twins in the API. None may touch the database."""

import csv
import io
import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = json.loads((Path(__file__).parents[1] / "scoring" / "cases.json").read_text())
QUESTION = {"game": "spoil_five", "trump": "C", "trick": ["9C"], "holding": ["JC", "3C", "KD"]}


def run(*arguments):
    out, err, code = io.StringIO(), io.StringIO(), 0
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except SystemExit as stopped:
        code = stopped.code
    return code, out.getvalue(), err.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(content, name="sheet.json"):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        return tmp_path / name

    return write


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_the_command_and_the_api_agree_on_every_worked_sheet(case, file, client):
    code, out, _ = run("score", "--json", file(case["sheet"]))
    printed, reply = (
        json.loads(out),
        client.post("/api/v1/score/", case["sheet"], "application/json"),
    )
    del printed["file"]
    assert printed == reply.json()
    if "expect" in case:
        assert (code, reply.status_code) == (0, 200)
        assert {key: printed[key] for key in case["expect"]} == case["expect"]
    else:
        assert (code, reply.status_code) == (1, 400)
        assert printed["problems"][0]["hand"] == case["problem_in_hand"]


def test_the_readable_score_shows_the_arithmetic(file):
    _, out, _ = run("score", file(CASES[0]["sheet"]))
    assert "Side 0: Bid 4, took 6: made (+40)" in out
    assert out.splitlines()[-2].split()[:3] == ["Total", "42", "70"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_sheet_saved_by_windows_reads_the_same(file, encoding):
    _, out, _ = run("score", "--json", file(json.dumps(CASES[0]["sheet"]).encode(encoding)))
    assert json.loads(out)["totals"] == [42, 70]


def test_each_bad_file_gets_its_own_line_and_the_good_ones_are_still_scored(file, tmp_path):
    files = [
        file(b"{nope", "a"),
        tmp_path / "missing",
        file(b"[" * 100_000, "b"),
        file(b" " * 2_000_000, "c"),
        file(CASES[0]["sheet"]),
    ]
    code, out, err = run("score", "--json", *files)
    *bad, good = map(json.loads, out.splitlines())
    assert [each["problems"][0]["code"] for each in bad] == [
        "not_json",
        "unreadable",
        "too_deep",
        "too_large",
    ]
    assert (code, good["totals"], len(err.splitlines())) == (1, [42, 70], 4)


def test_the_referee_answers_and_refuses_alike_by_command_and_api(file, client):
    _, out, _ = run("referee", "--json", file(QUESTION))
    reply = client.post("/api/v1/referee/", QUESTION, "application/json").json()
    assert json.loads(out)["legal"] == reply["legal"] == ["JC", "3C"]
    assert "May be played: JC 3C" in run("referee", file(QUESTION))[1]
    twice = {**QUESTION, "holding": ["9C"]}
    assert run("referee", file(twice))[0] == 1
    assert (
        client.post("/api/v1/referee/", twice, "application/json").json()["problems"][0]["code"]
        == "card_twice"
    )


def draw(*arguments):
    _, out, _ = run("draw", *arguments)
    assert out.startswith("division,round,table,side,entrant\n")
    tables = {}
    for row in csv.DictReader(io.StringIO(out)):
        sides = tables.setdefault((row["division"], int(row["round"]), int(row["table"])), {})
        sides.setdefault(int(row["side"]), []).append(row["entrant"])
    return tables


def test_a_double_round_robin_has_everyone_at_home_to_everyone():
    tables = draw("round-robin", "--entrants", 5, "--meetings", 2)
    assert len({(sides[1][0], sides[2][0]) for sides in tables.values()}) == len(tables) == 20
    assert len(draw("round-robin", "--entrants", 5)) == 10


def test_teams_who_share_a_pub_are_never_both_at_home(file):
    lines = ["Winter league;;", "", "Team Name;DIVISION;Pub"]
    lines += [f"Seán {n};{'AB'[n % 2]};Pub {n // 2}" for n in range(12)]
    tables = draw(
        "round-robin", "--teams", file("\r\n".join(lines).encode("cp1252")), "--meetings", 2
    )
    hosts = Counter(
        (week, int(sides[1][0].removeprefix("Seán ")) // 2)
        for (_, week, _), sides in tables.items()
    )
    assert (len(tables), max(hosts.values())) == (60, 1)
    assert {division for division, _, _ in tables} == {"A", "B"}


def test_a_file_of_teams_is_read_in_the_chosen_encoding(file):
    teams = file("Team\nDvořák\nAces".encode("cp1250"))
    assert "Dvořák" in run("draw", "round-robin", "--teams", teams, "--encoding", "cp1250")[1]
    for wrong in ("utf-8", "klingon", "hex"):
        with pytest.raises(CommandError, match=f"(?s){wrong}.*--encoding"):
            run("draw", "round-robin", "--teams", teams, "--encoding", wrong)


@pytest.mark.parametrize(("capacity", "clashes"), [(3, 0), (2, 5)])
def test_a_hall_hosts_as_many_matches_as_its_capacity_says(file, capacity, clashes):
    lines = ["Team,Venue,Capacity", *(f"Team {n},The Hall,{capacity}" for n in range(6))]
    _, _, err = run("draw", "round-robin", "--teams", file("\n".join(lines).encode()))
    assert err.count("Clash: The Hall has 3 matches") == clashes


def test_a_knockout_gives_the_top_seeds_the_byes():
    assert [sides[1] + sides[2] for sides in draw("knockout", "--entrants", 6).values()] == [
        ["4", "5"],
        ["3", "6"],
    ]


def test_partners_and_tables_never_repeat_when_they_need_not():
    pairs = [
        frozenset(side)
        for sides in draw("partners", "--entrants", 9).values()
        for side in sides.values()
    ]
    assert len(set(pairs)) == len(pairs) == 36
    tables = draw("tables", "--entrants", 16, "--seats", 4, "--rounds", 5).values()
    met = [
        frozenset(pair)
        for sides in tables
        for pair in combinations([each[0] for each in sides.values()], 2)
    ]
    assert len(set(met)) == len(met) == 120


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["knockout", "--entrants", "1"], "from 2 to 1024"),
        (["partners", "--entrants", "3"], "(?i)four|4"),
        (["round-robin", "--teams", "nowhere.csv"], "Can't read that file"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(arguments, message):
    with pytest.raises(CommandError, match=message):
        run("draw", *arguments)
