"""Forms that offer presets first, with every option behind them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from league.models import Competition
from league.models.competition_settings import STANDINGS_SETTINGS
from league.models.ranges import MOST_TIE_BREAKS
from league.web.forms import LineField, RowForm
from scoring.games.base import Preset
from scoring.games.options import Choice, Flag, Option
from scoring.tournament.points import SCHEMES, Points
from scoring.tournament.tiebreaks import TIE_BREAKS


class PresetForm(RowForm):
    template_name = "forms/presets.html"

    def __init__(
        self,
        competition: Competition,
        options: Mapping[str, forms.Field],
        presets: Iterable[Preset],
        current: Mapping[str, Any],
        **kwargs: Any,
    ) -> None:
        """Each preset gives a value for every option."""
        super().__init__(competition, **kwargs)
        self.option_names = list(options)
        self.presets = {str(index): preset for index, preset in enumerate(presets)}
        matching = (key for key, preset in self.presets.items() if preset.rules == current)
        self.initial = {**self.initial, **current, "preset": next(matching, "")}
        self.fields["preset"] = forms.ChoiceField(
            label="Start from", choices=[(key, key) for key in self.presets], required=False
        )
        self.fields.update(options)

    @property
    def preset_rows(self) -> list[tuple[str, Preset, str]]:
        return [(key, each, json.dumps(each.rules)) for key, each in self.presets.items()]

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.option_names]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in ["preset", *self.option_names]]

    def chosen(self) -> dict[str, Any]:
        """A newly chosen preset, with any option that was changed by hand on top."""
        typed = {name: self.cleaned_data[name] for name in self.option_names}
        preset = self.presets.get(self.cleaned_data["preset"])
        if preset is None or "preset" not in self.changed_data:
            return typed
        return {
            **preset.rules,
            **{name: typed[name] for name in typed if name in self.changed_data},
        }


def _field_for(option: Option) -> forms.Field:
    if isinstance(option, Flag):
        return forms.BooleanField(
            label=option.label, required=False, help_text=f"If ticked: {option.on}"
        )
    if isinstance(option, Choice):
        return forms.ChoiceField(
            label=option.label, choices=list(option.choices.items()), widget=forms.RadioSelect
        )
    hints = [option.unset and f"Empty: {option.unset}", option.zero and f"0: {option.zero}"]
    return forms.IntegerField(
        label=option.label,
        min_value=option.least,
        max_value=option.most,
        required=option.unset is None,
        help_text=" ".join(filter(None, hints)),
    )


class RulesForm(PresetForm):
    """Made from the rules' own definitions: a new option needs no code here."""

    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        game = competition.card_game
        super().__init__(
            competition,
            {name: _field_for(option) for name, option in game.rules_type.options().items()},
            [Preset(p.name, p.summary, game.rules_type(**p.rules).as_json()) for p in game.presets],
            competition.house_rules.as_json(),
            **kwargs,
        )


RATES = {
    "win": "For a win",
    "draw": "For a draw",
    "loss": "For a loss",
    "per_game": "For each game won",
    "per_table": "For each table won",
    "narrow_loss": "For losing by one game",
    "per_score": "For each point or chip scored",
}


def _as_typed(points: Points) -> dict[str, Any]:
    rates = {name: str(getattr(points, name)) for name in RATES}
    return {**rates, "by_place": " ".join(map(str, points.by_place))}


class TableForm(PresetForm):
    """How results become a table."""

    columns = STANDINGS_SETTINGS

    def __init__(self, competition: Competition, **kwargs: Any) -> None:
        options: dict[str, forms.Field] = {
            name: LineField(label=label, max_length=8) for name, label in RATES.items()
        }
        options["by_place"] = LineField(
            label="By place at the table",
            required=False,
            max_length=60,
            help_text="First place first: 5 3 2 1. Halves can be written 0.5 or 1/2.",
        )
        super().__init__(
            competition,
            options,
            [Preset(each.label, "", _as_typed(each.points)) for each in SCHEMES.values()],
            _as_typed(competition.table_rules.points),
            **kwargs,
        )
        self.fields["preset"].label = "Points"
        choices = [("", "Nothing"), *((key, each.label) for key, each in TIE_BREAKS.items())]
        self.tie_break_names = [f"tie_break_{number}" for number in range(MOST_TIE_BREAKS)]
        for number, name in enumerate(self.tie_break_names):
            label = "Then by" if number else "Split level points by"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        self.initial.update(zip(self.tie_break_names, competition.tie_breaks, strict=False))
        self.order_fields(self.tie_break_names)

    def settings(self) -> dict[str, Any]:
        points = self.chosen()
        tie_breaks = dict.fromkeys(self.cleaned_data[name] for name in self.tie_break_names)
        return {
            **{name: self.cleaned_data[name] for name in self.columns},
            "points": {**points, "by_place": points["by_place"].replace(",", " ").split()},
            "tie_breaks": [key for key in tie_breaks if key],
        }
