"""Makes a series, and its next night."""

from itertools import count
from typing import Any

from django.db import transaction

from league.models import Competition, Entrant, NightPrizes, Season, Series
from league.queries.listings import start_of_tonight
from league.services.actors import Actor, log
from league.services.draws.base import new_seed
from league.services.locking import locked, one_write, revise_all, revise_league
from league.services.people import entrants, rosters
from league.services.play.consequences import follow_up
from league.services.play.endings import keep_prizes
from league.services.play.pools import open_night_with
from league.services.saving import refuse_taken_name, store
from league.services.seasons import competitions
from league.services.seasons.seasons import night_after
from league.snapshots.series import prizes_for, standings_of
from league.text import name_key
from scoring.checker import join_words
from scoring.problems import Refused
from scoring.tournament import jackpot

NIGHTS_THAT_MAKE_A_REGULAR = 8  # Whoever came to any of the last so many is listed at the door.


@transaction.atomic
def save_series(
    actor: Actor,
    series: Series,
    *,
    first_night: Competition | None = None,
    corrects_last_night: bool = False,
    **changes: Any,
) -> Series:
    """A night that has ended keeps its prizes, unless this corrects those of the last such."""
    store(actor, series.league, series, changes)
    refuse_taken_name(series.season.series.all(), series, "series this season")
    if bool(series.jackpot) != bool(series.jackpot_points):
        message = "A jackpot needs both its words and the points that win it."
        raise Refused.because(message, field="jackpot_points", code="conflict")
    if series.jackpot_rise and not jackpot.has_an_amount(series.jackpot):
        message = "For the jackpot to rise, write it with one amount, such as €50 or £1,000."
        raise Refused.because(message, field="jackpot", code="conflict")
    if not series.points_by_place and any(each.has_bracket for each in series.nights.all()):
        message = "One of its nights is a knockout, which has no points of its own."
        raise Refused.because(message, field="points_by_place", code="conflict")
    if first_night:
        competitions.configure(actor, first_night, series=series)
    if corrects_last_night and (night := last_to_end(series)):
        with locked(night) as night:
            prizes_for(series, night).save()
            log(actor, series.league, f"Corrected the prizes of {night}.")
    return series


@transaction.atomic
def create_with_a_night(actor: Actor, season: Season, *, name: str, **settings: Any) -> Competition:
    """A new series of that name. Gives its first night."""
    series = save_series(actor, Series(league=season.league, season=season), name=name)
    night = rosters.create_competition(actor, season, name=f"{name}, first night", **settings)
    save_series(actor, series, first_night=night, by_player=night.of_teams)
    return night


def last_to_end(series: Series) -> Competition | None:
    return series.nights.exclude(ended_at=None).order_by("pk").last()


@transaction.atomic
def delete_series(actor: Actor, series: Series) -> None:
    """Its nights stay, each on its own."""
    revise_league(series.league_id)
    nights = revise_all(series.nights.all())
    log(actor, series.league, f"Deleted the series {series}.")
    NightPrizes.objects.filter(night__series=series).delete()
    series.delete()
    for night in nights:
        open_night_with(night, [])


def start_tonight(actor: Actor, series: Series) -> Competition:
    """A draft like the last night, with the regulars listed but not yet ticked in.

    While the last night has not been drawn, that is tonight.
    """
    with one_write():
        revise_league(series.league_id)
        lately = list(series.nights.order_by("-pk")[:NIGHTS_THAT_MAKE_A_REGULAR])
        if not lately:
            raise Refused.because(f"{series} has no night to copy.", code="no_night")
        if Season.objects.filter(pk=series.season_id, is_ended_by_hand=True).exists():
            message = f"The season {series.season} has ended. Reopen it, or start the next one."
            raise Refused.because(message, code="ended")
        if not lately[0].rounds.exists():
            return lately[0]
        (last,) = revise_all(series.nights.filter(pk=lately[0].pk))
        regulars = Entrant.objects.filter(
            competition__in=[each for each in lately if each.of_teams == last.of_teams]
        ).exclude(is_present=False, appearances=None, wins_on_card=None)
        listed = dict.fromkeys(
            each.who
            for each in regulars.select_related(
                "team__first_player", "team__second_player", "player"
            )
            if not _is_erased(each)
        )
        night = night_after(lately[0], name=_name_for_tonight(series), division=None)
        kind = "team" if night.of_teams else "player"
        Entrant.objects.bulk_create(
            Entrant(competition=night, seed=seed, lot=new_seed(), is_present=False, **{kind: who})
            for seed, who in enumerate(listed, 1)
        )
        keep_prizes(last)  # Even if it still waits for a late card.
        follow_up(last)
        log(actor, series.league, f"Started {night}.")
        return night


def enter_leaders(actor: Actor, competition: Competition, series: Series, top: int) -> None:
    """Fill an empty competition from the top of a leaderboard, seeded in that order."""
    rows, league = standings_of(series).rows, series.league
    if not rows:
        raise Refused.because(f"{series} has no results yet.", code="results_missing")
    if rows[top:] and rows[top]["place"] == rows[top - 1]["place"]:
        level = join_words([e["name"] for e in rows if e["place"] == rows[top]["place"]], "and")
        message = (
            f"{level} are level for the last place. Take more or fewer, or enter them by hand."
        )
        raise Refused.because(message, field="top", code="tied")
    of_teams = {bool(each["team"]) for each in rows[:top]}
    with locked(competition) as competition:
        if competition.entrants.exists():
            message = f"{competition} already has teams or players in it. Take them out first."
            raise Refused.because(message, code="has_entrants")
        competition.of_teams, competition.seeded = True in of_teams, competition.has_bracket
        misfit = competition.format_rules.misfit(
            competition.card_game, of_teams=competition.of_teams
        )
        if misfit or len(of_teams) > 1:
            message = f"{series} ranks players one by one, which {competition} can't take."
            raise Refused.because(f"{message} {misfit or ''}".strip(), code="not_a_source")
        competition.save(update_fields=["of_teams", "seeded"])
        known: Any = league.teams if competition.of_teams else league.players
        entrants.enter(
            actor, competition, [known.get(pk=e["team"] or e["player"]) for e in rows[:top]]
        )


def _is_erased(entrant: Entrant) -> bool:
    players = entrant.team.pair if entrant.team else [entrant.player]
    return any(each and each.name == each.anonymous["name"] for each in players)


def _name_for_tonight(series: Series) -> str:
    name = f"{series}, {series.league.write_date(start_of_tonight(series.league), 'j M')}"
    taken = set(map(name_key, series.season.competitions.values_list("name", flat=True)))
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if name_key(each) not in taken)
