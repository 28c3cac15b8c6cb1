"""A series' leaderboard and prizes, from its published nights' snapshots."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, Q

from league import snapshots
from league.models import UNFINISHED, Competition, Round, Seat, Series, SideEntrant, Status
from league.queries.listings import start_of_tonight
from league.queries.mentions import hider
from scoring.checker import join_words
from scoring.tournament.points import show
from scoring.tournament.series import Finish, leaderboard

Row = dict[str, Any]


class Who(NamedTuple):
    team: int | None
    player: int | None


@dataclass(frozen=True)
class Prize:
    title: str
    words: str
    winners: list[str]
    note: str = ""


@dataclass(frozen=True)
class Night:
    competition: Competition
    date: date | None
    rows: list[Row]  # Of those who played.
    is_over: bool
    prizes: list[Prize] = field(default_factory=list)

    @property
    def first(self) -> list[str]:
        return [row["name"] for row in self.rows if row["place"] == 1]


@dataclass(frozen=True)
class Standings:
    series: Series
    rows: list[Row]
    nights: list[Night]  # The latest first.
    jackpot: str  # How it stands.

    @property
    def how_it_counts(self) -> str:
        series, by_place = (
            self.series,
            join_words(list(map(str, self.series.points_by_place)), "and")
            if self.series.points_by_place
            else "",
        )
        told = [
            f"A night gives {by_place} points, by place."
            if by_place
            else "A night is worth the points in its own table.",
            series.best_nights and f"Only the best {series.best_nights} count.",
            series.points_for_turning_up
            and f"Turning up is worth {series.points_for_turning_up} more.",
        ]
        return " ".join(each for each in told if each)


def standings_of(series: Series) -> Standings:
    nights = list(_nights(series))
    squads = _squads(series) if series.by_player else {}
    names: dict[Who, str] = {}
    finishes: list[dict[Who, Finish]] = [{} for _ in nights]
    for night, found in zip(nights, finishes, strict=True):
        for row in night.rows:
            own = {Who(row["team"], row["player"]): row["name"]}
            credited = (
                squads.get(("entrant", row["entrant"])) or squads.get(("team", row["team"])) or own
            )
            names |= credited
            for who in credited:
                found.setdefault(who, Finish(row["place"], Fraction(row.get("points", 0))))
    board = sorted(
        leaderboard(finishes, series.rules), key=lambda row: (row.place, names[row.who].casefold())
    )
    rows = [
        {
            **row.who._asdict(),
            "place": row.place,
            "name": names[row.who],
            "nights": row.nights,
            "dropped": row.dropped,
            "points": str(row.points),
            "points_shown": show(row.points),
        }
        for row in board
    ]
    return Standings(series, rows, nights[::-1], _give_prizes(series, nights))


def _nights(series: Series) -> Iterator[Night]:
    is_out = Q(matches__status__in=[*UNFINISHED, Status.DISPUTED])
    rounds = Round.objects.filter(competition__series=series).order_by().values("competition")
    played = {
        each["competition"]: each
        for each in rounds.annotate(
            last=Max("number"), first=Min("date"), out=Count("matches", is_out)
        )
    }
    tonight = start_of_tonight(series.league).date()
    published = list(series.nights.published().select_related("snapshot", "league").order_by("pk"))
    for night in (each for each in published if each.pk in played):
        data, own = snapshots.latest(night).data, played[night.pk]
        rows = [row for table in data.get("tables", []) for row in table["rows"] if row["played"]]
        is_all_drawn = (
            not night.goes_round_by_round
            or night.games_on_cards
            or own["last"] == night.planned_rounds
            or night != published[-1]
            or (own["first"] or tonight) < tonight
        )
        yield Night(
            night,
            own["first"],
            rows or data.get("places", []),
            bool(is_all_drawn) and not own["out"],
        )


def _squads(series: Series) -> dict[tuple[str, int | None], dict[Who, str]]:
    """Those who sat for each entrant; and for a night with no games, each team's players."""
    found: dict[tuple[str, int | None], dict[Who, str]] = defaultdict(dict)
    seats = Seat.objects.filter(match__competition__series=series, match__is_set_aside=False)
    sat = seats.filter(match__competition__of_teams=True).order_by()
    pairs = set(sat.values_list("side__members__entrant", "player").distinct())
    signed = set(series.season.registrations.values_list("team", "player"))
    players = series.league.players.in_bulk({pk for _, pk in pairs | signed})
    for kind, listed in ("entrant", pairs), ("team", signed):
        for key, pk in listed:
            found[kind, key][Who(None, pk)] = players[pk].public_name
    return found


def _give_prizes(series: Series, nights: list[Night]) -> str:
    """Adds them to each night that is over, and says how the jackpot stands."""
    hide, last_games, rolled = hider(series.league), _won_the_last_game(series), 0
    for night in (each for each in nights if each.is_over):
        if series.top_prize:
            night.prizes.append(Prize("Top score", hide(series.top_prize), night.first))
        if series.last_game_prize:
            on_cards = night.competition.games_on_cards
            winners = (
                []
                if on_cards
                else [row["name"] for row in night.rows if row["entrant"] in last_games]
            )
            note = "The cards don't say who won it." if on_cards else ""
            night.prizes.append(Prize("Last game", hide(series.last_game_prize), winners, note))
        if needed := series.jackpot_points:
            winners = [
                row["name"] for row in night.rows if Fraction(row.get("points", 0)) >= needed
            ]
            note = "" if winners else f"Nobody reached {needed}, so it rolls on."
            night.prizes.append(Prize("Jackpot", hide(series.jackpot), winners, note))
            rolled = 0 if winners else rolled + 1
    if not series.jackpot_points:
        return ""
    since = f" It has rolled on for {rolled} night{'s' * (rolled > 1)}." if rolled else ""
    return f"{hide(series.jackpot)}, for {series.jackpot_points} points in a night.{since}"


def _won_the_last_game(series: Series) -> set[int]:
    """The entrants who won at any table in their night's last round."""
    winners = SideEntrant.objects.filter(
        match__competition__series=series, match__round__is_closed=False, side__place=1
    )
    latest = dict(
        Round.objects.filter(competition__series=series, matches__outcome="played")
        .order_by()
        .values_list("competition")
        .annotate(Max("number"))
    )
    rows = winners.values_list("entrant", "match__competition", "match__round__number")
    return {entrant for entrant, night, number in rows if number == latest.get(night)}
