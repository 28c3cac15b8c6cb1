"""The OpenAPI document, and the page that shows it."""

from functools import cache
from typing import Any

from django.views.generic import TemplateView
from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.views.rules import OpenToAll


@cache
def openapi() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(OpenToAll):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(openapi())


class Docs(TemplateView):
    template_name = "api/docs.html"
