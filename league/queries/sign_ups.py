"""Whether a sign-up page is taking names, and how many places it has left."""

from django.db.models import Q
from django.utils import timezone

from league.models import Season, SignUp, SignUpPage

State = SignUp.State


def is_drawn(page: SignUpPage) -> bool:
    return page.competition is not None and page.competition.rounds.exists()


def why_closed(page: SignUpPage) -> str:
    """Empty while it is open."""
    if page.closes_on and page.closes_on < timezone.localdate(timezone=page.league.zone):
        return f"Sign-up closed on {page.league.write_date(page.closes_on, 'j F')}."
    if is_drawn(page):
        return "The draw is made, so sign-up has closed. Ask the organiser."
    return "" if page.is_open else "Sign-up is closed."


def open_pages(season: Season) -> list[SignUpPage]:
    """Of this season and any later one."""
    pages = season.league.sign_up_pages.filter(is_open=True, season__pk__gte=season.pk)
    listed = pages.filter(competition__rounds=None).select_related(
        "competition", "season", "league"
    )
    return [each for each in listed if not why_closed(each)]


def places_left(page: SignUpPage) -> int | None:
    """Anyone whom the organiser entered has a place too. None is no limit."""
    if page.places is None:
        return None
    taken = page.sign_ups.filter(state=State.ALONE).count()
    if page.competition:
        entered = page.competition.entrants.filter(withdrawal="")
        taken += entered.filter(Q(is_present=True) | Q(sign_ups__state=State.IN)).distinct().count()
    else:
        taken += page.sign_ups.filter(state=State.IN).count()
    return max(0, page.places - taken)
