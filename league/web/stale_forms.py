"""A form names what it showed, so that it never overwrites what changed while it was open.

What the user left alone takes its present value. What both they and someone else have changed is
asked about: nothing is saved, and sending the form again then saves theirs.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, QueryDict

PAGE_CHANGED = (
    "Something here changed while this page was open, so nothing was done. "
    "Look it over as it is now, and send it again if you still mean to."
)
PART_GONE = "no longer applies, so nothing was saved. Save again to save the rest."


class Part(NamedTuple):
    """Fields that change together. By default each field is a part, unless a form has `parts()`."""

    label: str
    names: Sequence[str]
    state: object  # Differs once someone else has changed what the fields stand for.
    told: str  # That state, in words.
    asks_at: str = ""  # The field that a question about it goes beside. By default, its only one.


def fingerprint(state: object) -> str:
    return hashlib.sha256(json.dumps(state, default=str).encode()).hexdigest()[:16]


def page_has_changed(request: HttpRequest, state: object) -> bool:
    """Whether a page was sent from a view of things, its `saw` field, that no longer holds."""
    return request.POST.get("saw", fingerprint(state)) != fingerprint(state)


def reconcile(request: HttpRequest, form: forms.BaseForm, page_state: object) -> None:
    """Bring a sent form up to date, or mark what must be asked. Call this before validating it."""
    parts, now = note_what_is_shown(form, page_state)
    questions = _merge(request.POST, form, parts, now) if "saw_fields" in request.POST else []
    if page_has_changed(request, page_state):
        # That explains any fields that have gone, which would otherwise get a message each.
        questions = [each for each in questions if not each[1].endswith(PART_GONE)]
        questions.append((None, PAGE_CHANGED))
    for name, question in questions:
        form.add_error(name, forms.ValidationError(question, code="changed_meanwhile"))


def note_what_is_shown(
    form: forms.BaseForm, page_state: object = None
) -> tuple[list[Part], dict[str, Any]]:
    parts: list[Part] = form.parts() if hasattr(form, "parts") else _one_for_each_field(form)
    now = {
        part.names[0]: [
            part.label,
            part.names,
            _print_of(_present(form, part)),
            fingerprint(part.state),
        ]
        for part in parts
    }
    form.seen = {"saw_fields": json.dumps(now), "saw": fingerprint(page_state)}  # type: ignore[attr-defined]
    return parts, now


def _merge(
    sent: QueryDict, form: forms.BaseForm, parts: list[Part], now: dict[str, Any]
) -> list[tuple[str | None, str]]:
    try:
        shown = {
            key: (label, _print_of({name: sent.getlist(name) for name in names}), values, state)
            for key, (label, names, values, state) in json.loads(sent["saw_fields"]).items()  # type: ignore[arg-type]
        }
    except (AttributeError, TypeError, ValueError):
        return [(None, PAGE_CHANGED)]
    questions: list[tuple[str | None, str]] = []
    for part in parts:
        *_, present, state = now[key := part.names[0]]
        _, typed, values_shown, state_shown = shown.pop(key, ("", None, None, None))
        if state_shown == state or typed == present:
            continue
        if typed == values_shown:
            form.data = data = form.data.copy()  # type: ignore[attr-defined]
            for name, values in _present(form, part).items():
                data.setlist(name, values)
        else:
            told = f"{part.label}: someone else changed this while the form was open."
            advice = "Save again to put what you have here in its place."
            beside = part.asks_at or (key if len(part.names) == 1 else None)
            questions.append((beside, f"{told} {part.told} {advice}"))
    return questions + [
        (None, f"{label} {PART_GONE}")
        for label, typed, values_shown, _ in shown.values()
        if typed != values_shown
    ]


def _one_for_each_field(form: forms.BaseForm) -> list[Part]:
    parts = []
    for field in form.visible_fields():
        values = _as_sent(field)
        choices = getattr(field.field, "choices", []) if values else []
        words = {str(value): str(label) for value, label in choices}
        if field.widget_type == "checkbox":
            told = "ticked" if values else "not ticked"
        else:
            told = ", ".join(f"“{words.get(each, each)}”" for each in values) or "empty"
        parts.append(Part(str(field.label), [field.name], values, f"It is now {told}."))
    return parts


def _present(form: forms.BaseForm, part: Part) -> dict[str, list[str]]:
    return {name: _as_sent(form[name]) for name in part.names}


def _as_sent(field: forms.BoundField) -> list[str]:
    """The field's present value, as a browser would send it back untouched."""
    value = field.field.prepare_value(field.initial)
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    shown: Any = field.field.widget.format_value(value)
    return [each for each in (shown if isinstance(shown, list) else [shown]) if each]


def _print_of(values: dict[str, list[str]]) -> str:
    """Browsers change line ends and leave out empty fields, which is no change by the user."""
    return fingerprint(
        [[each.split() for each in given if each.strip()] for given in values.values()]
    )
