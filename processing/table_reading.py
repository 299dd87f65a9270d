"""Turns rows of any values into the clean cells of a table. Every way in ends here."""

import datetime
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .limits import MAX_TABLE_CHARACTERS, check_size
from .table_dates import refuse_dates_among_numbers, with_iso_dates, without_serial_dates
from .table_layout import (
    as_rectangle,
    count_footnotes,
    count_titles,
    filled_rows,
    is_plot,
    joined_header,
    looks_like_header,
    table_end,
)
from .table_numbers import StoredNumber, decimal_mark, points_may_group, with_decimal_points, with_plain_signs
from .table_options import FileOptions
from .table_shapes import Texts
from .table_text import Grid
from .units import read_unit
from .values import Clock

Row = tuple[str, ...]

_SAMPLE = 200
_FULL_WIDTH = str.maketrans(
    "０１２３４５６７８９．，－％＄", "0123456789.,-%$", "\u00ad\u200b\u200e\u200f\u202a\u202c\ufeff"
)


class Reading(NamedTuple):
    columns: list[Texts]
    has_header: bool
    title: str
    left_out: tuple[str, ...]


def duration_text(span: datetime.timedelta) -> str:
    """Always in two parts or more, so that it reads back as neither a time of day nor a number."""
    minutes, seconds = divmod(round(abs(span.total_seconds()), 3), 60)
    hours, minutes = divmod(int(minutes), 60)
    parts = [f"{hours} h"] * bool(hours) + [f"{minutes} min"] + [f"{seconds:g} s"] * bool(seconds or not hours)
    return "-" * (span < datetime.timedelta()) + " ".join(parts)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip() if type(value) is str else value
    if isinstance(value, float | np.floating):
        digits = f"{value:.15g}" if isinstance(value, float) else str(value)  # 0.1 in float32 is 0.100000001
        return (
            ""
            if value != value
            else StoredNumber(f"{Decimal(digits):f}" if "e" in digits else digits.removesuffix(".0"))
        )
    if (text := str(value)) in ("None", "<NA>", "NaT", "NaN"):
        return ""
    if isinstance(value, datetime.datetime):
        return text.removesuffix(" 00:00:00")
    if isinstance(value, datetime.time):
        return str(Clock(value.hour * 60 + value.minute + Fraction(value.second, 60)))
    if isinstance(value, datetime.timedelta):
        return duration_text(value)
    return StoredNumber(text) if isinstance(value, Decimal) else text.strip()


def on_one_line(column: Sequence[str]) -> Sequence[str]:
    joined = "|".join(column.distinct if isinstance(column, Texts) else column)
    if joined.isprintable() and "  " not in joined and (joined.isascii() or not re.search("[０-９]", joined)):
        return column
    return [cell if type(cell) is StoredNumber else " ".join(cell.translate(_FULL_WIDTH).split()) for cell in column]


def _with_units_joined(columns: list[Sequence[str]]) -> list[Sequence[str]]:
    """`500 | g` beside `2 | kg` is 500 g. A price is for the unit as written, so then the numbers stay."""
    if any(re.search("(?i)price|cost|rate", column[0]) for column in columns):
        return columns
    for place, column in enumerate(columns[1:]):
        if re.fullmatch("(?i)units?|uom", column[0]):
            cells = column[1:]
            units = [read_unit(cell) for cell in set(cells) - {""}]
            if len(set(units)) > 1 and all(units) and len({unit and unit.dimension for unit in units}) == 1:
                pairs = zip(columns[place], ["", *cells], strict=True)
                columns[place] = [type(n)(f"{n} {unit}") if unit and n[-1:].isdigit() else n for n, unit in pairs]
    return columns


def _is_row_count(column: Sequence[str]) -> bool:
    """pandas saves its index, under no name."""
    return len(column) > 2 and not column[0] and all(cell == str(n) for n, cell in enumerate(column[1:]))


def _respelled(columns: list[Sequence[str]], grid: Grid, options: FileOptions) -> list[Sequence[str]]:
    """Numbers with a point and a leading minus, and dates as 2025-03-04."""
    columns = with_iso_dates([Texts.of(without_serial_dates(column)) for column in columns], options.dates, grid.name)
    columns = _with_units_joined(list(map(with_plain_signs, columns)))
    # Decimal commas bring semicolons, and commas or bars between cells bring decimal points.
    doubted = ".," if grid.delimiter == ";" else "." * (grid.is_local and grid.delimiter not in (",", "|"))
    doubted = doubted or "." * (grid.is_local and any(map(points_may_group, columns)))
    mark = options.decimal or decimal_mark(columns, doubted, grid.name)
    return [with_decimal_points(column, mark) for column in columns]


def _names_groups_once(columns: list[Sequence[str]]) -> bool:
    """As a pivot table and merged cells are saved: a group's name stands only beside its first member."""
    opening = columns[0][1:_SAMPLE]
    if len(columns) < 3 or len(opening) < 4 or not opening[0] or 3 * opening.count("") < len(opening):
        return False
    names = list(filter(None, columns[0][1:]))
    are_members = all(cell[:1].isalpha() for cell in columns[1][1:])
    return are_members and 1 < len(names) == len(set(names)) and not any(map(str.isdecimal, names))


def _footnote(lines: list[list[str]]) -> tuple[str, ...]:
    text = " ".join(" ".join(cell for row in lines for cell in row).split())
    return (f"The text under the table is not counted as data: {text[:100]}{'…' * (len(text) > 100)}",) * bool(text)


def read_cells(grid: Grid, options: FileOptions, has_header: bool | None = None) -> Reading:
    """With `has_header`, the source has named columns, and so no titles or footnotes."""
    rows, gaps = filled_rows(grid)
    start, end = 0, len(rows)
    if has_header is None:
        start = count_titles(rows, gaps)
        end = table_end(rows, gaps, start)
        end -= count_footnotes(rows[:end], gaps)
        end = end if end > start else len(rows)
    title, footnote = " ".join(" ".join(cell for row in rows[:start] for cell in row).split()), _footnote(rows[end:])
    rows = rows[start:end]
    columns = as_rectangle(rows, grid)
    del rows
    if not grid.delimiter:  # text was measured before it was split
        check_size("The table", sum(sum(map(len, column)) for column in columns), MAX_TABLE_CHARACTERS, "characters")
    columns = list(map(on_one_line, columns))
    if len(columns) > 2 and _is_row_count(columns[0]):
        del columns[0]
    top = list(zip(*(column[:3] for column in columns), strict=True))
    if has_header is None and len(top) == 3 and len(columns) > 1 and (names := joined_header(*top)):
        columns, has_header = [(name, *column[2:]) for name, column in zip(names, columns, strict=True)], True
    if len(columns) != 2 or not is_plot(top[0], list(zip(columns[0][1:], columns[1][1:], strict=True))):
        columns = _respelled(columns, grid, options)
    if has_header is None:
        has_header = looks_like_header(columns)
    for column in columns:
        refuse_dates_among_numbers(column, has_header, grid.name)
    if has_header and len(columns) > 1 and all(column.count(column[0]) > 1 for column in columns):
        header, *body = zip(*columns, strict=True)  # a printed report repeats it on each page
        columns = list(zip(header, *(row for row in body if row != header), strict=True))
    notes = (*grid.left_out, *footnote)
    if has_header and _names_groups_once(columns):
        filled: Iterator[str] = accumulate(iter(columns[0]), lambda above, cell: cell or above)
        columns[0] = list(filled)
        notes += (f"An empty cell of {columns[0][0] or 'the first column'} is read as the one above it.",)
    return Reading(list(map(Texts.of, columns)), has_header, title, notes)
