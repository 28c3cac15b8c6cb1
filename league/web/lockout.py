from django.http import HttpRequest


def account_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """The email address in one case, so that respelling it gives a guesser no more tries.

    It goes through upper case as PostgreSQL does, which turns a long s or a dotless i into S or I.
    """
    return (credentials or request.POST).get("username", "").upper().lower()
