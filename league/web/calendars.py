"""A calendar feed. Times are in UTC, so they are right across clock changes in any app."""

from datetime import UTC, timedelta
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse

from league.access import absolute
from league.models import Match
from league.models.matches import MatchQuerySet
from league.text import tidy

if TYPE_CHECKING:
    from icalendar import Event

MATCH_LASTS = timedelta(hours=3)


def feed_of(request: HttpRequest, name: str, matches: MatchQuerySet) -> HttpResponse:
    from icalendar import Calendar

    calendar = Calendar()
    calendar.add("prodid", "-//Beermat//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", tidy(name))
    for match in matches.dated().with_sides():
        calendar.add_component(_event(request, match))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, match: Match) -> "Event":
    from icalendar import Event

    assert match.starts_at is not None
    event = Event()
    # A match keeps its uid when it moves, and the sequence tells a calendar which is newer.
    event.add("uid", f"{match.uid}@beermat")
    # Whatever changes an event, be it a ruling, a name or a time, raises the revision.
    event.add("sequence", match.competition.revision)
    event.add("dtstamp", match.competition.revised_at)
    event.add("dtstart", match.starts_at.astimezone(UTC))
    event.add("dtend", match.starts_at.astimezone(UTC) + MATCH_LASTS)
    event.add("summary", tidy(str(match)))
    event.add("description", tidy(f"{match.competition}, {match.round}"))
    event.add("status", "CANCELLED" if match.is_off else "CONFIRMED")
    event.add("url", absolute(request, match.get_absolute_url()))
    if match.venue:
        event.add(
            "location", tidy(", ".join(filter(None, [match.venue.name, match.venue.address])))
        )
    return event
