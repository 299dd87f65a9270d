"""What one cell of a table says: a number with its unit, a date, a time, a duration, yes or no, or text."""

import datetime
import re
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from .quantities import leading_quantity
from .units import Unit, read_unit
from .values import Clock, Duration, Moment

Kind = Literal["number", "percentage", "date", "time", "duration", "yes/no", "text"]
CellValue = Fraction | datetime.date | Clock | Duration | bool | str

MISSING = frozenset(("", "-", "--", "–", "—", "?", "n/a", "N/A", "NA", "n.a.", "#N/A", "NaN", "nan", "null", "NULL"))
SCALES = {"k": 10**3, "K": 10**3, "M": 10**6, "mn": 10**6, "MM": 10**6, "B": 10**9, "bn": 10**9}
SCALES |= {"thousand": 10**3, "million": 10**6, "billion": 10**9}
MONTH = r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
MONTH += r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
TIME_AFTER_DATE = r"(?:[ T]\d\d?:\d\d[\d:.]*(?: ?[AaPp][Mm]|Z|[-+]\d\d:?\d\d)?)?"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LONGEST_VALUE = 200
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_CURRENCY_CODES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_PLAIN = re.compile(r"(-?)([$€£¥₹]?)(\d{1,40}|\d{1,3}(?:,\d{3})+)(?:\.(\d{1,40}))?(%?)", re.ASCII)
_OPENS_A_NUMBER = re.compile(r"[-−+.$€£¥₹ ]*\d")
_OTHER_CURRENCIES = r"CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CNY|RMB|ZAR|BRL|MXN|SGD|HKD|AED|KES|Rs\.?|kr\.?|[₩₽₺₦₱₪฿]"
_CURRENCY_FIRST = re.compile(
    rf"^(-?)(?:({'|'.join(_CURRENCY_CODES)}|{_OTHER_CURRENCIES}) ?|(?:US|AU?|CA?|NZ|HK|S|R)(?=\$))"
)
# How exports keep a spreadsheet from reading digits. '05 is a year.
_KEPT_AS_TEXT = re.compile(r"=\"([-\d.,]+)\"|'(?!\d\d$)([-\d.,]+)")
_FEET_AND_INCHES = re.compile(r"(\d+)['′’] ?(\d+(?:\.\d+)?)(?:[\"″”]|'')?")
_DAYS_AND_TIME = re.compile(r"(\d{1,6}) days?,? (\d\d?):(\d\d):(\d\d(?:\.\d{1,9})?)")
_WEEKDAY, _DAY = r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(form + TIME_AFTER_DATE, re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"{_WEEKDAY}{_DAY}[-. ]+(?P<month>{MONTH})(?:[-., ]+(?=\d{{4}})|-)(?P<year>\d{{4}}|\d\d)",
        rf"{_WEEKDAY}(?P<month>{MONTH})\.? {_DAY},? (?P<year>\d{{4}})",
    )
]
_TIME = re.compile(
    r"[ T](?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r"(?: ?(?P<half>[AaPp])[Mm]|Z|(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d))?$"
)
_PART = r"(\d+(?:\.\d+)?) ?([A-Za-z]+)\.?"
_SEVERAL_PARTS = re.compile(rf"-?{_PART}(?:,? ?(?:and )?{_PART}){{1,3}}")
_ADDRESS = re.compile(
    r"\d+[A-Za-z]?,? (?:[A-Z\d][\w'.]* ){1,3}"
    r"(?:St|Street|Rd|Road|Ave|Avenue|Ln|Lane|Dr|Drive|Way|Close|Ct|Court|Pl|Place|Blvd|Terrace|Crescent|Row)\b"
)
STOPWATCH = re.compile(r"(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d))?(\.\d{1,9})?")


class Cell(NamedTuple):
    """`is_bare` says that the value is all that the cell holds: `$2`, but not `$2 per pound` or `2M`."""

    kind: Kind
    value: CellValue
    currency: str = ""
    unit: Unit | None = None
    is_bare: bool = True
    is_scaled: bool = False


def as_date(year: str, month: int, day: int) -> datetime.date | None:
    """A year of two digits is read as spreadsheets read it, from 1930 to 2029."""
    century = 0 if len(year) > 2 else 2000 if int(year) < 30 else 1900
    try:
        return datetime.date(int(year) + century, month, day)
    except ValueError:
        return None


def _with_time(day: datetime.date, text: str) -> datetime.date:
    if time := _TIME.search(text):
        hour = int(time["hour"]) % 12 + 12 * (time["half"] in "Pp") if time["half"] else int(time["hour"])
        zone = (
            int(time["sign"] + "1") * (60 * int(time["zone_hours"]) + int(time["zone_minutes"])) if time["sign"] else 0
        )
        elapsed = datetime.timedelta(hours=hour, minutes=int(time["minute"]) - zone, seconds=float(time["second"] or 0))
        with suppress(OverflowError):  # Exports fill a missing date with the calendar's first day or its last.
            return Moment.on(day, elapsed)
    return day


def _date(text: str) -> datetime.date | None:
    for form in _DATES:
        if match := form.fullmatch(text):
            month = int(match["month"]) if match["month"].isdigit() else _MONTHS.index(match["month"][:3].lower()) + 1
            day = as_date(match["year"], month, int(match["day"]))
            return day and _with_time(day, text)
    return None


def _sum_of_parts(text: str) -> Cell | None:
    """`5 ft 3 in` is a number of feet, and `1h 30m` is a duration."""
    parts = re.findall(_PART, text)
    is_time = any(str(read_unit(name)) in ("h", "s") for _, name in parts)
    units = [unit for _, name in parts if (unit := read_unit("min" if is_time and name == "m" else name))]
    if len(units) < len(parts) or len({unit.dimension for unit in units}) > 1:
        return None
    total = sum((Fraction(amount) * unit.size for (amount, _), unit in zip(parts, units, strict=True)), Fraction())
    total = -total if text.startswith("-") else total
    if units[0].dimension == {("time", 1)}:
        return Cell("duration", Duration(total))
    return Cell("number", total / units[0].size, unit=units[0], is_bare=False)


def _quantity(text: str) -> Cell | None:
    if height := _FEET_AND_INCHES.fullmatch(text):
        text = height.expand(r"\1 ft \2 in")
    elif span := _DAYS_AND_TIME.fullmatch(text):
        text = span.expand(r"\1 days \2 h \3 min \4 s")
    if _SEVERAL_PARTS.fullmatch(text) and (cell := _sum_of_parts(text)):
        return cell
    if (found := leading_quantity(text)) is None:
        return None
    rest = text.removeprefix("+")[found.end :].strip()
    if isinstance(found.value, Clock):
        return Cell("time", found.value, is_bare=not rest)
    if found.kind == "percent":
        return Cell("percentage", found.value, is_bare=not rest)
    scale = SCALES.get(word := rest.partition(" ")[0], 1)
    rest = rest.removeprefix(word).strip() if scale > 1 else rest
    currency = found.currency or _CURRENCY_CODES.get(rest, rest if rest in _CURRENCY_CODES.values() else "")
    unit = None if currency or not rest else read_unit({"¢": "cent", "t": "tonne"}.get(rest, rest))
    is_scaled = scale > 1 or bool(re.search(r"(?i)(?:\d[kmb]n?|illion|thousand)$", found.text))
    return Cell("number", found.value * scale, currency, unit, not rest and scale == 1, is_scaled)


def is_address(text: str) -> bool:
    return len(text) < _LONGEST_VALUE and bool(_ADDRESS.match(text))


def read_cell(text: str) -> Cell:
    """The cell by itself. Its column has the last word: among names, `3M` is a name."""
    if plain := _PLAIN.fullmatch(text):
        sign, currency, whole, decimals, percent = plain.groups("")
        digits = int(sign + whole.replace(",", "") + decimals)
        value = Fraction(digits, 10 ** len(decimals)) if decimals else Fraction(digits)
        return Cell("percentage" if percent else "number", value, currency)
    if len(text) > _LONGEST_VALUE or is_address(text):
        return Cell("text", text)
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return read_cell(kept[1] or kept[2])
    if text.lower() in _ANSWERS:
        return Cell("yes/no", _ANSWERS[text.lower()])
    if text[-1:].isdigit() or ":" in text:
        if date := _date(text):
            return Cell("date", date)
        number = _CURRENCY_FIRST.sub(lambda code: code[1] + _CURRENCY_CODES.get(code[2], ""), text)
    else:
        number = text
    return (_OPENS_A_NUMBER.match(number) and _quantity(number)) or Cell("text", text)


def read_stopwatch(match: re.Match[str], in_minutes: bool) -> Cell:
    """Two parts are hours and minutes, unless they are `in_minutes` or have decimals."""
    sign, first, second, third, decimals = match.groups("")
    parts = ("0", first, second) if not third and (in_minutes or decimals) else (first, second, third or "0")
    minutes = 60 * int(parts[0]) + int(parts[1]) + Fraction(parts[2] + decimals) / 60
    return Cell("duration", Duration(-minutes if sign else minutes))
