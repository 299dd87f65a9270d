"""Finds the table among the rows of a sheet: its title, its header and its numbers."""

from collections.abc import Iterable
from itertools import accumulate, zip_longest

from .errors import InputError
from .limits import MAX_TABLE_CELLS, check_size
from .quantities import leading_quantity
from .table_numbers import decimal_mark, with_decimal_point, with_plain_numbers
from .table_text import UnclosedRow


def _width(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell)


def _with_one_header_row(rows: list[list[str]]) -> list[list[str]]:
    """Joins a header to the row of units under it, or to the row of merged group names over it."""
    if len(rows) < 3 or any(map(leading_quantity, rows[1])) or "?" in rows[1]:
        return rows
    top, second, *body = rows
    if (second[0] and all(top[1:])) or not any(a and leading_quantity(b) for a, b in zip(second, body[0], strict=True)):
        return rows
    groups: Iterable[str] = accumulate(top, lambda left, name: name or left)
    return [[f"{group} {name.strip('-')}".strip() for group, name in zip(groups, second, strict=True)], *body]


def _filled_rows(cells: Iterable[list[str]]) -> list[list[str]]:
    """Stops as soon as the rectangle that the rows span is over the limit."""
    rows: list[list[str]] = []
    columns: set[int] = set()
    for row in filter(any, cells):
        if isinstance(row, UnclosedRow):
            raise InputError(row.error)
        rows.append(row)
        columns.update(place for place, cell in enumerate(row) if cell)
        check_size("The table", (len(rows) - 1) * len(columns), MAX_TABLE_CELLS, "cells or more")
    return rows


def tidy(cells: Iterable[list[str]], delimiter: str, decimal: str | None, name: str) -> tuple[str, list[list[str]]]:
    rows = _filled_rows(cells)
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    # Lines with one cell above the first full row are the title. The margin may lie to the right of them.
    start = next((place for place, row in enumerate(rows) if _width(row) > 1), 0)
    title, rows = " ".join(row[0] for row in rows[:start]), rows[start:]
    for row in rows if delimiter else ():
        if _width(row) > len(rows[0]):
            raise InputError(
                f"In {name}, the row `{delimiter.join(row)[:60]}` has more cells than the first. "
                f"Quote a cell that holds `{delimiter}`."
            )
    if rows and rows[0][-1].lower().startswith("lea"):  # leaves such as 1,5 are a list
        return title, rows
    columns = [with_plain_numbers(column) for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = _with_one_header_row([list(row) for row in zip(*columns, strict=True)])
    mark = decimal_mark((cell for row in rows for cell in row), delimiter, decimal, name)
    return title, [[with_decimal_point(cell, mark) for cell in row] for row in rows]
