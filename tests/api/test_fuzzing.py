"""No request is a server error, and no reply breaks the OpenAPI document."""

import json
import os
from contextlib import contextmanager
from copy import deepcopy
from uuid import UUID

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from harness.club import matches_of
from league.api.views.document import openapi
from tests.api.callers import token_of
from tests.api.world import HAND, collection_of

pytestmark = pytest.mark.slow

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# For each route that takes input, of good requests and of bad.
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
ID_FIELDS = {
    "season": "seasons",
    "competition": "competitions",
    "into": "competitions",
    "source": "competitions",
    "leaves": "teams",
    "joins": "teams",
    "team": "teams",
    "player": "players",
    "venue": "venues",
}
AWKWARD = ["a\x00", 10**30, float("nan"), "9999-12-31"]


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def application():
    """The WSGI application, kept from closing the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def with_real_ids(world):
    """The document, narrowed so that good requests name things that exist."""
    document, ids = json.loads(json.dumps(openapi())), world.ids()
    for template, operations in document["paths"].items():
        real = {"slug": [world.club.league.slug], "id": ids.get(collection_of(template))}
        real |= {name: ids[collection] for name, collection in ID_FIELDS.items()} | {"page": [1]}
        real["number"] = [1]
        for parameter in (each for op in operations.values() for each in op.get("parameters", [])):
            if parameter["name"] in real:
                parameter["schema"]["enum"] = real[parameter["name"]]
    for shape in document["components"]["schemas"].values():
        if shape.get("additionalProperties") is False:
            for name in shape["properties"].keys() & ID_FIELDS.keys():
                shape["properties"][name]["enum"] = ids[ID_FIELDS[name]]
            for name in shape["properties"].keys() & {"entrants"}:
                shape["properties"][name]["items"]["enum"] = world.drive_entrants()
    return document


def test_schemathesis_finds_no_fault(world, application):
    schema = schemathesis.openapi.from_dict(with_real_ids(world))
    schema.app = application
    headers = {"Authorization": f"Bearer {token_of(world.club)}", "Accept-Encoding": "identity"}
    statuses = set()

    def attempt(case):
        with rolled_back():
            reply = case.call(headers=headers)
        case.validate_response(reply, checks=CHECKS)
        statuses.add(reply.status_code)

    for operation in (each.ok() for each in schema.get_all_operations()):
        takes_input = operation.body or operation.query
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            quick = settings(
                max_examples=EXAMPLES,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            quick(given(operation.as_strategy(generation_mode=mode))(attempt))()
    assert {200, 201, 204, 400, 404} <= statuses


def good_bodies(world):
    ids = {name: found[-1] for name, found in world.ids().items()}
    match, drive = world.matches[-1], f"competitions/{world.drive.pk}/"
    rulings, season = f"matches/{match.pk}/rulings/", f"seasons/{ids['seasons']}/"
    penalised = {**HAND, "penalties": [{"side": 0, "points": 5, "reason": "Talk"}]}
    entry = {"id": str(UUID(int=1)), "after": None}
    entries, day = f"/api/v1/matches/{match.pk}/entries/", "2026-11-03"
    unbegun = [side.entrants[0] for side in matches_of(world.drive)[-1].sides.all()][:2]
    world.club.competition("A B")
    return [
        ("POST", "/api/v1/score/", {"game": "spades", "hands": [penalised]}),
        ("POST", "/api/v1/referee/", {"game": "spoil_five", "trump": "C", "trick": ["9C"]}),
        ("POST", entries, {**entry, "kind": "hand", "number": 1, "hand": penalised}),
        ("POST", entries, {**entry, "kind": "report", "result": {"totals": [110, 5]}}),
        ("POST", entries, {**entry, "kind": "dealer", "seat": 1}),
        ("POST", "venues/", {"name": "Bell", "capacity": 1, "closed_dates": [day]}),
        ("POST", "players/", {"name": "Eve", "shown": "full", "email": "e@example.test"}),
        ("POST", "teams/", {"name": "E", "venue": ids["venues"]}),
        ("POST", season + "transfers/", {"player": ids["players"], "leaves": ids["teams"]}),
        ("POST", season + "next/", {"name": "2027"}),
        ("PATCH", drive + "rounds/1/", {"name": "First", "date": day, "target": 45}),
        ("POST", drive + "swap/", {"entrants": [each.pk for each in unbegun]}),
        ("POST", drive + "clock/", {"minutes": 30}),
        ("POST", season + "roster/", {"text": "Team\nE"}),
        ("POST", season + "draw/", {"meetings": 1, "first_night": day, "start_time": "20:00"}),
        ("PATCH", drive, {"rules": {"target": 45}, "points": {"win": "1"}, "tie_breaks": ["wins"]}),
        ("POST", f"entrants/{ids['entrants']}/adjustments/", {"points": 1, "reason": "Late"}),
        ("POST", f"matches/{match.pk}/games/", {"games": [{"totals": [110, 5], "winners": [0]}]}),
        ("POST", rulings, {"kind": "walkover", "winner": 0, "note": "Snow"}),
        ("POST", rulings, {"kind": "rearrange", "starts_at": f"{day}T20:00Z", "venue": None}),
    ]


def spoiled(value):
    """The value with each of its leaves in turn, and then a key, made awkward."""
    if not isinstance(value, dict | list):
        yield from AWKWARD
        return
    for key in value if isinstance(value, dict) else range(len(value))[:1]:
        for inner in spoiled(value[key]):
            copy = deepcopy(value)
            copy[key] = inner
            yield copy
    if isinstance(value, dict):
        yield {**value, AWKWARD[0]: 1}


def test_values_that_a_database_would_choke_on_are_never_a_server_error(world, organiser):
    """Schemathesis seldom spoils just one value of a request that would otherwise succeed."""
    for method, path, body in good_bodies(world):
        with rolled_back():
            organiser.do(method, path, body)
        for bad in spoiled(body):
            with rolled_back():
                assert organiser.ask(method, path, bad).status_code < 500, bad
