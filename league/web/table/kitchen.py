"""Score a game with no league: the pad, with all that it keeps left on the phone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.models import Competition
from league.web.presets import RulesForm
from scoring.games import GAMES
from scoring.games.referee import asks


@require_safe
def kitchen(request: HttpRequest) -> HttpResponse:
    games = {
        key: {
            "name": game.name,
            "pad": game.pad,
            "unit": game.unit,
            "dealers": {sides: game.dealers(sides) for sides in game.sides},
            "penalty_kinds": game.penalty_kinds,
            "rules": game.rules_type().as_json(),
            "rules_of_play": asks(key).rules,
        }
        for key, game in GAMES.items()
    }
    forms = [
        (game, RulesForm(Competition(game=key, rules={}), auto_id=f"{key}-%s"))
        for key, game in GAMES.items()
    ]
    return render(request, "table/kitchen.html", {"games": games, "forms": forms})
