"""Functions that read the problem's table. Rows and columns go by their label, or by their place from 1."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .errors import ProgramError
from .program_cells import Cells, Frame, Pool, Scaled
from .program_functions import function
from .program_labels import column_names, per_table, place_of
from .program_periods import read_period, short_months
from .quantities import leading_quantity
from .table_cells import CellValue, is_address
from .table_columns import Column
from .table_names import IDENTIFIER
from .tables import Table
from .values import Entry, Scalar, Series, Value

_BESIDE_PERIODS = re.compile(r"(?i)%|\b(?:change|growth|diff\w*|variance|rank|age|target|budget|price|rate)\b")


def _value(text: str, typed: CellValue | None) -> Scalar:
    if isinstance(typed, str) and text[0] in "0123456789+-.$€£¥₹" and (found := leading_quantity(text)):
        return text if is_address(text) else found.value
    return text if typed is None or isinstance(typed, bool) else typed


def _pooled(column: Column) -> Sequence[Scalar]:
    """A value for each of the column's distinct texts."""
    if scaled := column.texts.scaled:
        return Scaled(scaled[0].astype(object), scaled[1])
    if column.is_all_names:
        return column.texts.distinct
    pairs = zip(column.texts.distinct, column.typed or (), strict=True)
    return [value if type(value) is Fraction else _value(text, value) for text, value in pairs]


@per_table
def _frame(table: Table) -> Frame:
    return Frame(table.texts(0), np.array(table.data_rows, dtype=np.intp))


@per_table
def filled_cells(table: Table, place: int) -> Cells:
    """A column's cells that are not empty, those of totals too."""
    column, texts = table.column(place), table.texts(place)
    is_text = column.kind in ("text", "yes/no")
    written, codes, values = texts.distinct, texts.codes, _pooled(column)
    if is_text and "NA" in texts:  # Among names, NA is one.
        codes = np.where([text == "NA" for text in texts], len(written), codes)
        written, values = [*written, "NA"], [*values, "NA"]
    places, name = np.flatnonzero(codes >= 0), column_names(table)[place] or f"column {place + 1}"
    pool = Pool(values, written, is_text, column.size)
    return Cells(_frame(table), places, pool, codes[places], name, currency=column.currency)


@per_table
def data_cells(table: Table, place: int) -> Cells:
    return filled_cells(table, place).at(_frame(table).rows)


def _factors(table: Table, columns: Sequence[int]) -> list[Fraction]:
    """What brings each column into the unit of the first that measures the same."""
    firsts: dict[object, Fraction] = {}
    sizes = (table.column(place).size for place in columns)
    return [size.amount / firsts.setdefault(size.measure, size.amount) if size else Fraction(1) for size in sizes]


def _times(value: Scalar, factor: Fraction) -> Scalar:
    return value * factor if factor != 1 and isinstance(value, Fraction) else value


def _entries(table: Table, row: int, columns: Sequence[int]) -> tuple[Entry, ...]:
    entries = []
    for place, factor in zip(columns, _factors(table, columns), strict=True):
        text, column = table.body[row][place], table.column(place)
        if column.values[row] is not None:
            found = leading_quantity(text)
            # A statement may hold amounts, counts and rates in one column, so a cell's own sign counts first.
            currency = found.currency if found and (found.currency or found.kind == "percent") else column.currency
            value = text if column.is_all_names else _times(_value(text, column.values[row]), factor)
            entries.append(Entry(value, table.body[row][0], table.header[place], currency))
    return tuple(entries)


def value_columns(table: Table) -> list[int]:
    return [place for place in table.data_columns if place or len(table.header) == 1]


@function("cell", "table", "from the table, {all}")
def cell(table: Table, row: Value, column: Value = Fraction(2)) -> Series:
    found = _entries(table, place_of(table, "row", row), [place_of(table, "column", column)])
    if not found:
        raise ProgramError("That cell is empty.")
    return found


@function("column", "table", "from the table, column {0}")
def whole_column(table: Table, column: Value) -> Series:
    return data_cells(table, place_of(table, "column", column))


@per_table
def _captions(table: Table) -> set[str]:
    """The headers of columns that only describe a row of amounts, as a region, an ID and a growth rate do."""
    columns = list(map(table.column, value_columns(table)))
    months = short_months([column.name for column in columns])
    periods = [column for column in columns if column.name in months or read_period(column.name)]

    def describes(column: Column) -> bool:
        if IDENTIFIER.fullmatch(column.name) or column.is_all_names:
            return True
        is_unlike = len(periods) > 1 and column not in periods
        return is_unlike and (column.kind != periods[0].kind or bool(_BESIDE_PERIODS.search(column.name)))

    names = {column.name for column in columns if describes(column)}
    return names if len(columns) - len(names) > 1 else set()


@function("row", "table", "from the table, row {0}")
def whole_row(table: Table, row: Value) -> Series:
    entries, captions = _entries(table, place_of(table, "row", row), value_columns(table)), _captions(table)
    return tuple(replace(entry, is_caption=True) if entry.column in captions else entry for entry in entries)


@per_table
def _all_cells(table: Table) -> Cells:
    columns = [data_cells(table, place) for place in value_columns(table)]
    starts = np.cumsum([0, *(len(column.pool.values) for column in columns)])
    rows = np.concatenate([column.places for column in columns])
    codes = np.concatenate([column.codes + start for column, start in zip(columns, starts, strict=False)])
    by_row, labels = np.argsort(rows, kind="stable"), _frame(table).labels
    frame = Frame.of([labels[row] for row in rows[by_row].tolist()])
    factors = zip(columns, _factors(table, value_columns(table)), strict=True)
    pool = Pool([_times(value, factor) for column, factor in factors for value in column.pool.values])
    cells, currencies = Cells(frame, frame.rows, pool, codes[by_row], "All values"), {c.currency for c in columns}
    return replace(cells, currency=currencies.pop()) if len(currencies) == 1 else cells


@function("cells", "table", "all values in the table")
def all_cells(table: Table) -> Series:
    if len(table.data_rows) == 1:
        return _entries(table, table.data_rows[0], value_columns(table))
    return _all_cells(table) if value_columns(table) else ()


@function("leaves", "table", "values in the stem-and-leaf plot")
def leaves(table: Table) -> Series:
    if len(table.header) != 2 or not all(
        re.fullmatch(r"\d{1,9}", stem) and re.fullmatch(r"(\d([, ]+|$))*", digits) for stem, digits in table.body
    ):
        raise ProgramError("The table is not a stem-and-leaf plot.")
    return tuple(Entry(Fraction(stem + leaf)) for stem, digits in table.body for leaf in re.findall(r"\d", digits))
