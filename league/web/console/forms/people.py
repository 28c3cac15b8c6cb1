from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet

from league.models import League, Player, Team, Venue
from league.spreadsheets.limits import MAX_CAPACITY, MAX_FILE_BYTES
from league.web.forms import DaysField, LineField
from scoring.games import GAMES


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    return [(zone, zone.replace("_", " ")) for zone in zones]


class PasteField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            widget=forms.Textarea({"rows": 6}),
            strip=False,  # A leading tab is an empty cell.
            help_text="One to a line, or cells pasted from a spreadsheet. "
            "A team can have its players too: The Crown: Ann, Bob",
            **kwargs,
        )


class NewLeagueForm(forms.Form):
    name = LineField(label="The league's name", max_length=80)
    season = LineField(label="This season's name", max_length=80)
    time_zone = forms.ChoiceField(
        choices=time_zones, initial="Europe/London", widget=forms.Select({"data-guess-zone": True})
    )


class LeagueForm(forms.Form):
    name = LineField(max_length=80)
    time_zone = forms.ChoiceField(choices=time_zones)
    visibility = forms.ChoiceField(
        label="Who can read it", choices=League.Visibility.choices, widget=forms.RadioSelect
    )
    open_friendlies = forms.BooleanField(
        label="Anyone who can read it may start a friendly", required=False
    )


class NameForm(forms.Form):
    name = LineField(max_length=80)


class VenueForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(max_length=80)
    address = LineField(max_length=200, required=False)
    capacity = forms.IntegerField(
        label="Matches that it can host at once", min_value=1, max_value=MAX_CAPACITY
    )
    closed_dates = DaysField(required=False, help_text="One to a line: 29 December 2026.")

    class Meta:
        model = Venue
        fields = ["name", "address", "capacity", "closed_dates"]

    def clean_closed_dates(self) -> list[str]:
        return sorted({day.isoformat() for day in self.cleaned_data["closed_dates"]})


class TeamForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(max_length=80)

    class Meta:
        model = Team
        fields = ["name", "venue"]
        labels = {"venue": "Home venue"}
        help_texts = {"venue": "Fixtures that are already drawn keep their venue."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["venue"].queryset = self.instance.league.venues.all()  # type: ignore[attr-defined]


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(max_length=80)
    phone = LineField(max_length=40, required=False, help_text="Contact details are never public.")

    class Meta:
        model = Player
        fields = ["name", "shown", "email", "phone"]
        labels = {"shown": "Outside this console, the name is shown"}
        widgets = {"shown": forms.RadioSelect}


class ByRealName(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.name)


class TransferForm(forms.Form):
    def __init__(self, teams: QuerySet[Team], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["to"] = ByRealName(teams, required=False, empty_label="No team: release them")


class MergeForm(forms.Form):
    def __init__(self, players: QuerySet[Player], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["double"] = ByRealName(players, label="The second entry", empty_label="Choose")


class SignForm(forms.Form):
    player = LineField(label="Sign a player", max_length=80)


class ListForm(forms.Form):
    """Teams, players or venues, pasted or uploaded."""

    names = PasteField(label="Paste a list", required=False)
    file = forms.FileField(
        label="Or choose a spreadsheet",
        required=False,
        help_text="CSV or Excel, up to 2 MB, with headings such as Team, Division, Pub and Player.",
    )

    def source(self) -> bytes | str:
        file = self.cleaned_data["file"]
        return bytes(file.read(MAX_FILE_BYTES + 1)) if file else str(self.cleaned_data["names"])

    def clean(self) -> None:
        given = [self.cleaned_data.get("names", "").strip(), self.cleaned_data.get("file")]
        if all(given):
            raise forms.ValidationError("Paste a list or choose a file, but not both.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Paste a list, or choose a file.")


class ImportForm(ListForm):
    of = forms.ChoiceField(
        label="With no headings, the names are",
        choices=[("teams", "Teams"), ("players", "Players")],
    )
    game = forms.ChoiceField(
        label="Any new divisions play", choices=[(key, game.name) for key, game in GAMES.items()]
    )
