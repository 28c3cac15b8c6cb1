import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.management import call_command

from harness.club import Phone
from league.api.replies.match_cards import CardSerializer, GameStateSerializer
from league.api.views.document import openapi
from tests.api.world import HAND

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_document_is_valid_and_is_served_as_json(client, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "openapi.yaml")
    assert "/api/v1/score/" in client.get("/api/v1/schema/").json()["paths"]


def test_the_card_is_described_in_full(club):
    phone = Phone(club.match())
    phone.play(HAND)
    card = phone.card()
    assert card.keys() == CardSerializer().fields.keys()
    assert card["games"][0].keys() == GameStateSerializer().fields.keys()


def test_the_browsable_page_loads_only_our_own_files(client, settings):
    loaded = re.findall(r'<(?:script|link)[^>]*"([^"]+)">', client.get("/api/v1/docs/").text)
    assert len(loaded) == 5
    assert all(finders.find(url.removeprefix(settings.STATIC_URL)) for url in loaded)


def test_the_manual_lists_every_route():
    listed = set(re.findall(r"^\| `(\S+/)` \| ([A-Z, ]+) \|", MANUAL.read_text(), re.MULTILINE))
    routes = {
        (
            path.removeprefix("/api/v1/").replace("leagues/{slug}/", "…/"),
            ", ".join(map(str.upper, operations)),
        )
        for path, operations in openapi()["paths"].items()
    }
    assert listed == routes
