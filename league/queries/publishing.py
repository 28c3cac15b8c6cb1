"""The league's own words, as its readers may see them."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Q

from league.models import League, Notice, Page
from league.queries.listings import start_of_tonight
from league.queries.mentions import hider

Words = TypeVar("Words", Notice, Page)


def current_notices(league: League) -> list[Notice]:
    return with_names_hidden(league, league.notices.filter(not_ended(league)))


def not_ended(league: League) -> Q:
    return Q(ends_on=None) | Q(ends_on__gte=start_of_tonight(league).date())


def with_names_hidden(league: League, rows: Iterable[Words]) -> list[Words]:
    """Changed in place, and so never to be saved."""
    if shown := list(rows):
        hide = hider(league)
        for each in shown:
            each.title, each.text = hide(each.title), hide(each.text)
    return shown
