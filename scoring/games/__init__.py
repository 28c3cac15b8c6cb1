"""The games, by the names that sheets use."""

from typing import Any

from scoring.games.base import CardGame
from scoring.games.spades import Spades
from scoring.games.spoil_five import SpoilFive
from scoring.games.twenty_five import FortyFive, TwentyFive

AnyGame = CardGame[Any, Any]

_ALL: tuple[AnyGame, ...] = (Spades(), SpoilFive(), TwentyFive(), FortyFive())
GAMES = {game.key: game for game in _ALL}
