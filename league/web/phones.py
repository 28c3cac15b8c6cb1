"""Addresses that open a phone's own dialler, texts and WhatsApp."""

import re
from urllib.parse import quote

# WhatsApp needs a country's code, which people leave out. These are where the games are played.
_COUNTRY_CODES = {"Europe/London": "44", "Europe/Belfast": "44", "Europe/Dublin": "353"}


def dialled(phone: str) -> str:
    """The first number, where two are given."""
    first = re.split(r"[/,;]|\bor\b", phone.replace("(0)", ""))[0]
    return re.sub(r"(?!^\+)\D", "", first.strip())


def text_message(phone: str, words: str) -> str:
    return f"sms:{dialled(phone)}?&body={quote(words)}"  # "?&" suits both Android and iOS.


def whatsapp(phone: str, words: str, time_zone: str) -> str:
    """Where the country can't be told, WhatsApp asks whom it is for."""
    number = dialled(phone)
    if number.startswith(("+", "00")):
        number = number.lstrip("+0")
    elif number.startswith("0") and time_zone in _COUNTRY_CODES:
        number = _COUNTRY_CODES[time_zone] + number[1:]
    elif time_zone.startswith("America/") and re.fullmatch(r"1?\d{10}", number):
        number = "1" + number[-10:]
    else:
        number = ""
    return f"https://wa.me/{number}?text={quote(words)}"
