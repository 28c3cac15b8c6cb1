"""Keep a spreadsheet program from running a name in a CSV file as a formula."""

import re

# Text that already starts with apostrophes is guarded too, so `unguard` can always remove one.
_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")


def looks_like_formula(text: str) -> bool:
    return _FORMULA.match(text) is not None


def guard(text: str) -> str:
    return f"'{text}" if looks_like_formula(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if looks_like_formula(text) else text
