from scoring.tournament.double_elimination import double_elimination
from scoring.tournament.knockout import knockout, table_knockout
from scoring.tournament.progress import Played, resolve


def places(bracket, played=(), *, until=None):
    """The places when the better seed wins every match not in `played`, or titled `until`."""
    played = dict(played)
    while True:
        progress = resolve(bracket, played)
        results = {
            key: Played(state.entrants, tuple(sorted(state.entrants)))
            for key, state in progress.slots.items()
            if state.status == "ready" and state.slot.title != until
        }
        if not results:
            return progress.places
        played |= results


def test_eight_with_a_third_place_match():
    ranking = places(knockout(range(1, 9), third_place=True))
    assert ranking == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}


def test_beaten_semi_finalists_otherwise_share_third():
    assert places(knockout(range(1, 6))) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5}


def test_places_are_given_as_soon_as_they_are_settled():
    bracket = knockout(range(1, 6), third_place=True)
    assert places(bracket, until="Quarter-finals") == {}
    assert places(bracket, until="Semi-finals") == {5: 5}
    assert places(bracket, until="Final") == {3: 3, 4: 4, 5: 5}
    assert places(bracket, until="Third place") == {1: 1, 2: 2, 5: 5}


def test_if_neither_turns_up_to_a_semi_final_the_other_winner_takes_the_cup():
    for third_place in (False, True):
        bracket = knockout(range(1, 5), third_place=third_place)
        assert places(bracket, {"main-1-1": Played((1, 4), ())}) == {2: 1, 3: 2, 1: 3, 4: 3}


def test_if_neither_turns_up_to_the_final_nobody_is_first():
    assert places(knockout([1, 2, 3]), {"main-2-1": Played((1, 2), ())}) == {1: 2, 2: 2, 3: 3}


def test_an_absentee_ranks_below_those_who_played_and_lost():
    absent = {"main-1-1": Played((1, 4), (4,))}
    assert places(knockout(range(1, 5)), absent) == {2: 1, 4: 2, 3: 3, 1: 4}


def test_an_absentee_from_the_winners_final_keeps_third_place():
    absent = {"main-2-1": Played((1, 2), (2,))}
    assert places(double_elimination(range(1, 5)), absent) == {2: 1, 3: 2, 1: 3, 4: 4}


def test_tables_rank_by_round_and_then_by_place_at_the_table():
    ranking = places(table_knockout(range(1, 9), seats=4, through=2))
    assert list(ranking.values()) == [1, 2, 3, 4, 5, 5, 7, 7]


def test_a_final_table_may_share_places():
    final = {"main-1-1": Played((1, 2, 3, 4), (4, 3, 2, 1), (1, 1, 3, 3))}
    assert places(table_knockout(range(1, 5), seats=4, through=2), final) == {
        3: 1,
        4: 1,
        1: 3,
        2: 3,
    }


def test_level_with_a_qualifier_but_put_out_ranks_with_the_others_who_just_missed():
    level = {"main-1-1": Played((1, 4, 5), (1, 4, 5), (1, 2, 2))}
    ranking = places(table_knockout(range(1, 7), seats=4, through=2), level)
    assert (ranking[5], ranking[6]) == (5, 5)
