"""`standings` may not touch the database."""

import pytest
from django.core.management import CommandError

from tests.management.test_commands import run

HEADER = "division,place,name,played,won,drawn,lost,games_for,games_against,points"


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "results.csv").write_bytes(content)
        return tmp_path / "results.csv"

    return write


def test_it_prints_each_divisions_table(file):
    text = "Div,Home,Away,Score\n1,Seán's,Bell,5-3\n"
    text += "1,The Bell,Seán's,4-4\n2,=A1,Moon,w/o Moon\nCup,Bell,Moon,2-1"
    _, out, err = run(
        "standings",
        file(text.encode("mac-roman")),
        "--points",
        "3,1/2,0",
        "--encoding",
        "mac-roman",
    )
    assert out.splitlines() == [
        HEADER,
        "Division 1,1,Seán's,2,1,1,0,9,7,3.5",
        "Division 1,2,Bell,2,0,1,1,7,9,0.5",
        "Division 2,1,Moon,1,1,0,0,1,0,3",
        "Division 2,2,'=A1,1,0,0,1,0,1,0",
    ]
    assert "“The Bell” is read as “Bell”" in err
    assert "Cup is a cup" in err


def test_columns_are_named_in_order(file):
    _, out, _ = run(
        "standings", file(b"x,Bell,Crown,4,5"), "--columns", ",away,home,away_score,home_score"
    )
    assert out.splitlines()[1] == "League,1,Crown,1,1,0,0,5,4,2"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "row 3"), (["--points", "3,1"], "three numbers"), (["--columns", "hom"], "hom")],
)
def test_a_mistake_names_its_cause(file, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("standings", file(b"Home,Away,Score\nA,B,5-4\nB,A,05-Apr"), *arguments)
