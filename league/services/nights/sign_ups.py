"""People sign up, wait, move up and withdraw. Each write takes the league's lock first."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db import transaction

from league.models import Competition, League, Link, Message, Season, SignUp, SignUpPage
from league.models.links import new_token
from league.phone_numbers import fault_in
from league.queries.sign_ups import Places, SignUpStatus, is_drawn, places_left, why_closed
from league.recent import the_last
from league.services import outbox
from league.services.actors import BEERMAT, Actor, log
from league.services.locking import lock_league, one_write, revise_league
from league.services.nights import entering
from league.services.people import entrants
from league.services.rate_limits import TooFast
from league.services.saving import assign, store
from league.spreadsheets.roster.pairs import pair_in, pair_key
from league.text import name_key
from scoring.problems import Problem, Refused

State = SignUp.State
FROM_ONE_BROWSER_AN_HOUR, TO_ONE_PAGE_AN_HOUR, MOST_ON_A_PAGE = 20, 600, 3_000
_ADDRESS = re.compile(r"://|www\.|@|\w\.(com|net|org|ru|info)\b", re.IGNORECASE)
_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.[^\s@]+|(?=(\D*\d){7})[\d\s()+./-]+")


@contextmanager
def locked_page(page: SignUpPage) -> Iterator[SignUpPage]:
    with one_write():
        lock_league(page.league_id)
        yield SignUpPage.objects.select_related("league", "season").get(pk=page.pk)


def open_page(
    actor: Actor, season: Season, competition: Competition | None = None, **given: Any
) -> SignUpPage:
    with one_write():
        lock_league(season.league_id)
        if competition and (competition.season_id != season.pk or competition.is_friendly):
            message = f"That is not a competition of {season}."
            raise Refused.because(message, field="competition", code="other_season")
        page = season.sign_up_pages.filter(competition=competition).first()
        if page and page.is_open:
            message = f"{competition or season} has a sign-up page already."
            raise Refused.because(message, code="already_open")
        page = page or SignUpPage(league=season.league, season=season, competition=competition)
        is_private = season.league.visibility == League.Visibility.PRIVATE
        store(actor, season.league, page, {"is_open": not is_private, **given})
        return page


def configure(actor: Actor, page: SignUpPage, **changes: Any) -> None:
    with locked_page(page) as page:
        store(actor, page.league, page, changes)
        _move_up(page)


def replace_address(actor: Actor, page: SignUpPage) -> None:
    with locked_page(page) as page:
        revise_league(page.league_id)
        SignUpPage.objects.filter(pk=page.pk).update(token=new_token())
        log(actor, page.league, f"Replaced the address of the sign-up page for {page}.")


def sign_up(
    page: SignUpPage, sender: str, own_links: Collection[Link] = (), **typed: Any
) -> SignUp:
    """`own_links` are the private links that have been opened on the sender's phone."""
    asked = SignUp(page=page, sender=sender)
    assign(asked, typed)
    _check(asked)
    with locked_page(page) as page:
        if why := why_closed(page):
            raise Refused.because(why, code="closed")
        _check_rate(page, sender)
        places = Places(page)
        twin = _sharing_a_name(places, asked)
        if twin and sender and (twin.sender, pair_key(str(twin))) == (sender, pair_key(str(asked))):
            return twin
        if twin:
            asked.state, asked.problem = (
                State.ASKED,
                f"This shares a name with {twin}, who signed up first.",
            )
        else:
            asked.problem = entering.why_not_trusted(places.directory, asked, own_links)
            asked.had_new_names = not entering.why_not_trusted(places.directory, asked)
            asked.is_vouched_for = not (asked.problem or asked.had_new_names)
            asked.state = State.ASKED if page.needs_approval else State.WAITING
        asked.save()
        _move_up(page, just_asked=asked)
        return SignUp.objects.get(pk=asked.pk)


def _sharing_a_name(places: Places, asked: SignUp) -> SignUp | None:
    def names_of(each: SignUp) -> set[str]:
        return {name_key(name) for name in [*each.names, each.team] if name}

    theirs = (each for each in places.sign_ups if names_of(each) & names_of(asked))
    return next((each for each in theirs if places.of(each).state != State.WITHDRAWN), None)


def _check(asked: SignUp) -> None:
    page = asked.page
    is_in_pairs = page.competition is not None and page.of_teams
    doubt = "" if asked.email else fault_in(asked.contact, page.league)
    found = [
        *(
            (_ADDRESS.search(getattr(asked, each)), each, "Give a name, not an address.")
            for each in ("name", "partner", "team")
        ),
        *(
            (pair_in(getattr(asked, each), first_names=True), each, "Give one person's name here.")
            for each in ("name", "partner")
        ),
        (
            not _CONTACT.fullmatch(asked.contact),
            "contact",
            "That is neither a phone number nor an email address.",
        ),
        (doubt and _CONTACT.fullmatch(asked.contact), "contact", doubt),
        (
            asked.wants_partner and (asked.partner or asked.team),
            "wants_partner",
            "Name a partner or a team, or ask for a partner, but not both.",
        ),
        (
            is_in_pairs and not (asked.partner or asked.team or asked.wants_partner),
            "partner",
            "Name your partner, or ask for one to be found.",
        ),
        (
            name_key(asked.name) == name_key(asked.partner),
            "partner",
            "That is your own name. Add something to tell the two of you apart.",
        ),
    ]
    if problems := [Problem(field, "bad_sign_up", why) for applies, field, why in found if applies]:
        raise Refused(*problems)


def _check_rate(page: SignUpPage, sender: str) -> None:
    """Never by address, since a whole pub shares one."""
    lately = page.sign_ups.filter(created_at__range=the_last(timedelta(hours=1)))
    if (
        lately.filter(sender=sender).count() >= FROM_ONE_BROWSER_AN_HOUR
        or lately.count() >= TO_ONE_PAGE_AN_HOUR
        or page.sign_ups.count() >= MOST_ON_A_PAGE
    ):
        message = "Too many names have come at once. Try again later, or ask the organiser."
        raise TooFast.because(message, code="too_fast")


def move_up_all() -> None:
    """For when an organiser has made room."""
    waiting = SignUp.objects.filter(state=State.WAITING, page__competition__rounds=None)
    for page in SignUpPage.objects.filter(pk__in=waiting.values("page")):
        if places_left(page) != 0:
            with locked_page(page) as page:
                _move_up(page)


def _move_up(page: SignUpPage, just_asked: SignUp | None = None) -> None:
    """In the order that they asked. One who wants a partner can share another's place."""
    if is_drawn(page):
        return
    places = Places(page)
    for each in places.by_state[State.WAITING]:
        can_share = each.wants_partner and each.is_trusted and places.by_state[State.ALONE]
        if places.left == 0 and not can_share:
            continue
        try:
            with transaction.atomic():
                _give_place(BEERMAT, each, places, has_waited=each != just_asked)
        except Refused as refusal:
            SignUp.objects.filter(pk=each.pk).update(state=State.ASKED, problem=str(refusal)[:300])
            places = Places(page)
        else:
            places = places.after_placing(each)


def _give_place(actor: Actor, asked: SignUp, places: Places, *, has_waited: bool) -> None:
    page, other = asked.page, next(iter(places.by_state[State.ALONE]), None)
    asked.has_moved_up |= has_waited and asked.state == State.WAITING
    if has_waited and asked.had_new_names and not asked.is_vouched_for:
        # The league may have come to know one of its names while it waited.
        asked.problem = entering.why_not_trusted(places.directory, asked, asks=False)
        asked.had_new_names = not asked.problem
    if not asked.is_trusted:
        asked.state, asked.holds_a_place = State.ASKED, True
        asked.save()
        return
    asked.problem, asked.holds_a_place = "", False
    if asked.wants_partner and other is None:
        asked.state = State.ALONE
        asked.save()
    else:
        entering.enter(
            actor, places.directory, [other, asked] if asked.wants_partner and other else [asked]
        )
    if has_waited and asked.email and settings.CAN_SEND_MAIL and page.league.sends_messages:
        reader = {"channel": Message.Channel.MAIL, "sign_up_id": asked.pk}
        outbox.write(Message.Kind.PLACE, "", [reader], league=page.league)


def accept(
    actor: Actor,
    page: SignUpPage,
    ids: Collection[int],
    *,
    past_the_limit: bool = False,
    are_here: bool = False,
) -> None:
    """One that waits for approval joins the queue. `past_the_limit` lets anyone straight in."""
    with locked_page(page) as page:
        places = Places(page)
        waiting = [*places.by_state[State.ASKED], *places.by_state[State.WAITING]]
        chosen = sorted((each for each in waiting if each.pk in ids), key=attrgetter("pk"))
        if not chosen and (alone := [e for e in places.by_state[State.ALONE] if e.pk in ids]):
            message = f"{alone[0]} has a place already, and needs a partner. Pair them at the door."
            raise Refused.because(message, code="needs_a_partner")
        for each in chosen:
            each.is_vouched_for = True
            if past_the_limit or each.holds_a_place or places.left != 0:
                _give_place(actor, each, places, has_waited=True)
                places = places.after_placing(each)
            else:
                each.state, each.problem = State.WAITING, ""
                each.save()
        if are_here and page.competition:
            came = [each.entrant_id for each in chosen if each.entrant_id]
            entrants.take_register(actor, page.competition, came=came)
        _move_up(page)


def withdraw(asked: SignUp) -> None:
    with locked_page(asked.page) as page:
        asked = page.sign_ups.get(pk=asked.pk)
        if (place := Places(page).of(asked)).has_its_link or page.competition is None:
            entering.take_out(BEERMAT, asked, place)
        page.sign_ups.filter(pk=asked.pk).update(state=State.WITHDRAWN, contact="")
        _move_up(page)


def clear(actor: Actor, page: SignUpPage, ids: Collection[int]) -> None:
    """Delete them, with their entries and any team or player that nothing else has used."""
    with locked_page(page) as page:
        for pk in page.sign_ups.filter(pk__in=ids).values_list("pk", flat=True):
            each = page.sign_ups.get(pk=pk)
            entering.take_out(actor, each, SignUpStatus(each.state, each.entrant))
            each.delete()
        log(actor, page.league, f"Cleared sign-ups for {page}: {len(ids)}.")
        _move_up(page)
