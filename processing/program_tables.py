"""Functions that read the problem's table. Rows and columns go by their label, or by their place from 1."""

import re
from collections.abc import Sequence
from fractions import Fraction

from .errors import ProgramError
from .program_functions import as_integer, function
from .program_syntax import quotable
from .quantities import leading_quantity
from .tables import Row, Table
from .values import Entry, Series, Value

_EMPTY_CELLS = ("", "-", "?")


def _label_key(label: str) -> str:
    """Ignores what the trip through the tokenizer may change: case, spacing and thousands commas."""
    return re.sub(r"[\s,]", "", quotable(label)).casefold()


def _position(key: Value, labels: Sequence[str], line: str) -> int:
    if not isinstance(key, str):
        if not 1 <= as_integer(key) <= len(labels):
            raise ProgramError(f"The table has no {line} {as_integer(key)}.")
        return as_integer(key) - 1
    wanted = _label_key(key)
    found = [position for position, label in enumerate(labels) if _label_key(label) == wanted]
    if len(found) != 1:
        raise ProgramError(f'The table has {"more than one" if found else "no"} {line} called "{key}".')
    return found[0]


def _row(table: Table, key: Value) -> Row:
    return table.body[_position(key, [row[0] for row in table.body], "row")]


def _entries(table: Table, rows: Sequence[Row], columns: Sequence[int]) -> Series:
    entries = []
    for row in rows:
        for column in columns:
            if row[column] not in _EMPTY_CELLS:
                found = leading_quantity(row[column])
                value, currency = (found.value, found.currency) if found else (row[column], "")
                entries.append(Entry(value, row[0], table.header[column], currency))
    return tuple(entries)


def _data_rows(table: Table) -> Sequence[Row]:
    """A closing row of totals is not data: summing it with the rest would count everything twice."""
    has_totals = len(table.body) > 1 and _label_key(table.body[-1][0]).rstrip(":") in (
        "total",
        "totals",
        "grandtotal",
        "sum",
    )
    return table.body[:-1] if has_totals else table.body


def _value_columns(table: Table) -> range:
    return range(len(table.header) > 1, len(table.header))


@function("cell", "table", "from the table, {all}")
def cell(table: Table, row: Value, column: Value = Fraction(2)) -> Series:
    found = _entries(table, [_row(table, row)], [_position(column, table.header, "column")])
    if not found:
        raise ProgramError("That cell is empty.")
    return found


@function("column", "table", "from the table, column {0}")
def whole_column(table: Table, column: Value) -> Series:
    return _entries(table, _data_rows(table), [_position(column, table.header, "column")])


@function("row", "table", "from the table, row {0}")
def whole_row(table: Table, row: Value) -> Series:
    return _entries(table, [_row(table, row)], _value_columns(table))


@function("cells", "table", "all values in the table")
def all_cells(table: Table) -> Series:
    return _entries(table, _data_rows(table), _value_columns(table))


@function("leaves", "table", "values in the stem-and-leaf plot")
def leaves(table: Table) -> Series:
    if len(table.header) != 2 or not all(
        re.fullmatch(r"\d{1,9}", stem) and re.fullmatch(r"(\d([, ]+|$))*", digits) for stem, digits in table.body
    ):
        raise ProgramError("The table is not a stem-and-leaf plot.")
    return tuple(Entry(Fraction(stem + leaf)) for stem, digits in table.body for leaf in re.findall(r"\d", digits))
