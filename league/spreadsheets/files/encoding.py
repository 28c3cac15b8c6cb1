"""Tell how a text file was encoded.

A general detector has too little to go on in a short list of names, and takes Seán for
Central European or Chinese. So only what spreadsheet programs write in the West is considered.
"""

import codecs
import re

from scoring.problems import Refused

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")

_LOWER = "a-zß-öø-ÿœšž"
_ACCENTED_UPPER = "À-ÖØ-ÞŒŠŽŸ"
_LETTER = f"[A-Z{_LOWER}{_ACCENTED_UPPER}]"
_SYMBOL = rf"[^\x00-\x7f{_LOWER}{_ACCENTED_UPPER}\xa0\xad\xb4‘’“”–—…•·®™©°ºª«»]"
# What a wrong guess leaves: a symbol inside a word, or a whole word of accents.
_GARBLED = re.compile(
    rf"{_SYMBOL}{_LETTER}|{_LETTER}{_SYMBOL}(?!\d)|[^\x00-\x7f\xa0•…–—]{{4}}|\ufffd"
)
_UNLIKELY = re.compile(
    rf"[{_LOWER}][{_ACCENTED_UPPER}]|[A-Z][{_ACCENTED_UPPER}][A-Z]?[a-z]|[à-ÿ][A-Z]"
    rf"|{_LETTER}[“”–—…•·™]{_LETTER}|{_LETTER}[‘“]|\bŽ[a-z]"
    r"|(?<![^\r\n,;\t])[à-ÿ]|[a-z]\xa0[a-z]\b|\b[A-Z]\xa0[a-z]"
)

_CONTINUATION = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_UTF8_READ_AS_WINDOWS = re.compile(f"[ÂÃ]{_CONTINUATION}|â€{_CONTINUATION}|ï»¿")


def decode(data: bytes) -> str:
    try:
        text = data.decode(_wide_encoding(data) or "utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))
    if _BINARY.search(text):
        raise _not_text()
    return _mend(text)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every other byte of Latin text is zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_legacy(data: bytes) -> str:
    if _wide_encoding(data) or _BINARY.search(data.decode("latin-1")):
        raise _not_text()
    readings = [_mend(data.decode("cp1252", "replace")), data.decode("mac-roman")]
    if b"\r" in data and b"\n" not in data:  # A Mac's line ends settle a tie.
        readings.reverse()
    # Excel's "CSV (MS-DOS)" is rare enough to be believed only when nothing in it looks odd.
    if not _UNLIKELY.search(dos := data.decode("cp850")):
        readings.append(dos)
    plausible = [text for text in readings if not _GARBLED.search(text)]
    if not plausible:
        raise Refused.because(
            "The accented letters in this file can't be made out. "
            "Save it as “CSV UTF-8” or as .xlsx, and try again.",
            code="encoding",
        )
    return min(plausible, key=lambda text: len(_UNLIKELY.findall(text)))


def _mend(text: str) -> str:
    """Turn SeÃ¡n back into Seán: Excel does this to a UTF-8 file that it opens and saves."""
    return _UTF8_READ_AS_WINDOWS.sub(lambda found: found[0].encode("cp1252").decode(), text)


def _not_text() -> Refused:
    return Refused.because(
        "This file is damaged, or isn't a spreadsheet. Choose a .xlsx, .xls, .ods or CSV file.",
        code="file_type",
    )
