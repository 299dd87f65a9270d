"""Reads one table from a file or from pasted text."""

import os
import re
from collections.abc import Iterable
from itertools import accumulate, zip_longest
from pathlib import Path

from ..processing.errors import InputError
from ..processing.limits import MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, check_size
from ..processing.quantities import leading_quantity
from ..processing.tables import Table, as_table
from .decimal_marks import decimal_mark, with_decimal_point
from .delimited import UnclosedRow, likeliest_delimiter, split_rows
from .grids import DELIMITED, WORKBOOKS, read_grid
from .number_styles import with_plain_numbers
from .options import DEFAULT_OPTIONS, FileOptions, read_lines

_TEXT = (".md", ".markdown", ".txt")
TABLE_SUFFIXES = (*DELIMITED, *WORKBOOKS, *_TEXT)
_MAX_FILE_BYTES = 10_000_000


def _width(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell)


def _with_one_header_row(rows: list[list[str]]) -> list[list[str]]:
    """Joins a header to the row of units under it, or to the row of merged group names over it."""
    if len(rows) < 3 or any(map(leading_quantity, rows[1])) or "?" in rows[1]:
        return rows
    top, second, *body = rows
    if (second[0] and all(top[1:])) or not any(map(leading_quantity, body[0])):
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


def _from_cells(cells: Iterable[list[str]], delimiter: str, options: FileOptions, name: str) -> Table:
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
        return as_table(rows, title)
    columns = [with_plain_numbers(column) for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = _with_one_header_row([list(row) for row in zip(*columns, strict=True)])
    mark = decimal_mark((cell for row in rows for cell in row), delimiter, options.decimal, name)
    return as_table([[with_decimal_point(cell, mark) for cell in row] for row in rows], title)


def table_from_text(text: str, options: FileOptions = DEFAULT_OPTIONS, name: str = "the table") -> Table:
    """Markdown, or cells split by `|`, tabs, semicolons, commas or runs of spaces."""
    check_size("The table", len(text), MAX_TABLE_CHARACTERS, "characters")
    lines = text.splitlines(keepends=True)
    piped = [place for place, line in enumerate(lines) if "|" in line]
    if len(piped) >= min(2, len(lines)) > 0:
        title = " ".join(line.strip("#* \r\n") for line in lines[: piped[0]]).strip()
        table = as_table(re.sub(r"\*\*|`", "", "".join(lines[piped[0] : piped[-1] + 1])))
        return _from_cells([[title], *map(list, table.rows)], "|", options, name)
    # Commas between digits belong to numbers, so they do not show that commas split the cells.
    if not re.search(r"[\t;]|\D,|,\D", text) and re.search(r"\S {2,}\S", text):
        lines = [re.sub(r" {2,}", "\t", line.strip()) for line in lines]
    delimiter = likeliest_delimiter(lines)
    return _from_cells(split_rows(lines, delimiter, name), delimiter, options, name)


def read_table(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Table:
    suffix = path.suffix.lower()
    if not os.path.isfile(path):
        raise InputError(f"{path}: No such file. Check the path.")
    check_size(str(path), path.stat().st_size, _MAX_FILE_BYTES, "bytes")
    if suffix in _TEXT:
        return table_from_text("".join(read_lines(path, options)), options, path.name)
    if suffix not in TABLE_SUFFIXES:
        raise InputError(
            f"{path.name} is not a CSV, TSV, XLSX or Markdown table. The model cannot read PDFs or pictures of text."
        )
    grid = read_grid(path, options)
    return _from_cells(grid.rows, grid.delimiter, options, path.name)


def names_a_file(table: str, folder: Path) -> bool:
    return not re.search(r"[\n\t|]", table) and (
        os.path.isfile(folder / table) or bool(re.search(r"\.[A-Za-z]{2,8}$", table))
    )


def table_from_argument(table: str, options: FileOptions = DEFAULT_OPTIONS) -> Table:
    """A path, or the table's own text, in which a typed `\\n` also ends a row."""
    if names_a_file(table, Path()):
        return read_table(Path(table), options)
    return table_from_text(table if "\n" in table else table.replace("\\n", "\n"), options)
