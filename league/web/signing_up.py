"""The sign-up page, and each entrant's private page. Each address is its own proof."""

from hashlib import sha256
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from league.models import SignUp, SignUpPage
from league.queries.sign_ups import is_drawn, places_left, why_closed
from league.services.nights import entering, sign_ups
from league.web.forms import RowForm, form_page, form_view, posted


class SignUpForm(RowForm):
    website = forms.CharField(
        required=False, widget=forms.TextInput({"hidden": True})
    )  # Only a robot fills it.

    def __init__(self, page: SignUpPage, **kwargs: Any) -> None:
        sides = ["partner", "wants_partner", "team"] if page.of_teams else []
        self.columns = ["name", *sides, "contact"]
        super().__init__(SignUp(), **kwargs)
        self.fields["name"].widget.attrs["autocomplete"] = "name"

    def clean(self) -> None:
        if self.cleaned_data.get("website"):
            raise forms.ValidationError("That looks like a robot's. Type it in by hand.")


@form_view
@never_cache
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    page = get_object_or_404(SignUpPage, token=token)
    sender = sha256(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "").encode()).hexdigest()[:32]

    def act(form: SignUpForm) -> HttpResponse:
        typed = {name: form.cleaned_data[name] for name in form.columns}
        return redirect(sign_ups.sign_up(page, sender, **typed))

    with page.league.showing_dates():
        return form_page(
            request,
            SignUpForm(page, **posted(request)),
            act,
            "sign_up/page.html",
            league=page.league,
            page=page,
            why_closed=why_closed(page),
            places_left=places_left(page),
        )


@form_view
@never_cache
def signed_up(request: HttpRequest, token: str) -> HttpResponse:
    asked = get_object_or_404(SignUp, token=token)
    page, entrant = asked.page, asked.entrant

    def withdraw(_: forms.Form) -> HttpResponse:
        sign_ups.withdraw(asked)
        return redirect(asked)

    is_out = (
        asked.state == SignUp.State.IN
        and page.competition
        and (entrant is None or entrant.withdrawal)
    )
    return form_page(
        request,
        forms.Form(**posted(request)),
        withdraw,
        "sign_up/own.html",
        league=page.league,
        page=page,
        asked=asked,
        state=SignUp.State.WITHDRAWN if is_out else asked.state,
        turn=page.sign_ups.filter(state=SignUp.State.WAITING, pk__lte=asked.pk).count(),
        own_link=entrant and entering.link_of(entrant),
        is_drawn=is_drawn(page),
        saw=is_drawn(page),
    )
