"""Who is calling. Secrets go in a header, not the address, which may be logged."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from league import access
from league.models import ApiToken, Link, User
from league.services.people import tokens


def credential(request: Request, scheme: str) -> str | None:
    given, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if given.lower() == scheme.lower() else None


class LinkAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Link] | None:
        token = credential(request, "Link")
        if token is None:
            return None
        link = access.find_link(token)
        if link is None:
            raise AuthenticationFailed(
                "This link has been replaced. Ask the organiser for the new one."
            )
        return AnonymousUser(), link

    def authenticate_header(self, request: Request) -> str:
        return "Link"


class LinkScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = LinkAuthentication
    name = "link"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Link` and a space, then the last part of a private link.",
        }


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        secret = credential(request, "Bearer")
        if secret is None:
            return None
        token = tokens.find(secret)
        if token is None:
            raise AuthenticationFailed("This token is mistyped, or has been revoked.")
        return token.organiser.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "An organiser's token, made in the console's settings."
        return {"type": "http", "scheme": "bearer", "description": description}


class HasToken(BasePermission):
    message = "This needs an organiser's token. Being signed in is not enough."

    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.auth, ApiToken)


class ReadsOrHasToken(HasToken):
    def has_permission(self, request: Request, view: Any) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)


class HasLinkOrAccount(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.auth, Link) or request.user.is_authenticated
