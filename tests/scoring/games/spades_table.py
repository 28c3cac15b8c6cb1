"""Short ways to write a game of Spades between Us (side 0) and Them (side 1)."""

from scoring.sheet import replay


def hand(bids, tricks, **more):
    return {"bids": bids, "tricks": tricks, **more}


def _replay(hands, rules):
    return replay({"game": "spades", "rules": rules, "hands": list(hands)}, ("Us", "Them"))


def play(*hands, **rules):
    replayed = _replay(hands, rules)
    assert replayed.problems == ()
    return replayed


def totals(*hands, **rules):
    return play(*hands, **rules).state.totals


def ending(*hands, **rules):
    end = play(*hands, **rules).state.ending
    return end and (end.winners, end.code, end.text)


def refusals(*hands, **rules):
    return {each.code: each.message for each in _replay(hands, rules).problems}
