"""Worked sheets with known answers."""

import json
from pathlib import Path

import pytest

from scoring.problems import Refused
from scoring.sheet import score

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_sheet_gets_its_known_answer(case):
    if "expect" in case:
        result = score(case["sheet"]).as_json()
        assert {key: result[key] for key in case["expect"]} == case["expect"]
    else:
        with pytest.raises(Refused) as refusal:
            score(case["sheet"])
        assert {each.hand for each in refusal.value.problems} == {case["problem_in_hand"]}
