from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html

from league.models import Competition, Entrant, ranges
from league.queries.standings import feeders_of
from league.web.console.forms.people import PasteField
from league.web.forms import ClockField, DayField, DaysField, LineField
from scoring.games import GAMES
from scoring.tournament.formats import FORMATS, OFFERED

GAME_CHOICES = [(key, game.name) for key, game in GAMES.items()]


def count(
    label: str, least: int, most: int, help_text: str = "", **more: Any
) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, help_text=help_text, **more
    )


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class NewCompetitionForm(forms.Form):
    name = LineField(max_length=80, help_text="Such as Division 1, The Cup or Friday's drive.")
    game = forms.ChoiceField(choices=GAME_CHOICES, widget=forms.RadioSelect)
    format = forms.ChoiceField(
        label="How it is run",
        widget=forms.RadioSelect,
        choices=[
            (key, format_html("{}<small>{}</small>", plan.name, plan.summary))
            for key, plan in OFFERED.items()
        ],
    )
    entrants = forms.ChoiceField(
        label="Who enters",
        required=False,
        choices=[
            ("", "Whichever suits the game"),
            ("teams", "Teams, or fixed pairs"),
            ("players", "Single players"),
        ],
    )
    names = PasteField(label="Their names", required=False)

    def of_teams(self) -> bool:
        given = self.cleaned_data
        if given["entrants"]:
            return bool(given["entrants"] == "teams")
        return FORMATS[given["format"]].misfit(GAMES[given["game"]], of_teams=False) is not None


class SettingsForm(forms.Form):
    """Only the settings that bear on the competition's format are shown."""

    name = LineField(max_length=80)
    division = count(
        "Its rank among the divisions",
        *ranges.DIVISION,
        "1 is the top. Teams go up and down by this.",
    )
    meetings = count("How often each pair meets", *ranges.MEETINGS)
    groups = count("Groups", *ranges.GROUPS, "With more than one, each has its own table.")
    seats = count("Sides at a table", *ranges.SEATS)
    through = count("How many go through from each table", *ranges.THROUGH)
    planned_rounds = count(
        "Rounds planned",
        *ranges.PLANNED_ROUNDS,
        "Optional. It helps the draw to keep people apart.",
        required=False,
    )
    seeded = tick(
        "Seeded", "The top seeds get the byes and meet last. Otherwise it is drawn by lot."
    )
    redraw = tick("Draw each round afresh", "As in a pub cup: nobody knows the next opponent.")
    third_place = tick("Play for third place")
    second_final = tick("A second final if the unbeaten side loses the first")
    tables = count(
        "Tables in a match", *ranges.TABLES, "Six a side, playing in pairs, is three tables."
    )
    games = count("Games at each table", *ranges.GAMES)
    best_of = tick("Best of that many", "A table stops when one side has most of its games.")
    confirm_hours = count(
        "Hours until silence confirms a result",
        *ranges.CONFIRM_HOURS,
        "0 trusts the first report at once.",
    )
    walkover_games_for = count(
        "Games to the winner of a walkover",
        *ranges.WALKOVER_GAMES_FOR,
        "Empty: all of them.",
        required=False,
    )
    walkover_games_against = count("Games to its loser", *ranges.WALKOVER_GAMES_AGAINST)

    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        super().__init__(
            initial={name: getattr(competition, name) for name in self.base_fields}, **kwargs
        )
        hidden = {name for plan in FORMATS.values() for name in plan.settings}
        hidden -= set(competition.plan.settings)
        hidden |= {"meetings"} if competition.division else {"division"}
        hidden |= set() if competition.of_teams else {"tables"}
        hidden |= {"seats"} if len(competition.card_game.sides) == 1 else set()
        for name in hidden:
            del self.fields[name]


class RoundForm(forms.Form):
    name = LineField(max_length=80)
    date = DayField(required=False, help_text="Moves every match that has no date of its own.")
    target = count(
        "Points to win in this round",
        *ranges.TARGET,
        "Empty: as the house rules say.",
        required=False,
    )
    best_of = count(
        "Best of how many games", *ranges.GAMES, "Empty: as in other rounds.", required=False
    )

    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if "target" not in competition.rules:
            del self.fields["target"]
        if competition.has_bracket:
            del self.fields["name"]


class FixturesForm(forms.Form):
    meetings = count("How often each pair meets", *ranges.MEETINGS, "2 is home and away.")
    first_night = DayField(
        required=False,
        help_text="Its weekday is the league's night. Leave it empty for a draw with no dates.",
    )
    start_time = ClockField(label="Time")
    dates_off = DaysField(
        label="Weeks off",
        required=False,
        help_text="Any date in each week, one to a line: 29 December 2026.",
    )


class EntrantField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, competition: Competition, label: str) -> None:
        here = competition.entrants.filter(is_present=True).select_related("team", "player")
        super().__init__(
            here.order_by("team__name", "player__name"), label=label, empty_label="Choose"
        )

    def label_from_instance(self, obj: Any) -> str:
        return str(obj.who.name)


class SwapForm(forms.Form):
    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["one"] = EntrantField(competition, "Swap")
        self.fields["other"] = EntrantField(competition, "With")


class ClockForm(forms.Form):
    minutes = count("Minutes", *ranges.CLOCK_MINUTES)


class OrderForm(forms.Form):
    """Puts things in order by a number beside each."""

    def __init__(self, names: Iterable[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for number, (key, name) in enumerate(names, 1):
            self.fields[str(key)] = count(name, 1, 9_999, initial=number)

    def clean(self) -> None:
        if len(set(self.cleaned_data.values())) < len(self.cleaned_data):
            raise forms.ValidationError("Two have the same number. Give each its own.")

    def order(self) -> list[int]:
        return [int(key) for key in sorted(self.fields, key=self.cleaned_data.__getitem__)]


class QualifiersForm(forms.Form):
    source = forms.ModelChoiceField(Competition.objects.none(), label="From", empty_label=None)
    top = count("How many from each of its tables", *ranges.QUALIFIERS, initial=2)

    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["source"].queryset = feeders_of(competition)  # type: ignore[attr-defined]


class DockForm(forms.Form):
    points = forms.DecimalField(
        label="Points to dock",
        max_digits=6,
        decimal_places=2,
        help_text="To give points back, put a minus in front.",
    )
    reason = LineField(max_length=200, help_text="Shown under the public table.")


class WithdrawalForm(forms.Form):
    policy = forms.ChoiceField(choices=Entrant.Withdrawal.choices)
