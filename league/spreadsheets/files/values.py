"""A workbook's typed cells, as the text that their owner sees."""

import re
from datetime import datetime, time

# 000 for a team called 007, or 00000 000000 for a phone number.
_ZERO_PADDED = re.compile(r"0[0 -]*")


def cell_text(value: object, number_format: str = "") -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return cell_text(int(value), number_format)
        case float():
            return f"{value:.15g}"
        case int() if _ZERO_PADDED.fullmatch(plain_format := number_format.replace("\\", "")):
            return str(value).zfill(plain_format.count("0"))
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case _:
            return str(value)
