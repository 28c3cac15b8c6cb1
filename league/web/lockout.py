from django.http import HttpRequest


def account_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """What the lockout counts by. No spelling of an address may give a guesser more tries.

    PostgreSQL finds an account by its capitals, where a long s or a dotless i is an ordinary one.
    """
    return (credentials or request.POST).get("username", "").upper().lower()
