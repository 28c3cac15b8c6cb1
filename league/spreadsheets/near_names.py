"""Finds names that may be one pub, team or person, such as The Crown and Crown."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from league.spreadsheets.fixtures import Fixtures
from league.spreadsheets.roster import Roster
from league.text import loose_key, name_key, quoted

Kind = Literal["team", "venue", "player"]
_PREMISES = re.compile(r" (inn|hotel|pub|bar|tavern|club)\b")
_MARK = re.compile(r"\d+|\b(?:\w{1,2}|iii)\b")  # What tells Crown A from Crown B.
_SHORTEST_WITH_A_SLIP = 5


@dataclass(frozen=True)
class Question:
    """Whether `name`, in the list, is `like`, which the league or the list has already."""

    kind: Kind
    name: str
    like: str
    is_likely: bool  # They differ only in such things as "The" and apostrophes.
    answer: bool | None = None

    @property
    def key(self) -> str:
        return key_of(self.kind, self.name)

    @property
    def is_same(self) -> bool:
        return self.is_likely if self.answer is None else self.answer

    def __str__(self) -> str:
        read = "is read as" if self.is_same else "is read as another than"
        return f"The {self.kind} {quoted(self.name)} {read} {quoted(self.like)}."


def key_of(kind: str, name: str) -> str:
    return f"{kind}:{name_key(name)}"


def settle(
    roster: Roster,
    fixtures: Fixtures,
    known: Mapping[Kind, Sequence[str]],
    answers: Mapping[str, bool],
) -> tuple[Roster, Fixtures, list[Question]]:
    """Gives both lists with one spelling for each thing. `answers` are by a question's key."""
    rows = fixtures.rows
    listed: dict[Kind, list[str]] = {
        "team": [
            *(each.name for each in roster.teams),
            *_commonest(n for r in rows for n in (r.home, r.away)),
            *(name for _, name in fixtures.cup_byes),
        ],
        "venue": [*(each.name for each in roster.venues), *_commonest(row.venue for row in rows)],
        "player": [each.name for each in roster.players],
    }
    questions = [
        replace(each, answer=answers.get(each.key))
        for kind, names in listed.items()
        for each in _questions(kind, known.get(kind, ()), names, _apart(kind, roster, fixtures))
    ]
    spelling = {
        key_of(kind, name): name
        for kind in ("team", "venue")
        for name in reversed([*known.get(kind, ()), *listed[kind]])
    }
    spelling |= {each.key: each.like for each in questions if each.is_same}

    @cache
    def spelt(kind: Kind, name: str) -> str:
        return spelling.get(key_of(kind, name), name)

    def respelt(row: Any, **kinds: Kind) -> Any:
        names = {field: spelt(kind, getattr(row, field)) for field, kind in kinds.items()}
        is_right = all(getattr(row, field) == name for field, name in names.items())
        return row if is_right else replace(row, **names)

    roster = replace(
        roster,
        teams=tuple(respelt(each, name="team", venue="venue") for each in roster.teams),
        venues=tuple(respelt(each, name="venue") for each in roster.venues),
        players=tuple(respelt(each, name="player", team="team") for each in roster.players),
    )
    rows = tuple(respelt(each, home="team", away="team", venue="venue") for each in rows)
    byes = tuple((cup, spelt("team", name)) for cup, name in fixtures.cup_byes)
    return roster, replace(fixtures, rows=rows, cup_byes=byes), questions


def _commonest(names: Iterable[str]) -> list[str]:
    return [name for name, _ in Counter(filter(None, names)).most_common()]


def _apart(kind: Kind, roster: Roster, fixtures: Fixtures) -> Callable[[str, str], bool]:
    """Gives a test for two keys that the list itself shows to be two."""
    marks: dict[str, set[object]] = defaultdict(set)
    if kind == "player":
        marks.update({name_key(each.name): {"listed"} for each in roster.players})
    for row in fixtures.rows if kind == "team" else ():
        for side in row.sides:
            marks[side].add((row.sheet, row.night) if row.night else row)
    return lambda one, other: not marks[one].isdisjoint(marks[other])


def _questions(
    kind: Kind, known: Sequence[str], listed: Sequence[str], are_apart: Callable[[str, str], bool]
) -> list[Question]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    seen, found = set(map(name_key, known)), []
    alike: dict[str, list[str]] = defaultdict(list)
    cores: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)  # By their marks.

    def core_of(name: str) -> tuple[tuple[str, ...], str]:
        return tuple(_MARK.findall(loose_key(name))), _PREMISES.sub("", loose_key(name))

    def keep(name: str) -> None:
        alike[loose_key(name).replace(" ", "")].append(name)
        marks, core = core_of(name)
        cores[marks][name] = core

    for name in known:
        keep(name)
    for name in listed:
        if (key := name_key(name)) in seen:
            continue
        seen.add(key)
        marks, core = core_of(name)
        near = [(each, kind != "player") for each in alike[loose_key(name).replace(" ", "")]]
        if kind != "player":  # People's names differ by one letter all the time.
            slips = int(len(core) >= _SHORTEST_WITH_A_SLIP)
            close = process.extract(core, cores[marks], scorer=OSA.distance, score_cutoff=slips)
            near += [(each, False) for _, _, each in close]
        if near := [each for each in near if not are_apart(key, name_key(each[0]))]:
            found.append(Question(kind, name, *near[0]))
        else:
            keep(name)
    return found
