from collections.abc import Iterable

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.bodies.competitions import CompetitionSettings, NewCompetition
from league.api.fields import LARGEST_ID, count
from league.api.openapi import DONE, operation
from league.api.replies.competitions import CompetitionSerializer
from league.api.views.base import InLeague, PageQuery
from league.models import Competition
from league.services.seasons import competitions
from scoring.problems import Problem, Refused
from scoring.tournament.formats import FORMATS, ROUND_ROBIN, Format

FORMAT_SETTINGS = {name for plan in FORMATS.values() for name in plan.settings} | {"division"}


class CompetitionQuery(PageQuery):
    season = count(1, LARGEST_ID, required=False)


def _refuse_settings_of_other_formats(plan: Format, names: Iterable[str]) -> None:
    own = [*plan.settings, *(["division"] if plan is ROUND_ROBIN else [])]
    if stray := sorted(FORMAT_SETTINGS.intersection(names).difference(own)):
        message = f"The format {plan.key} doesn't have this setting."
        raise Refused(*(Problem(name, "not_for_format", message) for name in stray))


class Competitions(InLeague):
    @operation(
        "list_competitions", {200: CompetitionSerializer(many=True)}, parameters=[CompetitionQuery]
    )
    def get(self, request: Request) -> Response:
        """The competitions, divisions first."""
        listed = self.scope.competitions()
        if season := self.query(CompetitionQuery).get("season"):
            listed = listed.filter(season=season)
        return self.page(listed, CompetitionSerializer, CompetitionQuery)

    @operation("create_competition", {201: CompetitionSerializer}, request=NewCompetition)
    def post(self, request: Request) -> Response:
        """Make a competition, as a draft unless it is said to be published."""
        given = self.body(NewCompetition)
        _refuse_settings_of_other_formats(FORMATS[given["format"]], given)
        made = competitions.create(self.actor, **given)
        return Response(CompetitionSerializer(made).data, status=201)


class OneCompetition(InLeague):
    @operation("get_competition", {200: CompetitionSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """A competition, with its settings and its rules in words."""
        return Response(CompetitionSerializer(self.scope.competition(pk)).data)

    @operation("update_competition", {200: CompetitionSerializer}, request=CompetitionSettings)
    def patch(self, request: Request, pk: int) -> Response:
        """Change its settings, publish it, or take it back to draft.

        `rules` and `points` are each replaced whole. A game that has begun keeps its rules.
        """
        self._change(self.scope.competition(pk))
        return self.get(request, pk)

    @operation("delete_competition", {204: DONE})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a competition in which nothing has been played."""
        competitions.delete(self.actor, self.scope.competition(pk))
        return Response(status=204)

    def _change(self, competition: Competition) -> None:
        changes = self.body(CompetitionSettings)
        _refuse_settings_of_other_formats(competition.plan, changes)
        published = changes.pop("is_published", competition.is_published)
        with transaction.atomic():
            if changes:
                competitions.configure(self.actor, competition, **changes)
            if published != competition.is_published:
                competitions.set_published(self.actor, competition, published)
