from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from league.models import Status
from league.queries.brackets import begun_after, knock_on, wrongly_seated
from league.queries.history import history_of
from league.queries.rulings import rulings_of, tally_of
from league.queries.sheets import late_sheets, sheet_at, sheets_of
from league.queries.standings import entrants_of
from league.services import links, paper
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.matches import PaperForm
from league.web.console.rulings import RULINGS
from league.web.lineups import lineup_page, sides_to_name
from league.web.public.matches import games_shown
from league.web.table.pad import pad_page


@require_safe
@at_desk
def match_page(desk: Desk, pk: int) -> HttpResponse:
    match = desk.match(pk)
    expected = wrongly_seated(match.competition).get(match) if match.slot else None
    dispute = rulings_of(match).dispute if match.status == Status.DISPUTED else None
    entrants = entrants_of(match.competition) if expected else {}
    return desk.render(
        "console/match.html",
        match=match,
        competition=match.competition,
        link=links.for_match(match),
        rulings={
            key: each
            for key, each in RULINGS.items()
            if not match.is_set_aside and each.offered(match)
        },
        sides_to_name=sides_to_name(desk.actor, match).values(),
        games=games_shown(match, sheets_of(match)),
        history=history_of(match),
        dispute=dispute,
        disputed_by=match.names[dispute.side or 0] if dispute else "",
        late=[
            (sheet, [sheet.summarise(hand) for hand in sheet.record.all_hands])
            for sheet in late_sheets(match)
        ],
        is_wrongly_seated=expected is not None,
        expected=[entrants[each] for each in expected or ()],
        knock_on=knock_on(match) if expected is not None else [],
        later=begun_after(match),
    )


@require_safe
@at_desk
def pad(desk: Desk, pk: int) -> HttpResponse:
    return pad_page(desk.request, desk.actor, desk.match(pk), desk.url("match", pk))


@at_desk
def lineup(desk: Desk, pk: int, position: int) -> HttpResponse:
    return lineup_page(desk.request, desk.actor, desk.match(pk), position, desk.url("match", pk))


@at_desk
def key_in(desk: Desk, pk: int) -> HttpResponse:
    match = desk.match(pk)
    games = list(match.games.all())
    addresses = {
        *tally_of(match, games, rulings_of(match)).to_play,
        *(game.address for game in games),
    }
    back = ("night", match.competition_id) if "night" in desk.request.GET else ("match", pk)
    if not addresses:
        return desk.done("Every table was conceded, so there is nothing to key in.", *back)

    def act(form: PaperForm) -> HttpResponse:
        paper.key_in(desk.actor, match, form.records)
        return desk.done(f"{match} is keyed in.", *back)

    form = PaperForm(
        match, [sheet_at(match, address) for address in sorted(addresses)], **desk.posted
    )
    return desk.form(
        form, act, "console/paper.html", match=match, later=begun_after(match), back=desk.url(*back)
    )


@require_POST
@at_desk
def answer_late(desk: Desk, pk: int) -> HttpResponse:
    match, use_them = desk.match(pk), "use" in desk.request.POST
    return desk.press(
        lambda: paper.answer_late_entries(desk.actor, match, use_them=use_them),
        "The phone's sheet now stands." if use_them else "The result stays as it was.",
        "match",
        pk,
    )
