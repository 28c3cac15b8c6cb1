"""The scorer and the referee, which need no account and no database."""

from drf_spectacular.utils import OpenApiExample
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.api.bodies.rules import QuestionSerializer, SheetSerializer
from league.api.openapi import operation
from league.api.parsing import body_of
from league.api.replies.rules import AnswerSerializer, ScoreSerializer
from scoring.games.referee import answer
from scoring.sheet import score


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
