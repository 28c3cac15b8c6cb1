import pytest

from scoring.problems import Refused
from scoring.tournament.slot_state import Played


@pytest.mark.parametrize(
    ("match", "message"),
    [
        (((1, 1), None), "seated twice"),
        (((1, 2), (1, 3)), "only those in the match"),
        (((1, 2), (1, 1)), "only once"),
        (((1, 2), (1, 2), (1,)), "one place for each"),
    ],
)
def test_an_impossible_match_is_refused(match, message):
    with pytest.raises(Refused, match=message):
        Played(*match)
