"""Leagues and their venues."""

from itertools import count
from typing import Any

from django.db import transaction
from django.utils.text import slugify

from league.models import League, Organiser, Season, User, Venue
from league.services.actors import Actor, log
from league.services.locking import revise_all
from league.services.saving import store


@transaction.atomic
def create_league(owner: User, name: str, time_zone: str, season: str, **settings: Any) -> League:
    league = League.objects.create(
        name=name, slug=_free_slug(name), time_zone=time_zone, **settings
    )
    role = Organiser.objects.create(league=league, user=owner, is_owner=True)
    Season.objects.create(league=league, name=season)
    log(Actor.organiser(role), league, "Made the league.")
    return league


def _free_slug(name: str) -> str:
    stem = slugify(name)[:50].strip("-") or "league"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in candidates if not League.objects.filter(slug=each).exists())


@transaction.atomic
def update_league(actor: Actor, league: League, **settings: Any) -> None:
    # The league before its competitions, as an import takes them, or the two could deadlock.
    store(actor, league, league, settings)
    revise_all(league.competitions.all())


@transaction.atomic
def save_venue(actor: Actor, venue: Venue, **changes: Any) -> Venue:
    store(actor, venue.league, venue, changes)
    revise_all(venue.league.competitions.filter(matches__venue=venue))
    return venue
