"""Stops a league's mail. A mail program posts here with no cookie, so the address is the proof."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from league.services.messages import mail, reminders
from league.web.forms import form_view


@csrf_exempt
@form_view
@never_cache
def unsubscribe(request: HttpRequest, signed: str) -> HttpResponse:
    reader = mail.reader_named_by(signed)
    if reader is None:
        raise Http404
    if request.method == "POST":
        reader.gets_mail = "again" in request.POST
        reminders.choose(reader, gets_mail=reader.gets_mail)
    context = {"sender": reader.league, "gets_mail": reader.gets_mail}
    return render(request, "accounts/unsubscribe.html", context)
