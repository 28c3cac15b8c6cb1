from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.games import GAMES
from scoring.games.cards import DECK, SUIT_SYMBOLS, SUITS
from scoring.games.referee import asks, card_order


@require_safe
def referee(request: HttpRequest) -> HttpResponse:
    """A pad links here with its game and, where the game has it, its `must_trump`."""
    game = GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))
    has_rule = "must_trump" in game.rules_type.options()
    setup = {
        "api": reverse("api:referee"),
        "game": game.key,
        "asks": asdict(asks(game.key)),
        "must_trump": request.GET.get("must_trump") != "false" if has_rule else None,
        "suits": [
            {"code": code, "name": SUITS[code], "symbol": SUIT_SYMBOLS[code]} for code in SUITS
        ],
        "deck": [
            {"code": c.code, "suit": c.suit, "name": c.name, "symbol": c.symbol, "red": c.red}
            for c in DECK
        ],
    }
    context = {
        "game": game,
        "games": GAMES.values(),
        "setup": setup,
        "order": card_order(game.key),
        "from_pad": request.GET.get("from") == "pad",
    }
    return render(request, "referee.html", context)
