"""What every route's description in the OpenAPI document has in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiResponse, extend_schema
from rest_framework.permissions import SAFE_METHODS

from league.api.authentication import HasToken, ReadsOrHasToken
from league.api.errors import ProblemsSerializer
from league.api.fields import Strict

Handler = TypeVar("Handler", bound=Callable[..., Any])

UNCHANGED = OpenApiResponse(description="`If-None-Match` names the current `ETag`.")
DONE = OpenApiResponse(description="Done.")
IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "schema": {"type": "string"},
    "description": "Any text that names this write. Sent again within a day, it acts only once.",
}
REFUSALS = {
    "400": "The request can't be read, or what it asks can't be done.",
    "401": "A token or a link is needed, or the one given no longer works.",
    "403": "A browser's sign-in is not enough for this.",
    "404": "Nothing here, or nothing that the caller may reach.",
    "409": "`in_progress`: a request with this `Idempotency-Key` has not been answered.",
    "413": "The body is far over the limit, and was not read.",
    "415": "The body is not marked as JSON.",
    "422": "`key_reused`: this `Idempotency-Key` named a different request.",
    "503": "The database can't be reached. Nothing was saved: try again.",
}


def operation(
    name: str, responses: dict[int, Any], *, request: Any = None, **more: Any
) -> Callable[[Handler], Handler]:
    """Describe a route by what it takes and gives. `Description` adds its refusals."""
    return extend_schema(operation_id=name, responses=responses, request=request, **more)


class Description(AutoSchema):
    def get_tags(self) -> list[str]:
        return [self.view.__module__.rpartition(".")[2]]

    def get_summary(self) -> str:
        return self.get_description().partition("\n")[0]

    def get_auth(self) -> list[Any]:
        if self._is_open_to_read():
            return [*super().get_auth(), {}]
        return [{"token": []}] if self._needs_token() else super().get_auth()

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        described: Any = super().get_operation(*args, **kwargs)
        if described["description"] == described["summary"]:
            del described["description"]
        content = {
            "application/json": {
                "schema": self.resolve_serializer(ProblemsSerializer(), "response").ref
            }
        }
        for status in self._refusals(described):
            described["responses"].setdefault(
                status, {"description": REFUSALS[status], "content": content}
            )
        if self._takes_a_key():
            described.setdefault("parameters", []).append(IDEMPOTENCY_KEY)
        if "requestBody" in described:
            described["requestBody"]["required"] = True
        return described

    def _refusals(self, described: dict[str, Any]) -> list[str]:
        writes = self.method not in SAFE_METHODS
        has_query = any(each["in"] == "query" for each in described.get("parameters", []))
        uses_records = bool(self.view.authentication_classes)
        can_occur = {
            "400": writes or has_query,
            "401": uses_records,
            "403": uses_records and (writes or self._needs_token()),
            "404": uses_records,
            "409": self._takes_a_key(),
            "422": self._takes_a_key(),
            "413": "requestBody" in described,
            "415": "requestBody" in described,
            "503": uses_records,
        }
        return [status for status in REFUSALS if can_occur[status]]

    def _takes_a_key(self) -> bool:
        return self.method not in SAFE_METHODS and bool(self.view.authentication_classes)

    def _is_open_to_read(self) -> bool:
        return ReadsOrHasToken in self.view.permission_classes and self.method in SAFE_METHODS

    def _needs_token(self) -> bool:
        guarded = any(isinstance(each, HasToken) for each in self.view.get_permissions())
        return guarded and not self._is_open_to_read()


class NoOtherKeys(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Strict
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Direction) -> dict[str, Any]:
        usual = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return {**usual, "additionalProperties": False}
