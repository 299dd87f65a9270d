"""Tables in any of their usual forms, and the text that the model reads them as."""

import io
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, cached_property
from itertools import zip_longest
from operator import itemgetter
from pathlib import Path
from typing import Any

from .errors import InputError
from .limits import MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, check_size
from .quantities import leading_quantity
from .table_columns import Column, read_column
from .table_layout import tidy
from .table_numbers import StoredNumber
from .table_options import DEFAULT_OPTIONS, FileOptions
from .table_text import find_delimiter, split_rows
from .table_totals import summary_columns, summary_rows

Row = tuple[str, ...]

# The package adds its reader of files. A checkpoint's code has none.
FILE_READERS: list[Callable[[Path, FileOptions], "Table"]] = []
_LEAVES = re.compile(r"(?:\d(?:[, ]+|$))*")
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 .,:%()-](?<![$/](?=\d))")


def _is_plot(header: Row, body: Sequence[Row]) -> bool:
    if len(header) != 2 or not all(re.fullmatch(r"\d{1,9}", stem) and _LEAVES.fullmatch(leaf) for stem, leaf in body):
        return False
    is_named = re.match(r"(?i)stems?\b", header[0]) or re.match(r"(?i)lea(?:f|ves)\b", header[1])
    return bool(is_named) or any(" " in leaves or leaves.count(",") > 1 for _, leaves in body)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


@dataclass(frozen=True)
class Table:
    """A rectangle of text cells. `rows` includes the header row, if there is one.

    What is worked out from the cells is worked out when first asked for, and kept. `left_out` tells what the
    source held besides.
    """

    rows: tuple[Row, ...]
    has_header: bool
    title: str = ""
    left_out: tuple[str, ...] = field(default=(), compare=False)

    @property
    def header(self) -> Row:
        return self.rows[0] if self.has_header else ("",) * len(self.rows[0])

    @cached_property
    def body(self) -> tuple[Row, ...]:
        return self.rows[1:] if self.has_header else self.rows

    @cached_property
    def is_plot(self) -> bool:
        """Whether it is a stem-and-leaf plot."""
        return _is_plot(self.header, self.body)

    def texts(self, place: int) -> Row:
        """A column's cells in `body`."""
        return tuple(map(itemgetter(place), self.body))

    @cached_property
    def _summary_rows(self) -> set[int]:
        if self.is_plot or len(self.body) < 2:
            return set()
        return summary_rows([self.texts(place) for place in range(len(self.header))])

    @cached_property
    def data_rows(self) -> Sequence[int]:
        """The places in `body` that are no totals, subtotals or averages."""
        places, summaries = range(len(self.body)), self._summary_rows
        return tuple(place for place in places if place not in summaries) if summaries else places

    @cached_property
    def data_columns(self) -> Sequence[int]:
        """The places of the columns, that of the labels too, that are no totals or averages of other columns."""
        summaries = summary_columns(self.header, self.body)
        return tuple(place for place in range(len(self.header)) if place not in summaries)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Tells the user what is not counted as data."""
        rows = [self.body[place][0] or f"row {place + 1:,}" for place in sorted(self._summary_rows)]
        columns = [name or f"column {n + 1}" for n, name in enumerate(self.header) if n not in self.data_columns]
        summaries = {"Rows that sum up others are not counted as data": rows}
        summaries["Columns that sum up others are not counted along a row"] = columns
        return (*self.left_out, *(f"{text}: {_listed(names)}." for text, names in summaries.items() if names))

    @cached_property
    def _columns(self) -> dict[int, Column]:
        return {}

    def column(self, place: int) -> Column:
        """The column at a place from 0, with typed values."""
        if place not in self._columns:
            self._columns[place] = read_column(self.header[place], self.texts(place), self.data_rows)
        return self._columns[place]

    @cached_property
    def _cleaned(self) -> dict[Callable[[str], str], "Table | None"]:
        return {}

    def map_text(self, clean: Callable[[str], str]) -> "Table":
        """The table with its text cleaned. Rows of plain words and numbers are taken to be clean already."""
        if clean not in self._cleaned:
            once = cache(lambda cell: clean(cell) if _NOT_PLAIN.search(cell) else cell)
            rows = tuple(tuple(map(once, row)) if _NOT_PLAIN.search(" ".join(row)) else row for row in self.rows)
            cleaned = replace(self, rows=rows, title=clean(self.title))
            self._cleaned[clean] = None if cleaned == self else cleaned
        return self._cleaned[clean] or self

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle leaves behind what was worked out."""
        return Table, (self.rows, self.has_header, self.title, self.left_out)


def flatten(table: Table) -> str:
    """Cells joined by `|` and rows by a newline, under the title. `as_table` reads it back."""
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row).strip() for row in table.rows]
    return "\n".join([table.title, *lines] if table.title else lines)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell == cell:
        return StoredNumber(f"{Decimal(f'{cell:.15g}'):f}")
    text = " ".join(str(cell).split())
    return (
        cell if text == cell else "" if not isinstance(cell, str) and text in ("None", "nan", "<NA>", "NaT") else text
    )


def _cell_kind(cell: str) -> str:
    quantity = leading_quantity(cell)
    if quantity is None:
        return "digits" if re.fullmatch(r"[\d, ]*", cell) else "text"
    if quantity.kind in ("money", "time", "percent"):
        return quantity.kind
    if re.fullmatch(r"(1[6-9]|20)\d\d", cell):
        return "year"
    return "digits" if quantity.text == cell.removeprefix("+") else "digits and text"


def _looks_like_header(rows: tuple[Row, ...]) -> bool:
    """A header names its columns, so it is unlike the cells under it. The first column may hold labels."""
    if len(rows) < 2:
        return False
    columns = list(zip(*rows, strict=True))
    kinds = [[_cell_kind(cell) for cell in column] for column in columns[1:] or columns]
    return not rows[0][0] or all(top == "text" or top not in below for top, *below in kinds)


def from_rows(
    rows: Iterable[Iterable[object]], has_header: bool | None, title: str, options: FileOptions, delimiter: str = ""
) -> Table:
    texts = (row if delimiter else list(map(_cell_text, row)) for row in rows)
    found, cells = tidy(texts, delimiter, options.decimal, "the table")
    if not cells:
        raise InputError("The table is empty. Give it at least one row, or leave it out.")
    check_size("The table", sum(map(len, cells)), MAX_TABLE_CELLS, "cells")
    check_size("The table", sum(len(cell) for row in cells for cell in row), MAX_TABLE_CHARACTERS, "characters")
    columns = [column for column in zip_longest(*cells, fillvalue="") if any(column)]
    check_size("The table", len(columns) * len(cells), MAX_TABLE_CELLS, "cells")
    grid = tuple(zip(*columns, strict=True))
    return Table(grid, _looks_like_header(grid) if has_header is None else has_header, title or found)


def _from_frame(frame: Any, title: str, options: FileOptions) -> Table:
    check_size("The table", frame.size, MAX_TABLE_CELLS, "cells")
    named = list(frame.columns) != list(range(frame.shape[1]))
    rows = [*([frame.columns] if named else []), *frame.itertuples(index=False)]
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        labels = [*([frame.index.name] if named else []), *frame.index]
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    return from_rows(rows, True if named else None, title, options)


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def named_file(table: Any, folder: Path) -> Path | None:
    is_line = isinstance(table, str) and not re.search(r"[\n\t|]", table)
    if is_line and (os.path.isfile(folder / table) or re.search(r"\.[A-Za-z]{2,8}$", table)):
        return folder / table.replace("\\", "/")
    return folder / table if isinstance(table, os.PathLike) else None


def as_table(table: Any, title: str = "", options: FileOptions = DEFAULT_OPTIONS, folder: Path | None = None) -> Table:
    """Reads text, rows, records, a dict of columns, a DataFrame or, given the `folder` that it starts from, a path."""
    if folder is not None and (path := named_file(table, folder)):
        if not FILE_READERS:
            raise InputError(f"A checkpoint's code cannot open {path.name}. Pass a DataFrame, or install UniMath.")
        table = FILE_READERS[0](path, options)
    if isinstance(table, Table):
        return replace(table, title=title) if title else table
    if isinstance(table, str):
        delimiter = find_delimiter(lines := list(io.StringIO(table, newline=None)))
        return from_rows(split_rows(lines, delimiter, "the table"), None, title, options, delimiter)
    if hasattr(table, "itertuples"):
        return _from_frame(table, title, options)
    if isinstance(table, Mapping) and all(map(_is_sequence, table.values())):
        table = {name: list(column) for name, column in table.items()}
        check_size("The table", len(table) * max(map(len, table.values()), default=0), MAX_TABLE_CELLS, "cells")
        return from_rows([table.keys(), *zip_longest(*table.values())], True, title, options)
    if _is_sequence(table):
        rows = list(table)
        check_size("The table", len(rows), MAX_TABLE_CELLS, "rows")
        if rows and all(isinstance(row, Mapping) for row in rows):
            names = list(dict.fromkeys(name for row in rows for name in row))
            check_size("The table", len(names) * len(rows), MAX_TABLE_CELLS, "cells")
            return from_rows([names, *([row.get(name) for name in names] for row in rows)], True, title, options)
        if all(map(_is_sequence, rows)):
            return from_rows(rows, None, title, options)
    raise InputError("A table must be text, a list of rows, a dict of columns or a DataFrame.")
