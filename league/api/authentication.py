"""Secrets travel in a header, so that no API address is worth hiding."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from league import access
from league.models import Link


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


class HasLinkOrAccount(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.auth, Link) or request.user.is_authenticated
