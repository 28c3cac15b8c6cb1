"""Random legal deals, played card by card through the referee, must satisfy the scorer."""

from random import Random

import pytest

from scoring.games.cards import BIG_JOKER, DECK, JOKER, LITTLE_JOKER, Card
from scoring.games.referee import answer
from scoring.games.referee.five_order import ranking_for
from scoring.sheet import score

SEEDS = range(3)


def codes(cards):
    return [card.code for card in cards]


def deal(random, players, each, jokers=()):
    pack = random.sample([*DECK, *jokers], len(DECK) + len(jokers))
    return [pack[seat * each : (seat + 1) * each] for seat in range(players)], pack[-1]


def play_trick(random, question, holdings, leader):
    """The seat that takes the trick, and who played each card, in order."""
    played = {}
    for turn in range(len(holdings)):
        seat = (leader + turn) % len(holdings)
        ruling = answer(question | {"trick": codes(played), "holding": codes(holdings[seat])})
        card = random.choice(ruling.legal)
        holdings[seat].remove(card)
        played[card] = seat
    winning = answer(question | {"trick": codes(played)}).winning
    return list(played.values())[winning], played


def suit(card):
    """In Spades, where a joker is a spade."""
    return card.suit or "S"


def play_spades(random, dealer, game="spades", players=4, jokers="none"):
    """Each seat's tricks."""
    extra = () if jokers == "none" else (BIG_JOKER, LITTLE_JOKER)
    holdings, _ = deal(random, players, 52 // players, extra)
    taken, leader, broken = [0] * players, (dealer + 1) % players, False
    while holdings[0]:
        question = {"game": game, "spades_broken": broken, "rules": {"jokers": jokers}}
        winner, played = play_trick(random, question, holdings, leader)
        led, *rest = played
        if suit(led) == "S" and not broken:
            assert all(suit(card) == "S" for card in holdings[leader])
        for card in rest:
            if suit(card) != suit(led):
                assert all(suit(held) != suit(led) for held in holdings[played[card]])
                broken = broken or suit(card) == "S"
        assert played.get(BIG_JOKER, winner) == winner
        taken[winner] += 1
        leader = winner
    return taken


def offer_robbing(random, game, holdings, turned, dealer):
    """Let the seat with the right rob, or keep quiet. Says whether an ace is now silent."""
    question = {"game": game, "turned": turned.code}
    robbers = [
        seat
        for seat, holding in enumerate(holdings)
        if answer(question | {"holding": codes(holding), "dealer": seat == dealer}).may_rob
    ]
    ace = Card("A", turned.suit)
    dealt_the_ace = [seat for seat, holding in enumerate(holdings) if ace in holding]
    assert robbers == ([dealer] if turned == ace else dealt_the_ace)
    if dealt_the_ace and random.random() < 0.3:
        return True
    for seat in robbers:
        holdings[seat][random.randrange(5)] = turned
    return False


def play_five(random, sheet, players):
    """The seat that took each trick, and the seat that played the best trump, if any did."""
    dealer = len(sheet["hands"]) % players
    holdings, turned = deal(random, players, 5)
    silent_ace = offer_robbing(random, sheet["game"], holdings, turned, dealer)
    question = {
        "game": sheet["game"],
        "rules": sheet["rules"],
        "trump": turned.suit,
        "silent_ace": silent_ace,
    }
    return play_five_tricks(random, question, holdings, (dealer + 1) % players)


def play_five_tricks(random, question, holdings, leader):
    winners, played_by = [], {}
    for _ in range(5):
        leader, played = play_trick(random, question, holdings, leader)
        winners.append(leader)
        played_by |= played
    silent_ace, joker = question.get("silent_ace"), question["rules"].get("joker")
    trumps = ranking_for(question["trump"], silent_ace=silent_ace, joker=joker).trumps
    return winners, next((played_by[card] for card in trumps if card in played_by), None)


def spoil_five_hand(random, winners, players):
    tricks = [winners.count(seat) for seat in range(players)]
    if max(tricks) < 3:
        return {"result": "spoiled", "tricks": tricks}
    result = "won"
    if len(set(winners[:3])) == 1 and random.random() < 0.5:
        result = "jinx_made" if max(tricks) == 5 else "jinx_failed"
    return {"result": result, "side": tricks.index(max(tricks)), "tricks": tricks}


def new_sheet(random, game, sides, **rules):
    rules["must_trump"] = random.random() < 0.5
    return {"game": game, "sides": sides, "rules": rules, "hands": []}


@pytest.mark.parametrize("seed", SEEDS)
def test_refereed_games_of_spades_are_accepted(seed):
    random = Random(seed)
    sheet = {"game": "spades", "rules": {"hand_limit": 8}, "hands": []}
    while not score(sheet).state.ending:
        taken = play_spades(random, dealer=len(sheet["hands"]) % 4)
        bids = [random.choice(["nil", 1, 2, 3, 4, 5]) for _ in range(4)]
        sheet["hands"].append(
            {"bids": [bids[::2], bids[1::2]], "tricks": [taken[::2], taken[1::2]]}
        )
    assert len(score(sheet).steps) == len(sheet["hands"])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sides", range(2, 11))
def test_refereed_games_of_spoil_five_are_accepted_and_lose_no_chip(sides, seed):
    random = Random(f"{sides} {seed}")
    sheet = new_sheet(random, "spoil_five", sides, deals=5, leftover="carry")
    while not (state := score(sheet).state).ending:
        winners, _ = play_five(random, sheet, sides)
        sheet["hands"].append(spoil_five_hand(random, winners, sides))
    assert sum(state.totals) + state.pool == 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "target"), [("twenty_five", 25), ("forty_five", 45)])
@pytest.mark.parametrize(
    ("sides", "partners"), [*((sides, 1) for sides in range(2, 11)), (2, 2), (3, 2), (3, 3), (5, 2)]
)
def test_refereed_games_for_points_are_accepted_and_have_one_winner(
    sides, partners, game, target, seed
):
    random = Random(f"{sides} {partners} {game} {seed}")
    sheet = new_sheet(random, game, sides)
    while not (state := score(sheet).state).ending:
        winners, best = play_five(random, sheet, sides * partners)
        sheet["hands"].append(
            {
                "trick_winners": [seat % sides for seat in winners],
                "best_trump": None if best is None else best % sides,
            }
        )
    reached = tuple(side for side, total in enumerate(state.totals) if total >= target)
    assert len(reached) == 1
    assert state.ending.winners == reached


@pytest.mark.parametrize("jokers", ["none", "two", "two_and_deuce"])
@pytest.mark.parametrize("players", [3, 4])
def test_refereed_games_of_solo_spades_are_accepted(players, jokers):
    random, hands = Random(f"{players} {jokers}"), []
    rules = {"hand_limit": 6, "jokers": jokers}
    sheet = {"game": "solo_spades", "sides": players, "rules": rules, "hands": hands}
    while not (state := score(sheet).state).ending:
        taken = play_spades(random, len(hands) % players, "solo_spades", players, jokers)
        hands.append({"bids": random.choices(["nil", 2, 3, 4, 5], k=players), "tricks": taken})
    assert state.totals[state.ending.winners[0]] == max(state.totals)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["auction_forty_five", "one_ten"])
@pytest.mark.parametrize(("sides", "partners"), [(2, 1), (2, 2), (2, 3), (3, 2), (5, 1), (8, 1)])
def test_refereed_auctions_are_accepted_and_the_winner_is_on_the_target(
    sides, partners, game, seed
):
    random, players = Random(f"{sides} {partners} {game} {seed}"), sides * partners
    sheet = new_sheet(random, game, sides, joker=game == "one_ten", target=55)
    while not (state := score(sheet).state).ending:
        holdings, _ = deal(random, players, 5, [JOKER] * sheet["rules"]["joker"])
        question = {"game": game, "rules": sheet["rules"], "trump": random.choice("HDCS")}
        winners, best = play_five_tricks(random, question, holdings, random.randrange(players))
        play = {
            "trick_winners": [seat % sides for seat in winners],
            "best_trump": None if best is None else best % sides,
        }
        sheet["hands"].append({"bidder": winners[0] % sides, "bid": 15, **play})
    (winner,), bidder = state.ending.winners, sheet["hands"][-1]["bidder"]
    assert state.totals[winner] >= 55
    assert winner == bidder or state.totals[bidder] < 55
