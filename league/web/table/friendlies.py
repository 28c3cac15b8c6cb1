"""Whoever holds a friendly's link can change its rules, and play again."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.models import Link, Match
from league.services.people import links
from league.services.seasons import competitions, friendlies
from league.web.errors import error_page
from league.web.forms import form_page, form_view, posted
from league.web.presets import RulesForm
from league.web.table.context import actor_of, link_view, match_of
from scoring.problems import Refused


def _friendly(link: Link, pk: int) -> Match:
    match = match_of(link, pk)
    if not match.competition.is_friendly:
        raise Http404
    return match


@form_view
@link_view
def rules(request: HttpRequest, link: Link, pk: int) -> HttpResponse:
    match = _friendly(link, pk)

    def act(form: RulesForm) -> HttpResponse:
        competitions.configure(actor_of(request, link), match.competition, rules=form.chosen())
        return redirect(link)

    form = RulesForm(match.competition, **posted(request))
    return form_page(
        request, form, act, "table/rules.html", link=link, match=match, saw=match.is_unbegun
    )


@require_POST
@link_view
def again(request: HttpRequest, link: Link, pk: int) -> HttpResponse:
    try:
        return redirect(
            links.for_match(friendlies.play_again(actor_of(request, link), _friendly(link, pk)))
        )
    except Refused as refusal:
        return error_page(request, 429, "too_fast", "That can't be started now", str(refusal))
