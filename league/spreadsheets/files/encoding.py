"""Turn a text file's bytes into text."""

from league.text import quoted
from scoring.problems import Refused

# Given every encoding to choose from, the detector takes a short list of names for Chinese.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "cp1252", "mac_roman"]


def decode(data: bytes, encoding: str = "") -> str:
    """`encoding` is the user's choice. Without one, it is detected."""
    from charset_normalizer import from_bytes

    if encoding:
        try:
            return data.decode(encoding)
        except LookupError:
            fault = f"No text encoding is called {quoted(encoding)}."
        except ValueError:
            fault = f"This file was not saved in the chosen encoding, {quoted(encoding)}."
    # The threshold turns off guessing by language, which misreads short lists of names.
    elif match := from_bytes(data, cp_isolation=_LIKELY, language_threshold=1.1).best():
        return str(match)
    else:
        fault = "This file's letters can't be made out, or it isn't a spreadsheet."
    advice = "Choose how it was saved, or save it again as “CSV UTF-8” or .xlsx."
    raise Refused.because(f"{fault} {advice}", field="encoding", code="encoding")
