from base64 import b64decode, b64encode
from typing import Any

from django import forms

from league.spreadsheets.files.reading import is_text_file
from league.spreadsheets.limits import MAX_FILE_BYTES
from league.web.console.forms.people import PasteField
from scoring.games import GAMES

ENCODINGS = {
    "": "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "mac-roman": "Mac",
    "cp850": "MS-DOS",
    "utf-16": "Unicode (UTF-16)",
}


class ListForm(forms.Form):
    """A list, pasted or uploaded, and how to read it. Every later page sends all of it again."""

    names = PasteField(label="Paste a list", required=False)
    file = forms.FileField(
        label="Or choose a spreadsheet",
        required=False,
        help_text="CSV or Excel, up to 2 MB, with headings such as Team, Division, Pub and Player.",
    )
    # The upload in Base64, because a page can't fill in a file field.
    kept_file = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False, widget=forms.HiddenInput)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        file = self.files.get("file")
        if file or self.data.get("names", "").strip():  # A new list replaces the kept one.
            kept = b64encode(file.read(MAX_FILE_BYTES + 1)).decode() if file else ""
            self.data = {**dict(self.data.items()), "kept_file": kept, "encoding": ""}

    def clean_kept_file(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["kept_file"], validate=True)
        except ValueError:
            self.add_error("file", "The file was damaged on the way. Choose it again.")
            return b""

    def clean(self) -> None:
        given = [self.cleaned_data.get("names", "").strip(), self.cleaned_data["kept_file"]]
        if all(given):
            raise forms.ValidationError("Paste a list or choose a file, but not both.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Paste a list, or choose a file.")

    def source(self) -> bytes | str:
        return bytes(self.cleaned_data["kept_file"]) or str(self.cleaned_data["names"])

    def has_text_file(self) -> bool:
        return self.is_bound and is_text_file(self.cleaned_data["kept_file"])


class ImportForm(ListForm):
    of = forms.ChoiceField(
        label="With no headings, the names are",
        choices=[("teams", "Teams"), ("players", "Players")],
    )
    game = forms.ChoiceField(
        label="Any new divisions play", choices=[(key, game.name) for key, game in GAMES.items()]
    )
