"""Settles arguments about play: which card is winning, which may be played, and why."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scoring.checker import Checker
from scoring.games import GAMES, AnyGame
from scoring.games.five_family import FiveFamilyRules
from scoring.games.referee import five_order, five_play, spades_play
from scoring.games.referee.question import QUESTION_KEYS, Asks, Question, read_game, read_question
from scoring.games.referee.ranking import OrderRow
from scoring.games.referee.ruling import Answer
from scoring.games.spades.rules import SpadesRules

__all__ = ["Answer", "Asks", "OrderRow", "answer", "asks", "card_order"]


@dataclass(frozen=True, slots=True)
class _Referee:
    asks: Asks
    card_order: tuple[OrderRow, ...]
    judge: Callable[[Question[Any]], Answer]


# Found by a game's rules, so that a new member of a family needs no entry here.
_REFEREES = {
    SpadesRules: _Referee(spades_play.ASKS, spades_play.CARD_ORDER, spades_play.judge),
    FiveFamilyRules: _Referee(five_play.ASKS, five_order.CARD_ORDER, five_play.judge),
}


def answer(question: object) -> Answer:
    """Answer a question given as untrusted JSON, or raise `Refused` with all its problems."""
    check = Checker()
    parts = check.mapping(question, "", "A question", QUESTION_KEYS)
    game = read_game(check, parts.get("game"))
    referee = _referee_of(game)
    return referee.judge(read_question(check, game, referee.asks, parts))


def asks(game_key: str) -> Asks:
    """What a question about this game may say."""
    return _referee_of(GAMES[game_key]).asks


def card_order(game_key: str) -> list[OrderRow]:
    """The order that the referee judges by, as rows to print."""
    return list(_referee_of(GAMES[game_key]).card_order)


def _referee_of(game: AnyGame) -> _Referee:
    return next(each for rules, each in _REFEREES.items() if issubclass(game.rules_type, rules))
