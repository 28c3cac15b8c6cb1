"""Brings a spreadsheet's teams, players and venues into a league: all of it, or none."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from django.db import transaction

from league.models import Competition, Fee, Player, Registration, Season, Team, Venue
from league.phone_numbers import doubt_about
from league.queries.bracket_changes import changes_since, describe_bracket
from league.queries.directory import Directory
from league.queries.divisions import in_other_divisions
from league.queries.fees import paid_of
from league.services import limits, naming
from league.services.actors import Actor, log
from league.services.locking import lock_all, one_write, revise_league, revise_names
from league.services.people import entrants, fees
from league.services.people.pairs import become_a_pair
from league.services.people.spelling import lists_pairs, pasted_for
from league.services.seasons import competitions
from league.spreadsheets import near_names
from league.spreadsheets.divisions import division_key, division_name, rank_of
from league.spreadsheets.roster import PlayerRow, Roster, pairs
from league.text import name_key, quoted
from scoring.games import GAMES
from scoring.games.other import OtherGame
from scoring.problems import Refused
from scoring.tournament.formats import FORMATS, ROUND_ROBIN


@dataclass
class Report:
    """What an import did, by kind of change."""

    changes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    makes_competitions: bool = False


def import_roster(
    actor: Actor,
    season: Season,
    roster: Roster,
    *,
    into: Competition | None = None,
    game: str = "",
    game_name: str = "",
    admit: bool = True,
) -> Report:
    """Names already in the league are matched, so a second run changes nothing.

    With `into`, everyone listed enters that competition. Otherwise teams enter the divisions named
    beside them, and those that don't exist are made, to play `game`.
    `admit` is as for `entrants.enter`.
    """
    with one_write():
        revise_league(season.league_id)
        revise_names(lock_all(season.competitions.listed()).filter(ended_at=None))
        run = _Import(actor, season, admit)
        roster = run.with_pairs(roster, into)
        run.report.notes += roster.notes
        run.add_venues(roster)
        teams = run.add_teams(roster)
        players = run.add_players(roster, are_pairs=bool(into and into.goes_round_by_round))
        if run.report.changes:
            limits.check_people(season.league)
        run.name_captains(roster, players)
        run.tick_paid(roster, players, into)
        if into is None:
            run.fill_divisions(roster, game, game_name)
        elif joining := teams if into.of_teams else players:
            run.enter(into, list(joining))
        else:
            raise Refused.because(
                f"That lists no {'teams' if into.of_teams else 'players'}.", code="empty_list"
            )
        if run.report.changes:
            counts = [f"{kind}: {len(each)}." for kind, each in run.report.changes.items()]
            log(actor, season.league, f"Imported a list. {' '.join(counts)}")
    run.report.changes = dict(run.report.changes)
    return run.report


@transaction.atomic
def create_competition(
    actor: Actor, season: Season, *, names: str, of_teams: bool | None, **settings: Any
) -> Competition:
    """Make a competition and enter a pasted list in it, or do neither.

    Unless `of_teams` says, it is of single players if it can be and the list is not one of pairs.
    """
    misfit = partial(FORMATS[settings["format"]].misfit, GAMES[settings["game"]])
    if of_teams is None:
        of_teams = bool(misfit(of_teams=False)) or (
            lists_pairs(names) and not misfit(of_teams=True)
        )
    made = competitions.create(actor, season, of_teams=of_teams, **settings)
    if names.strip():
        import_roster(actor, season, pasted_for(made, names), into=made)
    return made


def require_game(new: str, game: str, game_name: str) -> None:
    if game not in GAMES:
        message = f"{new} is new. Choose the game that it plays."
        raise Refused.because(message, field="game", code="game_needed")
    if game == OtherGame.key and not game_name:
        message = f"{new} is new. Say what its game is called, such as Cribbage."
        raise Refused.because(message, field="game_name", code="game_needed")


class _Import:
    def __init__(self, actor: Actor, season: Season, admit: bool) -> None:
        self.admit = admit
        self.actor, self.season, self.league = actor, season, season.league
        self.report = Report()
        self.directory = Directory(self.league)
        self.teams: dict[str, Team] = {}  # By the key of the list's name for each.
        self.teams_of: dict[int, set[int]] = defaultdict(set)
        for player_id, team_id in season.registrations.values_list("player", "team"):
            self.teams_of[player_id].add(team_id)
        self.signings: list[Registration] = []
        self.listed: dict[str, set[int]] = defaultdict(set)  # Whom each name has meant so far.

    def _save(self, row: Venue | Team | Player, noun: str, **given: object) -> None:
        """An empty cell never wipes what is stored."""
        changed = {name: new for name, new in given.items() if new and getattr(row, name) != new}
        if row.pk is None:
            self.report.changes[f"New {noun}"].append(row.name)
        elif changed:
            self.report.changes[f"Changed {noun}"].append(f"{row.name} ({', '.join(changed)})")
        else:
            return
        for name, value in changed.items():
            setattr(row, name, value)
        is_new = row.pk is None
        row.save()
        if is_new:
            self.directory.of(cast(near_names.Kind, noun.removesuffix("s"))).add(row)

    def with_pairs(self, roster: Roster, into: Competition | None) -> Roster:
        """A new side that is named after two players has them."""
        signed, have_squads = set().union(*self.teams_of.values()), set()
        for row in roster.teams:
            if team := self.directory.teams.resolve(row.name, asks=False).one(f"Row {row.row}: "):
                self.teams[name_key(row.name)] = team
                if team.pk in signed or team.pair_ids:
                    have_squads.add(name_key(row.name))
        is_a_night = into is not None and (
            into.goes_round_by_round or self._is_all_pairs(roster, into)
        )
        return pairs.with_pairs(roster, have_squads, first_names=is_a_night)

    def _is_all_pairs(self, roster: Roster, into: Competition) -> bool:
        """Where single players could have entered, a list of nothing else is no list of pubs."""
        takes_singles = not into.format_rules.misfit(into.card_game, of_teams=False)
        return takes_singles and all(pairs.pair_in(e.name, first_names=True) for e in roster.teams)

    def _venue(self, name: str) -> Venue | None:
        return self.directory.venues.resolve(name, asks=False).one() if name else None

    def add_venues(self, roster: Roster) -> None:
        for row in roster.venues:
            venue = self._venue(row.name) or Venue(league=self.league, name=row.name)
            self._save(venue, "venues", address=row.address, capacity=row.capacity)

    def add_teams(self, roster: Roster) -> list[Team]:
        for row in roster.teams:
            team = self.teams.get(name_key(row.name))
            team = team or self.directory.teams.resolve(row.name, asks=False).row
            self.teams[name_key(row.name)] = team = team or Team(league=self.league, name=row.name)
            self._save(team, "teams", venue=self._venue(row.venue))
            for player in (
                team.pair if team.pk not in self.teams_of[team.first_player_id or 0] else ()
            ):
                Registration.objects.get_or_create(season=self.season, team=team, player=player)
                self.teams_of[player.pk].add(team.pk)
        return list(dict.fromkeys(self.teams[name_key(row.name)] for row in roster.teams))

    def add_players(self, roster: Roster, *, are_pairs: bool) -> list[Player]:
        """With `are_pairs`, a side of two is a pair whatever its name."""
        # Those already in their team go first, so that a namesake's row can't claim them.
        known_first = sorted(roster.players, key=lambda row: not self._team_mates(row))
        players = {row: self._add_player(row) for row in known_first}
        Registration.objects.bulk_create(self.signings)
        squads: dict[str, dict[str, Player]] = defaultdict(dict)
        for row, player in players.items():
            squads[name_key(row.team)][name_key(row.name)] = player
        for side in roster.teams:
            self._note_if_a_pair(side.name, squads[name_key(side.name)], are_pairs=are_pairs)
        naming.hide_in_names(self.league, self.teams.values())
        return [players[row] for row in roster.players]

    def _note_if_a_pair(self, side: str, squad: dict[str, Player], *, are_pairs: bool) -> None:
        team, halves = self.teams[name_key(side)], pairs.pair_in(side, first_names=True)
        if team.pair_ids or len(squad) != 2:
            return
        if squad.keys() == set(map(name_key, halves)):
            players = [squad[name_key(each)] for each in halves]
            become_a_pair(team, players, is_named_after_them=True)
        elif are_pairs and team.registrations.filter(season=self.season).count() == 2:
            become_a_pair(team, list(squad.values()), is_named_after_them=False)

    def _add_player(self, row: PlayerRow) -> Player:
        team = self.teams.get(name_key(row.team))
        player = self._find_player(row)
        if player is None:
            player = Player(league=self.league, name=row.name)
        is_new = player.pk is None
        if row.phone != player.phone and (doubt := doubt_about(row.phone, self.league)):
            self.report.notes.append(f"Row {row.row}: {doubt}")
        self._save(player, "players", email=row.email, phone=row.phone)
        if not pairs.pair_in(row.team, first_names=True):  # One player may be in several pairs.
            self.listed[name_key(row.name)].add(player.pk)
        if team and team.pk not in self.teams_of[player.pk]:
            if self.teams_of[player.pk] and not pairs.pair_in(row.team, first_names=True):
                self.report.notes.append(
                    f"Row {row.row}: {row.name} already plays for another team, and will now be "
                    f"in both. For a transfer, use the old team's page."
                )
            self.signings.append(Registration(season=self.season, team=team, player=player))
            self.teams_of[player.pk].add(team.pk)
            if not is_new:
                self.report.changes["Signed"].append(f"{row.name} for {team}")
        return player

    def name_captains(self, roster: Roster, players: list[Player]) -> None:
        for row, player in zip(roster.players, players, strict=True):
            team = self.teams.get(name_key(row.team))
            if team and row.post and getattr(team, f"{row.post}_id") != player.pk:
                setattr(team, row.post, player)
                team.save(update_fields=[row.post])
                self.report.changes["Captains"].append(f"{row.name} for {team}")

    def tick_paid(self, roster: Roster, players: list[Player], into: Competition | None) -> None:
        """An empty cell takes no tick away."""
        payers: dict[str, list[Any]] = {
            Fee.Per.TEAM: [self.teams[name_key(row.name)] for row in roster.teams if row.has_paid],
            Fee.Per.PLAYER: [
                p for row, p in zip(roster.players, players, strict=True) if row.has_paid
            ],
        }
        for per, listed in payers.items():
            if listed:
                fee = fees.usual_fee(self.actor, self.season, per, into)
                before = paid_of(fee)
                if new := [each for each in listed if each.pk not in before]:
                    fees.tick(self.actor, fee, paid=[each.pk for each in new])
                    self.report.changes[f"Paid {fee}"] += [each.name for each in new]

    def _team_mates(self, row: PlayerRow) -> set[int]:
        """Those of that name who are in that team already."""
        team, answer = (
            self.teams.get(name_key(row.team)),
            self.directory.players.resolve(row.name, asks=False),
        )
        named = filter(None, [answer.row, *answer.namesakes])
        return {each.pk for each in named if team and team.pk in self.teams_of[each.pk]}

    def _find_player(self, row: PlayerRow) -> Player | None:
        """One name in two of the list's teams is two people."""
        is_in_a_pair = pairs.pair_in(row.team, first_names=True)
        taken = () if is_in_a_pair else self.listed[name_key(row.name)]
        answer = self.directory.players.resolve(
            row.name, among=self._team_mates(row), but_for=taken, asks=False
        )
        if answer.row and name_key(answer.row.name) != name_key(row.name):
            self.report.notes.append(f"{quoted(row.name)} is read as {answer.row}.")
        return answer.one(f"Row {row.row}: ")

    def fill_divisions(self, roster: Roster, game: str, game_name: str) -> None:
        divisions = {division_key(each.name): each for each in self.season.competitions.listed()}
        by_division = defaultdict(list)
        for row in roster.teams:
            if row.division:
                by_division[division_key(row.division)].append(row)
        in_order = sorted(by_division, key=lambda key: rank_of(key) or 0)
        for key in in_order:
            rows = by_division[key]
            division = divisions.get(key) or self._make_division(rows[0].division, game, game_name)
            teams = [self.teams[name_key(row.name)] for row in rows]
            self._refuse_second_division(division, teams)
            self.enter(division, list(teams))
            if game not in ("", division.game) and f"Entered in {division}" in self.report.changes:
                self.report.notes.append(f"{division} plays {division.card_game.name}.")
        if by_division.keys() - divisions.keys():
            self._note_doubtful_ranks()

    def _note_doubtful_ranks(self) -> None:
        names = [each.name for each in self.season.competitions.filter(division__isnull=False)]
        ranks = [rank for name in names if (rank := rank_of(division_key(name))) is not None]
        if len(names) > 1 and (len(ranks) < len(names) or ranks != sorted(ranks)):
            self.report.notes.append(
                f"The divisions are in this order, from the top: {', '.join(names)}. "
                "Each one's Format tab can change that."
            )

    def _refuse_second_division(self, division: Competition, teams: list[Team]) -> None:
        for entrant in in_other_divisions(division, teams):
            other = entrant.competition
            message = f"{entrant} is in {other}. Take them out of it before entering {division}."
            raise Refused.because(message, code="in_another_division")

    def _make_division(self, given: str, game: str, game_name: str) -> Competition:
        name = division_name(given)
        require_game(name, game, game_name)
        self.report.changes["New divisions" if self.admit else "New competitions"].append(name)
        self.report.makes_competitions = True
        return competitions.create(
            self.actor,
            self.season,
            name=name,
            game=game,
            game_name=game_name,
            format=ROUND_ROBIN.key,
            of_teams=True,
        )

    def enter(self, competition: Competition, joining: list[Team | Player]) -> None:
        entered = {each.who: each for each in competition.entrants.select_related("team", "player")}
        away = {who for who, each in entered.items() if not (each.is_present or each.withdrawal)}
        before = describe_bracket(competition)
        entrants.enter(self.actor, competition, joining, admit=self.admit)
        self.report.notes += changes_since(before, competition)
        if new := [each.name for each in joining if each not in entered]:
            if self.admit and competition.has_fixtures and competition.rounds.exists():
                self.report.notes.append(f"{new[0]} takes the byes still to come in {competition}.")
            self.report.changes[f"Entered in {competition}"] += new
            self.report.notes += [
                f"{each.who.name} is in {each.competition} too, and will be in both."
                for each in in_other_divisions(competition, joining)
            ]
        if back := [each.name for each in joining if each in away]:
            self.report.changes[f"Checked in again to {competition}"] += back
