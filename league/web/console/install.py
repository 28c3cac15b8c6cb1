"""The console's pages that belong to no one league."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league import access
from league.models import OneTimeLink, User
from league.services.people import accounts
from league.services.seasons import leagues
from league.web import repeats
from league.web.console.forms.people import NewLeagueForm
from league.web.forms import form_page, form_view, posted


def _user(request: HttpRequest, *, administrator: bool = False) -> User:
    user = access.signed_in(request)
    if user is None or (administrator and not user.is_administrator):
        raise Http404
    return user


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    roles = list(user.roles.select_related("league"))
    if len(roles) == 1:
        return redirect("console:league", roles[0].league.slug)
    return redirect(
        "console:new-league" if user.is_administrator and not roles else "console:account"
    )


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    context = {
        "roles": user.roles.select_related("league"),
        "accounts": User.objects.order_by("name") if user.is_administrator else None,
    }
    return render(request, "console/account.html", context)


@form_view
@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    user = _user(request, administrator=True)

    def act(form: NewLeagueForm) -> HttpResponse:
        return redirect("console:league", leagues.create_league(user, **form.cleaned_data).slug)

    form = NewLeagueForm(initial={"season": timezone.now().year}, **posted(request))
    return form_page(
        request, form, act, "console/form.html", title="A new league", button="Make the league"
    )


@form_view
@login_required
def password(request: HttpRequest) -> HttpResponse:
    user = _user(request)

    def act(form: PasswordChangeForm) -> HttpResponse:
        accounts.change_password(user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed.")
        return redirect("console:account")

    form = PasswordChangeForm(user, **posted(request))
    form.fields["new_password1"].help_text = "At least 8 characters."
    return form_page(request, form, act, "console/form.html", title="Change your password")


@require_POST
@login_required
@never_cache
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    _user(request, administrator=True)
    holder = get_object_or_404(User, pk=pk)
    context = {
        "title": f"A reset link for {holder}",
        "advice": "It works once, within a day. It lets them choose a new password.",
        "path": accounts.issue(OneTimeLink.Purpose.RESET, user=holder),
    }
    return repeats.mark(render(request, "console/one_time_link.html", context), has_acted=True)
