"""What an organiser says about an import, and what it tells them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from league.models import Competition
from league.services.people import rosters
from league.spreadsheets.fixtures.oddities import Oddity
from league.spreadsheets.near_names import Question
from scoring.tournament.standings import Row


@dataclass(frozen=True)
class Choices:
    into: Competition | None = None
    game: str = ""  # For new competitions.
    scheme: str = ""  # The key of the points scheme for new divisions.
    same_names: Mapping[str, bool] = field(default_factory=dict)  # By a question's key.
    overwrite: bool | None = None  # Whether the list wins where it differs. None is not yet asked.
    publish: bool = False
    dry_run: bool = False
    game_name: str = ""  # Where `game` is one that Beermat has no rules for.
    answers: Mapping[str, str] = field(default_factory=dict)  # By an oddity's key.


@dataclass(frozen=True)
class Preview:
    """One division, as the import would leave it."""

    name: str
    card: str  # In words.
    rows: list[tuple[str, Row]]
    new_rounds: list[tuple[str, date | None, int]]  # Each with how many matches it is given.


@dataclass
class Report(rosters.Report):
    questions: list[Question] = field(default_factory=list)
    oddities: list[Oddity] = field(default_factory=list)
    comparisons: list[str] = field(default_factory=list)  # With the file's own league tables.
    other_results: list[str] = field(default_factory=list)  # Where the list and Beermat differ.
    other_dates: list[str] = field(default_factory=list)
    tables: list[Preview] = field(default_factory=list)

    def add(self, kind: str, names: list[str]) -> None:
        """Two steps may both report one name, but two namesakes from one step are both kept."""
        known = set(self.changes.get(kind, ()))
        if new := [each for each in names if each not in known]:
            self.changes.setdefault(kind, []).extend(new)
