from collections.abc import Mapping

from django.db import transaction

from league.models import Match, Round, Season
from league.services.actors import Actor
from league.services.play.matches import Pairing, create_matches
from league.services.rate_limits import check_friendly_rate
from league.services.seasons.competitions import create
from scoring.games import GAMES
from scoring.problems import Refused
from scoring.tournament.formats import FRIENDLY


@transaction.atomic
def start_friendly(
    actor: Actor, season: Season, game: str, rules: Mapping[str, object], names: list[str]
) -> Match:
    """A friendly is a competition of one match, which no list or table shows."""
    check_friendly_rate(actor, season.league)
    card_game = GAMES[game]
    if len(names) not in card_game.sides:
        least, most = card_game.sides[0], card_game.sides[-1]
        needs = least if least == most else f"{least} to {most}"
        message = f"{card_game.name} has {needs} sides, and you gave {len(names)}."
        raise Refused.invalid("side_count", message, field="names")
    competition = create(
        actor, season, name="Friendly", game=game, format=FRIENDLY.key, of_teams=True, rules=rules
    )
    only_round = Round.objects.create(competition=competition, number=1, name=card_game.name)
    match = Match(competition=competition, round=only_round, number=1)
    return create_matches([Pairing(match, [()] * len(names), names)])[0]
