"""Dates written in digits, whose order the whole table must show, and numbers that a spreadsheet made into dates."""

import datetime
import re
from collections.abc import Sequence

from .errors import InputError
from .table_cells import MISSING, MONTH, TIME_AFTER_DATE, as_date
from .table_numbers import shapes
from .table_options import DATE_ORDERS

# With a short year, 10-12-14 is as likely a score, and 1.2.10 a version.
_IN_DIGITS = re.compile(
    rf"(?=\d+/|.{{3,5}}[-.]\d{{4}}|\d\d\.\d\d\.)(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d)({TIME_AFTER_DATE})", re.ASCII
)
_DAY_AND_MONTH = re.compile(rf"\d\d?(?:-|\.? )(?:{MONTH}|Mrz|Mär|Mai|Okt|Dez)|{MONTH}[- ]\d\d?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_SERIAL, _DAY_ZERO = re.compile(r"[2-5]\d{4}"), datetime.date(1899, 12, 30)
_NUMBER = re.compile(r"(?:-?\d+(?:[.,/]\d+)?|\d+ \d+/\d+)(?: [a-z]+)?")


def _readings(cell: str) -> dict[str, str]:
    """The ISO spelling for each order in which the cell is a date."""
    if (match := _IN_DIGITS.fullmatch(cell)) is None:
        return {}
    first, second = int(match[1]), int(match[3])
    dates = (as_date(match[4], second, first), as_date(match[4], first, second))
    return {order: f"{date}{match[5]}" for order, date in zip(DATE_ORDERS, dates, strict=True) if date}


def _order(readings: dict[str, dict[str, str]], where: str) -> str:
    proofs = {next(iter(found)): cell for cell, found in readings.items() if len(found) == 1}
    if len(proofs) == 2:
        raise InputError(f"There are both {' and '.join(proofs.values())} in {where}. Write all dates in one order.")
    # Only those who put the day first write dates with points.
    doubts = (cell for cell, found in readings.items() if len(set(found.values())) == 2 and "." not in cell[:3])
    if not proofs and (cell := next(doubts, None)):
        either = " or ".join(date[:10] for date in readings[cell].values())
        raise InputError(f"In {where}, {cell} may be {either}. Pass --dates day-first or --dates month-first.")
    return next(iter(proofs), DATE_ORDERS[0])


def without_serial_dates(column: Sequence[str]) -> Sequence[str]:
    """Under a name such as `Order date`, 45306 is a spreadsheet's count of days that has lost its format."""
    name = column[0]
    if not re.search(r"(?i)(?<!to[ -])(?<![a-z])date$", name) or not all(
        map(_SERIAL.fullmatch, filter(None, column[1:]))
    ):
        return column
    return [name, *(cell and str(_DAY_ZERO + datetime.timedelta(int(cell))) for cell in column[1:])]


def with_iso_dates(columns: list[Sequence[str]], order: str | None, where: str) -> list[Sequence[str]]:
    dated = [place for place, column in enumerate(columns) if any(map(_IN_DIGITS.fullmatch, shapes(column)))]
    distinct = dict.fromkeys(cell for place in dated for cell in columns[place])
    readings = {cell: found for cell in distinct if (found := _readings(cell))}
    order = order or _order(readings, where)
    if misfit := next((cell for cell, found in readings.items() if order not in found), None):
        raise InputError(f"In {where}, {misfit} is no {order} date. Correct it, or change --dates.")
    iso = {cell: found[order] for cell, found in readings.items()}
    return [[iso.get(cell, cell) for cell in column] if n in dated else column for n, column in enumerate(columns)]


def _may_be_a_date(cell: str) -> bool:
    return bool(_DAY_AND_MONTH.fullmatch(cell) or _ISO.fullmatch(cell))


def refuse_dates_among_numbers(column: Sequence[str], has_header: bool, where: str) -> None:
    """A spreadsheet stores 3/4 as `4-Mar`, and nothing in the file tells which number was meant."""
    if not any(map(_NUMBER.fullmatch, shapes(column))) or not any(map(_may_be_a_date, shapes(column))):
        return
    name = column[0] * has_header
    filled = [cell for cell in column[has_header:] if cell not in MISSING]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) and not re.fullmatch(r"(?:19|20)\d\d", cell) for cell in filled)
    dates = list(filter(_may_be_a_date, filled))
    if dates and numbers and 10 * (numbers + len(dates)) > 8 * len(filled) and len(dates) <= 3 * numbers:
        raise InputError(
            f"In {where}, the cell {dates[0]} is a date among the numbers of {name or 'its column'}. "
            "A spreadsheet turns 3/4 into a date: type the number again, as a decimal."
        )
