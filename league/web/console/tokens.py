from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from league.models import ApiToken
from league.services import tokens
from league.web.console.desk import Desk, at_desk
from league.web.console.forms.people import NameForm


def _within_reach(desk: Desk) -> QuerySet[ApiToken]:
    """The owner sees everyone's tokens, and other organisers their own."""
    everyones = ApiToken.objects.filter(organiser__league=desk.league)
    found = everyones if desk.role.is_owner else desk.role.tokens.all()
    return found.select_related("organiser__user").order_by("pk")


@never_cache
@at_desk
def overview(desk: Desk) -> HttpResponse:
    def act(form: NameForm) -> HttpResponse:
        secret = tokens.issue(desk.role, form.cleaned_data["name"])
        return desk.render("console/tokens.html", secret=secret, tokens=_within_reach(desk))

    form = NameForm(**desk.posted)
    form.fields["name"].help_text = "What will use it, such as The club's website."
    return desk.form(form, act, "console/tokens.html", tokens=_within_reach(desk))


@at_desk
def revoke(desk: Desk, pk: int) -> HttpResponse:
    token = get_object_or_404(_within_reach(desk), pk=pk)

    def act() -> HttpResponse:
        tokens.revoke(desk.actor, token)
        return desk.done(f"{token} no longer works.", "tokens")

    return desk.confirm(
        act,
        title=f"Revoke {token}",
        effects=["Any program that uses it is refused at once. What it entered stays."],
        button="Revoke it",
        back=desk.url("tokens"),
    )
