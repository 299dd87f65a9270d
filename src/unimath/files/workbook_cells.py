"""A workbook's cell as its number format shows it, but with all of its digits."""

import datetime
import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..processing.table_cells import SCALES
from ..processing.table_numbers import StoredNumber
from ..processing.table_reading import cell_text, duration_text
from ..processing.units import read_unit
from ..processing.values import Clock

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|[_*].')


@lru_cache(maxsize=256)
def _number_style(style: str) -> tuple[str, int, str]:
    """The currency before the digits, their factor, and the unit after them. A `%` in quotes multiplies nothing."""
    style = style.partition(";")[0]
    codes, words = _LITERAL.sub("", style), "".join(map("".join, _LITERAL.findall(style))).strip()
    if "%" in codes + words:
        return "", 100 if "%" in codes else 1, "%"
    is_scaled = re.search(r"[0#],+\s*$", codes)  # `0.0,,"m"` shows millions, and no metres
    currency, word = "".join(re.findall("[$€£¥₹]", codes + words)[:1]), words.strip("$€£¥₹ ")
    if not is_scaled and (word in SCALES or (currency and word == "m")):
        return currency, 1, word if len(word) < 3 else f" {word}"
    if currency:
        return currency, 1, ""
    return "", 1, f" {words}" if read_unit(words) and not is_scaled else ""


def _time_text(time: datetime.time, style: str) -> str:
    """A format with no hours, such as `m:ss`, or with fractions of a second, is a stopwatch's."""
    codes = _LITERAL.sub("", style).lower()
    if "h" not in codes or "s.0" in codes:
        return duration_text(datetime.datetime.combine(datetime.date.min, time) - datetime.datetime.min)
    if "s" in codes and "am/pm" not in codes:
        return f"{time.hour}:{time:%M:%S}"
    return str(Clock(time.hour * 60 + time.minute + Fraction(time.second * ("s" in codes), 60), "am/pm" in codes))


def shown_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), value).replace("\r\n", "\n").strip()
    if isinstance(value, datetime.time):
        return _time_text(value, cell.number_format or "")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return cell_text(value)
    currency, factor, unit = _number_style(cell.number_format or "")
    digits = cell_text(float(abs(value) * factor))
    if currency and not unit and re.search(r"\.\d$", digits):
        digits += "0"
    return StoredNumber(f"{'-' * (value < 0)}{currency}{digits}{unit}")
