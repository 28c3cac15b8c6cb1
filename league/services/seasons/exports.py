"""A season as spreadsheets. Names are the public ones, since these get passed around."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from django.utils import timezone

from league import snapshots
from league.models import Competition, Entrant, Game, Match, Round, Season, Seat, Series
from league.models.competition_settings import EXPORTED_SETTINGS
from league.models.ranges import MOST_A_SIDE
from league.queries.averages import Averages, boards_of, has_averages
from league.queries.mentions import hider
from league.queries.standings import facts_of
from league.queries.table_scores import table_scores_in
from league.services.draws.brackets import drawn_order
from league.services.progress import Progress
from league.snapshots.standings import every_table
from league.spreadsheets.export import Cell, to_csv, to_xlsx
from league.spreadsheets.own_export import BYE, CARD, ENTRANT, RESULTS, SETTINGS, WHEN
from scoring.tournament.card import GameResult, tally

Rows = Iterator[Sequence[Cell]]
MATCHES_AT_ONCE = 50
FIGURES = (
    "played",
    "won",
    "drawn",
    "lost",
    "games_for",
    "games_against",
    "score_for",
    "score_against",
)


def _tables(season: Season) -> Rows:
    yield [
        "Competition",
        "Group",
        "Place",
        "Name",
        *(n.replace("_", " ").capitalize() for n in FIGURES),
        "Points",
        "Note",
    ]
    for competition in season.competitions.listed():
        data = snapshots.up_to_date(competition)
        for table in every_table(competition, data):
            for row in table["rows"]:
                figures = [row[name] for name in FIGURES]
                yield [
                    competition.name,
                    table["name"],
                    row["place"],
                    row["name"],
                    *figures,
                    Fraction(row["points"]),
                    _note(row),
                ]
        for row in data.get("places", []):
            yield [competition.name, "", row["place"], row["name"], *[None] * (len(FIGURES) + 2)]


def _note(row: dict[str, Any]) -> str:
    """Whatever the figures beside it don't explain."""
    notes = [f"Includes {each['points']} for: {each['reason']}" for each in row["adjustments"]]
    return "; ".join(filter(None, [row["withdrawn"] and "Withdrawn", *notes, row["why"]]))


def _matches(season: Season, competition: Competition | None = None) -> Iterator[Match]:
    """No cursor stays open: SQLite would then refuse this thread's reports of its progress."""
    in_order = Match.objects.order_by("competition", "round__number", "number")
    matches = in_order.not_set_aside().filter(
        competition__in=[competition] if competition else season.competitions.listed()
    )
    ids = list(matches.values_list("pk", flat=True))
    for at in range(0, len(ids), MATCHES_AT_ONCE):
        yield from in_order.filter(pk__in=ids[at : at + MATCHES_AT_ONCE]).for_listing()


def _when(match: Match) -> list[Cell]:
    local = match.starts_at and timezone.localtime(match.starts_at)
    return [
        match.competition.name,
        match.round_name,
        local.date() if local else match.round.date,
        local and local.time(),
        match.room_table,
    ]


def _fixtures(season: Season) -> Rows:
    yield [*WHEN, "Home", "Away", "Venue", "Status", "Home score", "Away score", "Format"]
    for match in _matches(season):
        home, *others = match.names
        yield [
            *_when(match),
            home,
            ", ".join(others),
            match.venue.name if match.venue else None,
            _status(match),
            *_score(match),
            match.competition.format_rules.name,
        ]


def _score(match: Match) -> Sequence[int | None]:
    """As an import reads it: games won, or tables where those decide or only those were given."""
    sides = match.sides.all()
    if len(sides) != 2 or not match.counts:
        return None, None
    in_games = match.card.decided_by == "games" and any(each.games_won for each in sides)
    return [each.games_won if in_games else each.tables_won for each in sides]


def _status(match: Match) -> str:
    if match.is_walkover:
        return match.get_outcome_display()
    is_draft = match.is_unbegun and not match.competition.is_published
    return "Draft" if is_draft else match.get_status_display()


def _results(season: Season) -> Rows:
    """A row for each side, since a table may have up to ten."""
    yield RESULTS
    for competition in season.competitions.listed().select_related("series"):
        about = (
            competition.format_rules.name,
            str(competition.series or ""),
            competition.game,
        )
        byes = {
            each.pk: each
            for each in competition.rounds.all()
            if competition.format_rules.bye_is_a_win
        }
        for match in filter(lambda each: each.counts, _matches(season, competition)):
            if (drawn := byes.pop(match.round_id, None)) is not None:
                for entrant in drawn.sitting_out.all():
                    yield _alone(competition, drawn, entrant, None, BYE, about)
            games = _games_behind(match)
            for side in match.sides.all():
                against = ", ".join(str(other) for other in match.sides.all() if other != side)
                outcome = [match.get_outcome_display(), match.get_status_display()]
                each_game = "; ".join(_game_for(side.position, game) for game in games)
                figures = side.place, side.games_won, side.score
                yield [
                    *_when(match),
                    str(side),
                    against,
                    *figures,
                    *outcome,
                    about[0],
                    side.tables_won,
                    *about[1:],
                    each_game,
                ]
        if competition.games_on_cards and (last := competition.rounds.last()):
            card = CARD.format(competition.games_on_cards)
            for entrant in competition.entrants.exclude(wins_on_card=None):
                yield _alone(competition, last, entrant, entrant.wins_on_card, card, about)


def _alone(
    competition: Competition,
    of_round: Round,
    entrant: Entrant,
    games: int | None,
    outcome: str,
    about: Sequence[Cell],
) -> Sequence[Cell]:
    """A result with no opponent: a bye that counts as a win, or a drive's card."""
    when = competition.name, of_round.name, of_round.date, None, None
    return [
        *when,
        str(entrant),
        None,
        None,
        games,
        None,
        outcome,
        "Confirmed",
        about[0],
        None,
        *about[1:],
    ]


def _games_behind(match: Match) -> list[Game]:
    """Table by table, with any deciders last, if they make the whole of its result."""
    games = [each for each in match.games.all() if each.counts and each.winners]
    card = match.card
    results = {each.address: GameResult(tuple(each.winners)) for each in games}
    counted = tally(card, len(match.sides.all()), results, {})
    is_whole = list(counted.games_won) == [each.games_won for each in match.sides.all()]
    by_address = {each.address: each for each in games}
    return (
        [by_address[each] for each in counted.counted] if is_whole and not counted.to_play else []
    )


def _game_for(position: int, game: Game) -> str:
    word = "won" if position in game.winners else "lost"
    return f"{word} {game.totals[position]}" if game.totals else word


def _cards(season: Season) -> Rows:
    """A row for each table of a card, where its scores or its players are known."""
    players = [f"{side} player {n}" for side in ("Home", "Away") for n in range(1, MOST_A_SIDE + 1)]
    yield [
        *WHEN[:4],
        "Home",
        "Away",
        "Part",
        "Table",
        *players,
        "Home games",
        "Away games",
        "Format",
    ]
    for competition in filter(has_averages, season.competitions.listed()):
        scores, named = table_scores_in(competition), defaultdict(list)
        for seat in Seat.objects.filter(match__competition=competition).select_related(
            "player", "side"
        ):
            named[seat.match_id, seat.table, seat.side.position].append(seat.player.public_name)
        seated = {match for match, _, _ in named}
        for match in _matches(season, competition):
            won = scores[match.pk].won if match.pk in scores and len(match.names) == 2 else [None]
            if match.pk in scores and (None not in won or match.pk in seated):
                for number, part in match.card.by_table.items():
                    seats = [
                        (named[match.pk, number, at] + [None] * MOST_A_SIDE)[:MOST_A_SIDE]
                        for at in (0, 1)
                    ]
                    games = (None not in won and won[number - 1]) or (None, None)
                    yield [
                        *_when(match)[:4],
                        *match.names[:2],
                        part.name,
                        number,
                        *seats[0],
                        *seats[1],
                        *games,
                        competition.format_rules.name,
                    ]


def _settings(season: Season) -> Rows:
    """So that the workbook gives the same standings when it is imported."""
    hide = hider(season.league)

    def text(row: Competition | Series, name: str) -> str:
        value = getattr(row, name)
        return (
            json.dumps(value)
            if isinstance(value, list | dict)
            else ""
            if value is None
            else hide(str(value))
        )

    yield SETTINGS
    for series in season.series.all():
        yield from ([None, series.name, name, text(series, name)] for name in Series.RULES)
    for each in season.competitions.listed().select_related("series"):
        names = each.name, str(each.series or "")
        yield from (
            [*names, name, text(each, name)] for name in EXPORTED_SETTINGS if each.has_setting(name)
        )
        facts = facts_of(each)
        drawn = [facts.entrants[pk] for pk in drawn_order(each) if pk in facts.entrants]
        for entrant in drawn or facts.ranked:
            yield [
                *names,
                ENTRANT,
                str(entrant),
                ascii_uppercase[entrant.group] if each.groups > 1 else None,
            ]


def _averages(season: Season) -> Rows:
    yield ["Competition", "Part", "Place", "Name", "Team", "Matches", "Games won", "Games lost"]
    for competition in filter(has_averages, season.competitions.listed()):
        averages = Averages(competition)
        for part in boards_of(competition):
            for row in averages.in_part(part):
                figures = row.matches, row.games_won, row.games_lost
                yield [competition.name, part, row.place, row.name, row.team, *figures]


WORKSHEETS: dict[str, Callable[[Season], Rows]] = {
    "tables": _tables,
    "fixtures": _fixtures,
    "results": _results,
    "averages": _averages,
    "cards": _cards,
    "settings": _settings,
}


def export(season: Season, worksheet: str | None, progress: Progress) -> bytes:
    """One worksheet as CSV, or with None, all of them as a workbook."""
    names = [worksheet] if worksheet else list(WORKSHEETS)
    if not (worksheet or any(map(has_averages, season.competitions.listed()))):
        names = [each for each in names if each not in ("averages", "cards")]
    most_rows = 1 + 2 * Match.objects.filter(competition__season=season).count()

    def rows(name: str) -> Rows:
        for number, row in enumerate(WORKSHEETS[name](season)):
            share = (names.index(name) + min(1, number / most_rows)) / len(names)
            progress(f"Writing the {name}", int(100 * share))
            yield row

    with timezone.override(season.league.zone):
        if worksheet:
            return to_csv(rows(worksheet))
        return to_xlsx({name.capitalize(): rows(name) for name in names})
