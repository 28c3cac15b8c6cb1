"""House rules, defined once.

A game's rules are a dataclass whose fields are made here. The sheet reader, the console's form,
the "how we play" page and the tests' generators all work from these definitions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from inspect import get_annotations
from typing import Any, Self

from scoring.checker import Checker

Value = int | bool | str | None


@dataclass(frozen=True, kw_only=True)
class Number:
    default: int | None
    label: str
    says: str  # A sentence, with {} for the value.
    least: int
    most: int
    unset: str | None = None  # The sentence for null. Without one, null is refused.
    zero: str | None = None  # The sentences for 0 and for 1, where `says` would read badly.
    one: str | None = None
    needs: str | None = None  # Another option; while that one is off, this one is beside the point.

    def read(self, check: Checker, value: object, name: str) -> Value:
        if value is None and self.unset is not None:
            return None
        return check.whole(value, f"rules.{name}", f'The rule "{name}"', self.least, self.most)

    def describe(self, value: Value) -> str:
        if value is None:
            return self.unset or ""
        special: dict[Value, str | None] = {0: self.zero, 1: self.one}
        return special.get(value) or self.says.format(value)


@dataclass(frozen=True, kw_only=True)
class Flag:
    default: bool
    label: str
    on: str
    off: str
    needs: str | None = None

    def read(self, check: Checker, value: object, name: str) -> Value:
        return check.flag(value, f"rules.{name}", f'The rule "{name}"')

    def describe(self, value: Value) -> str:
        return self.on if value else self.off


@dataclass(frozen=True, kw_only=True)
class Choice:
    default: str
    label: str
    choices: Mapping[str, str]  # Each value with its sentence.
    needs: str | None = None

    def read(self, check: Checker, value: object, name: str) -> Value:
        return check.choice(value, f"rules.{name}", f'The rule "{name}"', self.choices)

    def describe(self, value: Value) -> str:
        return self.choices[str(value)]


Option = Number | Flag | Choice


def rule(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


def fixed(value: Value) -> Any:
    """An inherited rule that is no choice in this game."""
    return field(default=value, init=False)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What every game's rules have."""

    clock_minutes: int | None = rule(
        Number(
            default=None,
            label="Game clock, in minutes",
            says="A game lasts {} minutes. When time is called, finish the hand in play.",
            one="A game lasts a minute. When time is called, finish the hand in play.",
            unset="There is no clock.",
            least=1,
            most=600,
        )
    )

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        """The game's own in the order of their definition, then its family's, then every game's."""
        depth = {name: at for at, each in enumerate(cls.__mro__) for name in get_annotations(each)}
        ordered = sorted(fields(cls), key=lambda each: depth[each.name])
        return {each.name: each.metadata["option"] for each in ordered if each.metadata}

    @classmethod
    def read(cls, check: Checker, raw: object) -> Self:
        options = cls.options()
        given = check.mapping(raw, "rules", "The house rules", options)
        values: dict[str, Any] = {
            name: option.read(check, given[name], name)
            for name, option in options.items()
            if name in given
        }
        return cls(**values)

    def as_json(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.options()}

    def describe(self) -> list[str]:
        """A sentence for each rule that has a bearing on the game."""
        return [
            option.describe(getattr(self, name))
            for name, option in self.options().items()
            if option.needs is None or self._is_on(option.needs)
        ]

    def _is_on(self, name: str) -> bool:
        """Null is off wherever it is allowed, and then 0 is only a figure: a nil for 0 points."""
        option, value = self.options()[name], getattr(self, name)
        return value is not None if isinstance(option, Number) and option.unset else bool(value)

    def conflicts(self) -> dict[str, str]:
        """Options that can be scored together but make no sense together, each with the reason."""
        return {}
