"""Removes a player's personal details for good."""

from collections.abc import Collection, Iterable

from django.db.models import F, Max, Model, Q, QuerySet, Sum

from league import snapshots
from league.db import statements
from league.models import Entrant, Job, League, Player, Round, SignUp, Team, triggers
from league.models.text_kinds import reworded
from league.queries import photos
from league.queries.passages import Passage, eraser, passages_about, sign_ups_of
from league.services import naming
from league.services.actors import Actor, log
from league.services.locking import lock_all, lock_league, one_write, revise_league, revise_names
from league.services.people import entrants
from league.services.people.teams_and_players import show_afresh, stand_down
from league.services.people.withdrawals import is_in_the_draw
from league.services.saving import assign, refuse_if_gone


def erase_player(actor: Actor, player: Player, passages: Collection[str] | None = None) -> None:
    """Remove their name and contact details. Their results stay, under "Player 12".

    Rows are deleted only if they are the player's own. Of free text, only the passages with these
    keys are reworded: by default, those that are surely about this player.
    """
    # The whole of a league's history is searched, so that is done before any lock is taken.
    basis, found = _basis(player.league), passages_about(player)
    with one_write():
        lock_league(player.league_id)
        lock_all(player.league.competitions.all())
        refuse_if_gone(player)
        found = found if _basis(player.league) == basis else passages_about(player)
        revise_league(player.league_id)
        _erase(actor, player, found, passages)


def _basis(league: League) -> object:
    """It changes whenever any text does."""
    counters = league.competitions.aggregate(Sum("setup_version"), Sum("live_version"), Max("pk"))
    version = League.objects.values_list("version").get(pk=league.pk)
    asked = SignUp.objects.filter(page__league=league).aggregate(Max("pk"))
    return version, counters, asked, league.log.aggregate(Max("pk"))


def _erase(
    actor: Actor, player: Player, found: list[Passage], passages: Collection[str] | None
) -> None:
    league = player.league
    erase, pairs = eraser(player), league.teams.pairs_with(player)
    their_sign_ups, left_alone = sign_ups_of(player), sign_ups_of(player, "partner")
    reworded_in = set[int]()
    for passage in found:
        if passage.is_surely_theirs if passages is None else passage.key in passages:
            _reword(passage)
            reworded_in |= {pk for row, _ in passage.rows for pk in _competitions_that_show(row)}
    snapshots.blank(revise_names(league.competitions.listed().filter(pk__in=reworded_in)))
    left_alone.update(partner="", team="", wants_partner=True)
    for asked in SignUp.objects.filter(entrant__team__in=pairs).exclude(partner=""):
        SignUp.objects.filter(pk=asked.pk).update(partner=erase(asked.partner)[:38])
    for rows in their_sign_ups, player.subscriptions, player.messages, player.answers:
        rows.all().delete()
    photos.that_may_name(player).delete()
    player.aliases.update(name="")
    player.shown = Player.Shown.HIDDEN
    assign(player, player.anonymous)
    player.shares_phone = player.gets_reminders = False
    player.save()
    show_afresh(player)  # Before anything more is written to the log.
    stand_down(player, league.teams.all())
    league.links.filter(Q(player=player) | Q(team__in=pairs)).update(is_replaced=True)
    for entrant in places_to_give_up(player):
        if is_in_the_draw(entrant.competition, entrant):
            entrants.take_register(actor, entrant.competition, went=[entrant.pk])
        else:
            entrants.remove(actor, entrant)
    league.jobs.filter(state__in=[Job.State.DONE, Job.State.FAILED]).delete()  # With their exports.
    log(actor, league, f"Erased the personal details of {player}.")


def places_to_give_up(player: Player) -> QuerySet[Entrant]:
    """Their pairs' in whatever is not over, and their own in whatever is not yet drawn."""
    in_a_pair = Q(
        team__in=Team.objects.pairs_with(player),
        team__registrations__player=player,
        team__registrations__season=F("competition__season"),
    )
    theirs = in_a_pair | Q(player=player, competition__rounds=None)
    return Entrant.objects.filter(theirs, withdrawal="", competition__ended_at=None).distinct()


def _competitions_that_show(row: Model) -> Iterable[int]:
    """In their snapshots. Points that were docked are seen to by `show_afresh`."""
    if isinstance(row, Team):
        return row.entries.values_list("competition", flat=True)
    return [row.competition_id] if isinstance(row, Entrant | Round) else []


def _reword(passage: Passage) -> None:
    def swap(text: str) -> str:
        return passage.becomes if text == passage.text else text

    for row, column in passage.rows:
        row.refresh_from_db()  # Another passage may be in the same row.
        if column == "name_as_typed":
            naming.show_as(row, passage.becomes, typed=passage.becomes[:80])
        else:
            setattr(row, column, reworded(type(row), column, getattr(row, column), swap))
            _store(row)


def _store(row: Model) -> None:
    """History refuses every update, so one of its rows is stored anew under the same key."""
    is_history = row._meta.db_table in triggers.TABLES
    if is_history:
        statements.run(f'DELETE FROM "{row._meta.db_table}" WHERE id = %s', [row.pk])
    row.save(force_insert=is_history)
