"""The games, by the names that sheets use."""

from typing import Any

from scoring.games.auction import AuctionFortyFive, OneTen
from scoring.games.base import CardGame
from scoring.games.spades import Spades
from scoring.games.spades.solo import SoloSpades
from scoring.games.spoil_five import SpoilFive
from scoring.games.twenty_five import FortyFive, TwentyFive

AnyGame = CardGame[Any, Any]

_ALL: tuple[AnyGame, ...] = (
    Spades(),
    SoloSpades(),
    SpoilFive(),
    TwentyFive(),
    FortyFive(),
    AuctionFortyFive(),
    OneTen(),
)
GAMES = {game.key: game for game in _ALL}
