"""The scorer and the referee, which need no account and no database."""

from typing import Any

from drf_spectacular.utils import OpenApiExample
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.api.describing import operation
from league.api.parsing import body_of
from league.api.serializers import whole_numbers, words
from scoring.games import GAMES
from scoring.games.referee import answer
from scoring.sheet import MOST_HANDS, score

# These serializers only describe. `scoring` does the reading, so that its words reach the caller.


class SheetSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(GAMES))
    sides = serializers.IntegerField(required=False, min_value=2, max_value=10)
    rules = serializers.DictField(required=False)
    first_dealer = serializers.IntegerField(required=False, min_value=0)
    opening_pool = serializers.IntegerField(required=False, min_value=0)
    hands = serializers.ListField(
        child=serializers.DictField(), max_length=MOST_HANDS, required=False
    )


class LineSerializer(serializers.Serializer[Any]):
    side = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    points = serializers.IntegerField()


class TotalsSerializer(serializers.Serializer[Any]):
    totals = whole_numbers()
    bags = whole_numbers(required=False)
    pool = serializers.IntegerField(required=False)


class ScoredHandSerializer(TotalsSerializer):
    number = serializers.IntegerField()
    complete = serializers.BooleanField()
    lines = LineSerializer(many=True)


class EndingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    text = serializers.CharField()


class ScoreSerializer(TotalsSerializer):
    game = serializers.ChoiceField(list(GAMES))
    finished = serializers.BooleanField()
    winners = whole_numbers()
    ending = EndingSerializer(allow_null=True)
    next_dealer = serializers.IntegerField(allow_null=True)
    hands = ScoredHandSerializer(many=True)


class QuestionSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(GAMES))
    rules = serializers.DictField(required=False)
    trump = serializers.CharField(required=False, allow_null=True)
    turned = serializers.CharField(required=False, allow_null=True)
    trick = words(required=False)
    holding = words(required=False)
    dealer = serializers.BooleanField(required=False)
    silent_ace = serializers.BooleanField(required=False)
    spades_broken = serializers.BooleanField(required=False)


class AnswerSerializer(serializers.Serializer[Any]):
    winning = serializers.IntegerField(allow_null=True)
    legal = words()
    reasons = words()
    may_rob = serializers.BooleanField(allow_null=True)
    depends_on = words()


class OpenToAll(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)


class Score(OpenToAll):
    @operation(
        "score",
        {200: ScoreSerializer},
        request=SheetSerializer,
        examples=[
            OpenApiExample(
                "Spades",
                {"game": "spades", "hands": [{"bids": [4, 7], "tricks": [6, 7]}]},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """Check and score a sheet."""
        return Response(score(body_of(request)).as_json())


class Referee(OpenToAll):
    @operation(
        "referee",
        {200: AnswerSerializer},
        request=QuestionSerializer,
        examples=[
            OpenApiExample(
                "Reneging",
                {"game": "spoil_five", "trump": "C", "trick": ["9C"], "holding": ["JC", "KD"]},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """Say which card is winning, which may be played, and why."""
        return Response(answer(body_of(request)).as_json())
