from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.bodies.competitions import NewEntrant, PointsAdjustment, Presence, Withdrawal
from league.api.openapi import DONE, operation
from league.api.replies.competitions import EntrantSerializer, StoredAdjustmentSerializer
from league.api.views.base import InLeague, PageQuery
from league.models import Adjustment
from league.queries.mentions import hider
from league.services.people import entrants, replacements, withdrawals


class Entrants(InLeague):
    @operation("list_entrants", {200: EntrantSerializer(many=True)}, parameters=[PageQuery])
    def get(self, request: Request, pk: int) -> Response:
        """Who is entered, in seed order."""
        entered = self.scope.entrants().filter(competition=self.scope.competition(pk))
        return self.page(entered, EntrantSerializer)

    @operation("create_entrant", {200: EntrantSerializer}, request=NewEntrant)
    def post(self, request: Request, pk: int) -> Response:
        """Enter a team or a player. One that is already entered is checked in, unless withdrawn."""
        competition, who = self.scope.competition(pk), self.body(NewEntrant)
        entrants.enter(self.actor, competition, list(who.values()))
        return Response(EntrantSerializer(competition.entrants.get(**who)).data)


class OfEntrant(InLeague):
    def reply(self, pk: int) -> Response:
        return Response(EntrantSerializer(self.scope.entrant(pk)).data)


class OneEntrant(OfEntrant):
    @operation("get_entrant", {200: EntrantSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """A team or a player, as entered in one competition."""
        return self.reply(pk)

    @operation("update_entrant", {200: EntrantSerializer}, request=Presence)
    def patch(self, request: Request, pk: int) -> Response:
        """Check in or out.

        At a drive, whoever leaves may come back. Leaving drawn fixtures or a bracket withdraws.
        """
        competition = self.scope.entrant(pk).competition
        if given := self.body(Presence):
            came, went = ([pk], []) if given["is_present"] else ([], [pk])
            entrants.take_register(self.actor, competition, came=came, went=went)
        return self.reply(pk)

    @operation("delete_entrant", {204: DONE})
    def delete(self, request: Request, pk: int) -> None:
        """Take out an entrant who is not in the draw."""
        entrants.remove(self.actor, self.scope.entrant(pk))


class Withdraw(OfEntrant):
    @operation("withdraw_entrant", {200: EntrantSerializer}, request=Withdrawal)
    def post(self, request: Request, pk: int) -> Response:
        """Withdraw. Only a round robin can void results."""
        withdrawals.withdraw(self.actor, self.scope.entrant(pk), **self.body(Withdrawal))
        return self.reply(pk)

    @operation("reinstate_entrant", {200: EntrantSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Take back a withdrawal, with the voids and walkovers that it made.

        In a bracket this is refused once a later match has begun without them.
        """
        withdrawals.reinstate(self.actor, self.scope.entrant(pk))
        return self.reply(pk)


class Replacement(OfEntrant):
    @operation("replace_entrant", {200: EntrantSerializer}, request=NewEntrant)
    def post(self, request: Request, pk: int) -> Response:
        """A team or a player takes over this entrant's unplayed matches, and is the reply.

        Played results stand. An entrant that has none leaves the table.
        """
        entrant, (who,) = self.scope.entrant(pk), self.body(NewEntrant).values()
        return self.reply(replacements.replace_entrant(self.actor, entrant, who).pk)


class Adjustments(InLeague):
    @operation(
        "list_adjustments", {200: StoredAdjustmentSerializer(many=True)}, parameters=[PageQuery]
    )
    def get(self, request: Request, pk: int) -> Response:
        """The points docked or given back, oldest first."""
        listed = self.page(self.scope.entrant(pk).adjustments.all(), StoredAdjustmentSerializer)
        hide = hider(self.scope.league)
        for each in listed.data["results"]:
            each["reason"] = hide(each["reason"])
        return listed

    @operation("adjust_points", {204: DONE}, request=PointsAdjustment)
    def post(self, request: Request, pk: int) -> None:
        """Dock points, or give them back."""
        entrants.adjust_points(self.actor, self.scope.entrant(pk), **self.body(PointsAdjustment))


class OneAdjustment(InLeague):
    @operation("delete_adjustment", {204: DONE})
    def delete(self, request: Request, pk: int) -> None:
        """Take it out of every table, as though it had never been made."""
        adjustment = get_object_or_404(Adjustment, pk=pk, entrant__in=self.scope.entrants())
        entrants.remove_adjustment(self.actor, adjustment)
