from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.bodies.competitions import Clock, NextRound, RoundSettings
from league.api.openapi import DONE, operation
from league.api.replies.competitions import RoundSerializer
from league.api.views.base import InLeague, PageQuery
from league.models import Competition, Entrant, Round
from league.services import draws
from league.services.play.clock import set_clock
from league.services.seasons.round_settings import configure_round


def _rounds_of(competition: Competition) -> QuerySet[Round]:
    named = Entrant.objects.select_related("team", "player")
    return competition.rounds.prefetch_related(Prefetch("sitting_out", named))


class Draw(InLeague):
    @operation("draw", {204: DONE})
    def post(self, request: Request, pk: int) -> None:
        """Draw a bracket, groups or a first round. Asking twice makes one draw."""
        draws.draw(self.actor, self.scope.competition(pk))

    @operation("scrap_draw", {204: DONE})
    def delete(self, request: Request, pk: int) -> None:
        """Scrap a draw that nobody has played in: the last round, where rounds are drawn singly."""
        draws.scrap(self.actor, self.scope.competition(pk))


class Rounds(InLeague):
    @operation("list_rounds", {200: RoundSerializer(many=True)}, parameters=[PageQuery])
    def get(self, request: Request, pk: int) -> Response:
        """The rounds, in order, with whoever sits out."""
        return self.page(_rounds_of(self.scope.competition(pk)), RoundSerializer)

    @operation("draw_round", {200: RoundSerializer}, request=NextRound)
    def post(self, request: Request, pk: int) -> Response:
        """Draw the next round of a drive, a Swiss, or a cup that is drawn afresh each round.

        Drawing a round of a drive or a Swiss also publishes the competition.
        """
        competition, number = self.scope.competition(pk), self.body(NextRound)["number"]
        drawn = draws.draw_next_round(self.actor, competition, number)
        return Response(RoundSerializer(_rounds_of(competition).get(pk=drawn.pk)).data)


class OneRound(InLeague):
    @operation("update_round", {200: RoundSerializer}, request=RoundSettings)
    def patch(self, request: Request, pk: int, number: int) -> Response:
        """Give a round its own name, date, target or number of games."""
        rounds = _rounds_of(self.scope.competition(pk)).filter(number=number)
        configure_round(self.actor, get_object_or_404(rounds), **self.body(RoundSettings))
        return Response(RoundSerializer(rounds.get()).data)


class SetClock(InLeague):
    @operation("set_clock", {204: DONE}, request=Clock)
    def post(self, request: Request, pk: int) -> None:
        """Start or stop the clock at every table now playing."""
        set_clock(self.actor, self.scope.competition(pk), **self.body(Clock))
