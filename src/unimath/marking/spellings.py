"""Gives one spelling to a label that has several: `Apr` and `April`, `José` and `Jose`."""

import re
import unicodedata
from difflib import SequenceMatcher

from ..processing.program_periods import MONTHS, WEEKDAYS, find_periods, read_period

_SHORT_DAY = re.compile(r"\b(?:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\b")
_DAYS = {name[:3]: name for name in WEEKDAYS}
_LEAST_LIKENESS = 0.8


def is_a_period(label: str) -> bool:
    """A month, quarter, weekday or date. A year alone is a number."""
    period = read_period(label)
    return bool(period and "(" not in label and (period.quarter or period.weekday))


def _in_full(written: str) -> str:
    period = read_period(written)
    if period is None or not period.quarter:
        return written
    name = MONTHS[period.month - 1] if period.month else f"Q{period.quarter}"
    return " ".join(str(part) for part in (name, period.day, period.year) if part)


def respelled(text: str, with_periods: bool) -> str:
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    text = unicodedata.normalize("NFC", re.sub(r"(?<=\w) ?& ?(?=\w)", " and ", text))
    if not with_periods:
        return text
    # Within a sentence, `may`, `sat` and `sun` are other words.
    text = re.sub(r"\bmay(?= be\b| have\b)", "might", text)
    text = _SHORT_DAY.sub(lambda day: _DAYS[day[0][:3]], text if " " in text else text.capitalize())
    written = "|".join(map(re.escape, sorted(set(find_periods(text)), key=len, reverse=True)))
    return re.sub(rf"\b(?:{written})\b", lambda period: _in_full(period[0]), text) if written else text


def may_be_misspelt(text: str, label: str) -> bool:
    ours, theirs = text.casefold().strip(" ."), label.casefold()
    is_another = ours in theirs or theirs in ours or re.search(r"\d", ours) or is_a_period(ours)
    return not is_another and SequenceMatcher(None, ours, theirs).ratio() > _LEAST_LIKENESS
