"""Dates as questions and cells give them, whole or in part: `5 March 2024`, `March`, `Q1 2024`, `Monday`."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from .table_cells import MONTH, TIME_AFTER_DATE, as_date

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_QUARTERS = ("first", "second", "third", "fourth")

_DAY, _YEAR = r"(?P<day>[0-2]?\d|3[01])(?:st|nd|rd|th)?", r"(?P<year>[12]\d{3})"
_OF_YEAR = rf"(?:(?:[-,. ]+|,? (?:of|in) ){_YEAR})?"
_FORMS = [
    re.compile(rf"(?<![\w/.-])(?:{form})(?![\w/]|[.,-]\d)", re.IGNORECASE | re.ASCII)
    for form in (
        rf"{_YEAR}[-/](?P<month>0?[1-9]|1[0-2])[-/]{_DAY}{TIME_AFTER_DATE}",
        rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])",
        rf"(?P<month>0?[1-9]|1[0-2])[-/.](?P<day>1[3-9]|2\d|3[01]|(?P=month))[-/.]{_YEAR}",
        rf"(?P<day>1[3-9]|2\d|3[01])[-/.](?P<month>0?[1-9]|1[0-2])[-/.]{_YEAR}",
        rf"(?P<month>{MONTH})\.? (?:the )?{_DAY}{_OF_YEAR}",
        rf"{_DAY}(?: of |[- ])(?P<month>{MONTH}){_OF_YEAR}",
        rf"(?P<month>{MONTH}){_OF_YEAR}",
        rf"{_YEAR}[- ]?Q(?P<quarter>[1-4])",
        rf"(?:Q|quarter )(?P<quarter>[1-4]){_OF_YEAR}",
        rf"(?P<quarter>{'|'.join(_QUARTERS)}|1st|2nd|3rd|4th) quarter{_OF_YEAR}",
        rf"(?P<weekday>{'|'.join(WEEKDAYS)}|weekend)s?",
    )
]
_SHORT_MONTH = re.compile(rf"({MONTH})(?:-| ?')(\d\d)")
_LONGEST = 40


class Period(NamedTuple):
    """A part that is not given is 0. Weekdays count from Monday, which is 1, and 8 is the weekend."""

    year: int = 0
    quarter: int = 0
    month: int = 0
    day: int = 0
    weekday: int = 0

    @property
    def as_date(self) -> date | None:
        return as_date(str(self.year), self.month, self.day) if self.year else None


def period_of(day: date) -> Period:
    return Period(day.year, (day.month + 2) // 3, day.month, day.day, day.isoweekday())


def _number(text: str | None, names: tuple[str, ...]) -> int:
    if not text or text[0].isdigit():
        return int(re.sub(r"\D", "", text or "0"))
    return [name[:3].lower() for name in names].index(text[:3].lower()) + 1


def _period(match: re.Match[str]) -> Period:
    parts = match.groupdict()
    month = _number(parts.get("month"), MONTHS)
    quarter = _number(parts.get("quarter"), _QUARTERS) or (month + 2) // 3
    year, day = (int(parts.get(name) or 0) for name in ("year", "day"))
    return Period(year, quarter, month, day, _number(parts.get("weekday"), (*WEEKDAYS, "weekend")))


def read_period(text: str) -> Period | None:
    """The period that is all of a text, but for a weekday before it or a remark after it."""
    text = re.sub(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? (?=\w)| ?[(\[*†].*", "", text[:_LONGEST])
    if re.fullmatch(_YEAR, text):
        return Period(int(text))
    text = next((name for name in WEEKDAYS if name[:3].lower() == text.lower()), text)
    return next((_period(match) for form in _FORMS if (match := form.fullmatch(text))), None)


def short_months(texts: Sequence[str]) -> dict[str, Period]:
    """Excel's `Jan-24`. Where the numbers vary more than the months do, they may be days, and are not read."""
    found = list(takewhile(bool, map(_SHORT_MONTH.fullmatch, texts)))
    parts = {match[0]: (_number(match[1], MONTHS), match[2]) for match in found if match}
    if len({month for month, _ in parts.values()}) < max(2, len({year for _, year in parts.values()})):
        return {}
    firsts = {text: as_date(year, month, 1) for text, (month, year) in parts.items()}
    return {text: Period(*period_of(first)[:3]) for text, first in firsts.items() if first}


def find_periods(question: str) -> list[str]:
    """The dates, months, quarters and weekdays of a question, as it spells them."""
    spans = sorted((match.start(), -match.end()) for form in _FORMS for match in form.finditer(question))
    found, reached = [], 0
    for start, end in spans:
        is_verb = question[start:-end].lower() == "may" and re.match(r" (?:i|we|be|have)\b", question[-end:].lower())
        if start >= reached and not is_verb:
            found.append(question[start : (reached := -end)])
    return found


def compared(cell: Period, wanted: Period) -> int | None:
    """Whether a cell is before a period (-1), in it (0) or after it (1). None if it does not say."""
    if wanted.weekday > len(WEEKDAYS) and cell.weekday:
        return 0 if cell.weekday > WEEKDAYS.index("Friday") + 1 else -1
    if wanted.weekday and not wanted.day:
        parts = [4]
    else:
        # `April 22` is in `April 22, 1990` if the column gives no years.
        parts = [n for n in range(4) if wanted[n] and (n or cell.year or not wanted.quarter)]
    if not all(cell[n] for n in parts):
        return None
    ours, theirs = ([period[n] for n in parts] for period in (cell, wanted))
    return (ours > theirs) - (ours < theirs)
