"""Operators along columns, row by row, and the parts of a cell: its numbers, year, month, quarter and weekday."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from .errors import ProgramError
from .program_arithmetic import apply_infix, bounded, magnitude
from .program_cells import NUMBER_IN_TEXT, Cells, Mask, Places, Pool, Scaled, aligned, as_cells
from .program_equations import SIGNS
from .program_functions import as_integer, function
from .program_labels import matching, nearest
from .program_periods import MONTHS, WEEKDAYS, Period, compared, period_of, read_period
from .table_cells import read_cell
from .values import Clock, Moment, Scalar, Value, format_value

_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WORDS = {"=": "is", "!=": "is not", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least"}
_DATE_WORDS = _WORDS | {"<": "is before", "<=": "is up to", ">": "is after", ">=": "is from"}
_MIRRORED = str.maketrans("<>", "><")


def _wanted_period(cells: Cells, wanted: Scalar) -> Period | None:
    if isinstance(wanted, date):
        return period_of(wanted)
    return read_period(format_value(wanted)) if isinstance(wanted, str) or cells.pool.is_dated else None


def _by_period(symbol: str, cells: Cells, period: Period, shown: str) -> Cells:
    orders = [cell and compared(cell, period) for cell in cells.pool.periods]
    if all(order is None for order in orders) or (symbol in ("=", "!=") and 0 not in orders):
        raise ProgramError(f'No cell of {cells.name} is "{shown}".')
    holds = np.array([order is not None and _TESTS[symbol](order, 0) for order in orders], dtype=bool)
    return cells.holding(holds[cells.codes], f"{cells.name} {_DATE_WORDS[symbol]} {shown}")


def _by_size(symbol: str, cells: Cells, wanted: Scalar) -> Mask:
    """Floats decide where they clearly differ, and exact values elsewhere."""
    pool, size = cells.pool, float(magnitude(wanted))
    holds = _TESTS[symbol](pool.sizes, size)
    sized = np.flatnonzero(~np.isnan(pool.sizes))
    if not len(sized) and symbol not in ("=", "!="):
        cells.measured()
    # The first is worked out too, so that a time against a number is refused.
    for code in {*sized[:1].tolist(), *np.flatnonzero(np.isclose(pool.sizes, size, rtol=1e-9, atol=0)).tolist()}:
        holds[code] = apply_infix(symbol, pool.quantities[code], wanted)
    return holds[cells.codes]


def _against_one(symbol: str, cells: Cells, wanted: Scalar) -> Cells:
    shown = format_value(wanted)
    name = f"{cells.name} {(_DATE_WORDS if isinstance(wanted, Clock) else _WORDS)[symbol]} {shown}"
    if symbol in ("=", "!=") and isinstance(wanted, str | bool) and (codes := matching(shown, cells.pool.keys)):
        same = np.isin(cells.pool.identities, cells.pool.identities[codes])
        return cells.holding(same[cells.codes] == (symbol == "="), name)
    if isinstance(wanted, Moment) and symbol not in ("=", "!=") and not cells.pool.is_text:
        name = f"{cells.name} {_DATE_WORDS[symbol]} {wanted.instant}"
        dates = cells.pool.values
        holds = [isinstance(day, date) and apply_infix(symbol, day, wanted) for day in dates]
        return cells.holding(np.array(holds, dtype=bool)[cells.codes], name)
    if period := _wanted_period(cells, wanted):
        return _by_period(symbol, cells, period, shown)
    if symbol in ("=", "!=") and isinstance(wanted, str) and (meant := nearest(shown, cells.pool.texts)):
        return _against_one(symbol, cells, meant)
    if isinstance(wanted, str) and isinstance(time := read_cell(wanted).value, Clock):
        return _against_one(symbol, cells, time)
    if isinstance(wanted, str | bool):
        known = f'No cell of {cells.name} is "{shown}".'
        raise ProgramError(known if symbol in ("=", "!=") else f"`{shown}` is not a number.")
    if symbol in ("=", "!=") and cells.pool.is_text and np.isnan(cells.pool.sizes).all():  # `FY2024`, `Week 3`
        numbered = np.array([re.findall(r"\d+", text) == [shown] for text in cells.pool.texts], dtype=bool)
        return cells.holding(numbered[cells.codes] == (symbol == "="), name)
    return cells.holding(_by_size(symbol, cells, wanted), name)


def _pairwise(symbol: str, left: Cells, right: Cells, name: str) -> Cells:
    """Works out each distinct pair once. A row that divides by zero has no result."""
    width = len(right.pool.values)
    by_text = symbol in ("=", "!=") and (left.pool.is_text or right.pool.is_text)
    ours, theirs = (side.pool.keys if by_text else side.pool.quantities for side in (left, right))

    def result(pair: int) -> Scalar | None:
        a, b = ours[pair // width], theirs[pair % width]
        if symbol == "/" and type(a) is type(b) is Fraction:
            return a / b if b else None
        return apply_infix(symbol, a, b)

    return replace(left, codes=left.codes * width + right.codes).mapped(result, name)


def _row_by_row(symbol: str, left: Cells, right: Cells, name: str) -> Cells:
    a, b = left.pool.scaled, right.pool.scaled
    is_by_text = symbol in ("=", "!=") and (left.pool.is_text or right.pool.is_text)
    if a is None or b is None or symbol in "/^" or is_by_text:
        return _pairwise(symbol, left, right, name)
    ours, theirs = a.numerators[left.codes], b.numerators[right.codes]
    if symbol == "*":
        result = Scaled(ours * theirs, a.denominator * b.denominator)
    else:
        common = math.lcm(a.denominator, b.denominator)
        ours, theirs = ours * (common // a.denominator), theirs * (common // b.denominator)
        if symbol in _TESTS:
            return left.holding(_TESTS[symbol](ours, theirs), name)
        result = Scaled(ours + theirs if symbol == "+" else ours - theirs, common)
    bounded(max(result.denominator, np.abs(result.numerators).max(initial=0)))
    return left.derived(left.places, Pool(result), np.arange(len(left)), name)


def _is_one(symbol: str, side: Value, other: Value) -> bool:
    """Whether a side is one value to use in every row. One row of another column is instead met in its own row."""
    cells = as_cells(side)
    if not isinstance(side, Cells) or not isinstance(other, Cells):
        return len(cells) == 1
    if len(cells) > 1:
        return bool(cells.where) and not other.where and cells.pool is other.pool and len(set(cells.answers())) == 1
    return len(cells) == 1 and (symbol in _TESTS or len(other) == 1 or cells.pool is other.pool)


def _spread(side: Value, along: Cells) -> Cells:
    """One value, in every row of a list."""
    value = next(iter(as_cells(side))).value
    if isinstance(value, str) and (period := read_period(value)):
        value = period.as_date or value
    spread = along.derived(along.places, Pool([value]), np.zeros_like(along.codes), format_value(value))
    return replace(spread, where=())


def _in_unit_of(cells: Cells, other: Cells) -> Cells:
    own, wanted = cells.pool.unit, other.pool.unit
    if not (own and wanted) or own.measure != wanted.measure or own.amount == wanted.amount:
        return cells
    factor = own.amount / wanted.amount
    values = [value * factor if isinstance(value, Fraction) else value for value in cells.pool.quantities]
    return replace(cells, pool=Pool(values, unit=wanted), name=f"{cells.name} in {wanted.name}")


def _take_turns(left: Cells, right: Cells) -> bool:
    """As a cash book's In and Out do: no row has both, and an empty cell is nothing."""
    are_amounts = all(
        type(side) is Cells and len(side) and not side.where and side.pool.scaled for side in (left, right)
    )
    return bool(are_amounts) and left.frame == right.frame and not len(right.at(left.places))


def _with_zeros(cells: Cells, places: Places) -> Cells:
    codes = np.full(len(places), len(cells.pool.quantities))
    codes[places.searchsorted(cells.places)] = cells.codes
    pool = Pool([*cells.pool.quantities, Fraction(0)], unit=cells.pool.unit)
    return replace(cells, places=places, pool=pool, codes=codes)


def along_rows(symbol: str, left: Value, right: Value) -> Cells:
    """An operator with a list of rows on at least one side. Columns are added and compared in the left one's unit."""
    if symbol in "*/^" or not (isinstance(left, Cells) and isinstance(right, Cells)):
        return _along_rows(symbol, left, right)
    if symbol in ("+", "-") and _take_turns(left, right):
        places = np.union1d(left.places, right.places)
        left, right = _with_zeros(left, places), _with_zeros(right, places)
    rows = _along_rows(symbol, left, _in_unit_of(right, left))
    return rows if rows.is_condition else replace(rows, pool=replace(rows.pool, unit=left.pool.unit))


def _along_rows(symbol: str, left: Value, right: Value) -> Cells:
    a, b = as_cells(left), as_cells(right)
    one_right = _is_one(symbol, right, left) and (isinstance(left, Cells) or len(a) > 1)
    one_left = not one_right and _is_one(symbol, left, right)
    if symbol in _TESTS and (one_left or one_right):
        cells, one = (a, b) if one_right else (b, a)
        wanted = one.taken([0]).answers()[0] if symbol in ("=", "!=") else next(iter(one)).value
        return _against_one(symbol if one_right else symbol.translate(_MIRRORED), cells, wanted)
    a, b = (a, _spread(right, a)) if one_right else (_spread(left, b), b) if one_left else aligned(a, b)
    if symbol not in ("=", "!="):
        if a.frame != b.frame or not np.array_equal(a.places, b.places):
            b = replace(b, frame=a.frame, places=a.places)
        a, b = aligned(a.measured(), b.measured())
    if symbol == "/" and len(b) and not b.sizes.any():
        raise ProgramError("Division by zero.")
    names = [f"({c.name})" if symbol in "*/^" and (" + " in c.name or " - " in c.name) else c.name for c in (a, b)]
    return _row_by_row(symbol, a, b, f"{names[0]} {_WORDS.get(symbol) or SIGNS.get(symbol, symbol)} {names[1]}")


@function("number", "values", "", since=2)
def number_within(values: Value, place: Value = Fraction(1)) -> Cells:
    cells, nth = as_cells(values), as_integer(place)

    def number(code: int) -> Fraction | None:
        found = next(islice(NUMBER_IN_TEXT.finditer(cells.pool.texts[code]), nth - 1, None), None)
        return Fraction(found[0].replace(",", "")) if found else None

    return _found(cells.mapped(number, f"number {nth} in {cells.name}"), cells, "such number")


def _found(parts: Cells, cells: Cells, part: str) -> Cells:
    if len(cells) and not len(parts):
        raise ProgramError(f"No cell of {cells.name} has {'' if ' ' in part else 'a '}{part}.")
    return parts


def _date_part(values: Value, part: str, write: Callable[[int], Scalar]) -> Cells:
    cells = as_cells(values)
    periods = cells.pool.periods
    years = {period.year for code in np.unique(cells.codes).tolist() if (period := periods[code])}

    def named(code: int) -> Scalar | None:
        if (period := periods[code]) is None or not getattr(period, part):
            return None
        name = write(getattr(period, part))
        return f"{name} {period.year}" if part in ("month", "quarter") and len(years) > 1 else name

    parts = _found(cells.mapped(named, f"{part} of {cells.name}"), cells, part)
    return replace(parts, pool=replace(parts.pool, is_text=part != "year"))


@function("year", "values", "", since=2)
def year(dates: Value) -> Cells:
    return _date_part(dates, "year", Fraction)


@function("quarter", "values", "", since=2)
def quarter(dates: Value) -> Cells:
    return _date_part(dates, "quarter", "Q{}".format)


@function("month", "values", "", since=2)
def month(dates: Value) -> Cells:
    return _date_part(dates, "month", lambda number: MONTHS[number - 1])


@function("weekday", "values", "", since=2)
def weekday(dates: Value) -> Cells:
    return _date_part(dates, "weekday", lambda number: WEEKDAYS[number - 1])
