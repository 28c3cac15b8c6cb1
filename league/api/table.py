"""What a phone at the table calls. An organiser may call the same."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league import access
from league.api.authentication import HasLinkOrAccount
from league.api.errors import ProblemsSerializer, problems_json
from league.api.rules import LineSerializer
from league.api.serializers import Strict, whole_numbers, words
from league.models import Link, Match, Status, User
from league.queries.cards import card_json, card_version, game_json
from league.services import confirmation, entries
from league.services.actors import Actor
from scoring.chain import CONTENT_KEYS, Change, Kind
from scoring.problems import Problem
from scoring.sheet import MOST_HANDS

HELD = Problem(
    "", "held", "The result was already settled, so this changed nothing. The organiser has it."
)


class EntrySerializer(Strict):
    id = serializers.UUIDField(help_text="Chosen by the sender. Sending it again is always safe.")
    after = serializers.UUIDField(allow_null=True, help_text="The entry that this one follows.")
    table = serializers.IntegerField(default=1, min_value=1, max_value=1_000)
    game = serializers.IntegerField(default=1, min_value=1, max_value=1_000)
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    number = serializers.IntegerField(required=False, min_value=1, max_value=MOST_HANDS)
    hand = serializers.DictField(required=False, help_text="As on a sheet.")
    result = serializers.DictField(required=False, help_text="`totals`, `winners` or both.")
    seat = serializers.IntegerField(required=False, help_text="Who deals first.")

    def validate(self, attrs: dict[str, Any]) -> entries.Submission:
        kind = Kind(attrs.pop("kind"))
        sent = attrs.pop("id"), attrs.pop("after"), (attrs.pop("table"), attrs.pop("game"))
        if attrs.keys() != CONTENT_KEYS[kind]:
            needs = " and ".join(sorted(CONTENT_KEYS[kind])) or "nothing more"
            raise serializers.ValidationError(f"An entry of the kind {kind} has {needs}.")
        return entries.Submission(*sent, Change(kind, dict(attrs)))


class GameStateSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    number = serializers.IntegerField()
    version = serializers.IntegerField()
    head = serializers.UUIDField(allow_null=True, help_text="The `after` of the next entry.")
    known = words(help_text="Every id that this game has taken.")
    started_at = serializers.DateTimeField(allow_null=True)
    rules = serializers.DictField()
    opening_pool = serializers.IntegerField()
    first_dealer = serializers.IntegerField()
    hands = serializers.ListField(child=serializers.DictField())
    open_hand = serializers.DictField(allow_null=True)
    report = serializers.DictField(allow_null=True)
    totals = whole_numbers(allow_null=True)
    winners = whole_numbers()
    workings = serializers.ListField(child=LineSerializer(many=True))


class ReceiptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    sequence = serializers.IntegerField()
    sheet = GameStateSerializer()


class ConflictSerializer(ProblemsSerializer):
    sheet = GameStateSerializer()


class CardSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    version = serializers.IntegerField()
    game = serializers.CharField()
    rules = serializers.DictField(help_text="For a game that has not begun.")
    status = serializers.ChoiceField(Status.values)
    result = serializers.IntegerField(allow_null=True, help_text="Names this result in a verdict.")
    sides = words()
    games_won = whole_numbers()
    games = GameStateSerializer(many=True)


class VerdictSerializer(Strict):
    result = serializers.IntegerField(help_text="From the card.")
    side = serializers.IntegerField()
    agrees = serializers.BooleanField()
    note = serializers.CharField(default="", allow_blank=True, max_length=300)


class AtTheTable(APIView):
    permission_classes = (HasLinkOrAccount,)

    def reach(self, request: Request, pk: int) -> tuple[Actor, Match]:
        if isinstance(request.auth, Link):
            actor = Actor(link=request.auth, phone=access.phone_of(request))
            matches = access.matches_of_link(request.auth)
        else:
            assert isinstance(request.user, User)
            actor, matches = Actor(request.user), access.matches_of_organiser(request.user)
        return actor, get_object_or_404(matches.order_by(), pk=pk)

    def card(self, match: Match) -> Response:
        card = card_json(Match.objects.with_sides().get(pk=match.pk))
        return Response(card, headers={"ETag": f'"{card["version"]}"', "Cache-Control": "no-store"})


class Card(AtTheTable):
    @extend_schema(
        operation_id="card",
        tags=["table"],
        responses={200: CardSerializer, 304: OpenApiResponse(description="Nothing has changed.")},
    )
    def get(self, request: Request, pk: int) -> Response:
        """A match's card, with every game's sheet."""
        _, match = self.reach(request, pk)
        seen = request.headers.get("If-None-Match", "").removeprefix("W/")
        return Response(status=304) if seen == f'"{card_version(match)}"' else self.card(match)


class Entries(AtTheTable):
    @extend_schema(
        operation_id="enter",
        tags=["table"],
        request=EntrySerializer,
        responses={
            201: ReceiptSerializer,
            200: OpenApiResponse(ReceiptSerializer, "Already counted."),
            409: OpenApiResponse(ConflictSerializer, "`stale`, `id_reused` or `held`."),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add an entry to a game's chain: bids, a hand, a correction or a bare result."""
        actor, match = self.reach(request, pk)
        sent = EntrySerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        try:
            receipt = entries.enter(actor, match, sent.validated_data)
        except entries.Conflict as conflict:
            body = {**problems_json(conflict.problems), "sheet": game_json(conflict.sheet)}
            return Response(body, status=409)
        sheet = game_json(receipt.sheet)
        if receipt.sequence is None:
            return Response({**problems_json([HELD]), "sheet": sheet}, status=409)
        body = {"id": sent.validated_data.id, "sequence": receipt.sequence, "sheet": sheet}
        return Response(body, status=201 if receipt.is_new else 200)


class Verdict(AtTheTable):
    @extend_schema(
        operation_id="verdict", tags=["table"], request=VerdictSerializer, responses=CardSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """One side confirms or disputes the result."""
        actor, match = self.reach(request, pk)
        sent = VerdictSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        confirmation.give_verdict(actor, match, **sent.validated_data)
        return self.card(match)
