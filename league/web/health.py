from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.models import League


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        League.objects.exists()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "ok"})
