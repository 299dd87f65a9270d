"""Tables in any of their usual forms, and the text that the model reads them as."""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import chain, islice, zip_longest
from numbers import Number
from operator import itemgetter
from pathlib import Path
from typing import Any

from .errors import InputError
from .limits import MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, MAX_TABLE_ROWS, check_size
from .table_columns import Column, read_column
from .table_layout import check_rectangle, is_plot
from .table_options import DEFAULT_OPTIONS, FileOptions
from .table_reading import Row, cell_text, read_cells
from .table_shapes import Texts
from .table_text import Grid, check_lines, find_delimiter, may_be_too_large, split_rows
from .table_totals import possible_totals, summary_columns, summary_rows

# The package adds its reader of files. A checkpoint's code has none.
FILE_READERS: list[Callable[[Path, FileOptions], "Table"]] = []
_LONG = 1000  # rows
_FILE_NAME = re.compile(r"[^\n\t|]*\.[A-Za-z]{2,8}")
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 .,:%()-](?<![$/](?=\d))")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


@dataclass(frozen=True)
class Table:
    """A rectangle of text cells. `rows` includes the header row, if there is one.

    What is worked out from the cells is worked out when first asked for, and kept. `left_out` tells what the
    source held besides, and `reading_doubt` why its print may be misread.
    """

    rows: tuple[Row, ...]
    has_header: bool
    title: str = ""
    left_out: tuple[str, ...] = field(default=(), compare=False)
    reading_doubt: str = field(default="", compare=False)

    @property
    def header(self) -> Row:
        return self.rows[0] if self.has_header else ("",) * len(self.rows[0])

    @cached_property
    def body(self) -> tuple[Row, ...]:
        return self.rows[1:] if self.has_header else self.rows

    @cached_property
    def is_plot(self) -> bool:
        """Whether it is a stem-and-leaf plot."""
        return is_plot(self.header, self.body)

    @cached_property
    def _texts(self) -> list[Texts]:
        return [Texts(map(itemgetter(place), self.body)) for place in range(len(self.header))]

    def texts(self, place: int) -> Texts:
        """A column's cells in `body`."""
        return self._texts[place]

    @cached_property
    def _summary_rows(self) -> set[int]:
        if self.is_plot or len(self.body) < 2:
            return set()
        return summary_rows(self.header, self._texts)

    @cached_property
    def data_rows(self) -> Sequence[int]:
        """The places in `body` that are no totals, subtotals or averages."""
        places, summaries = range(len(self.body)), self._summary_rows
        return tuple(place for place in places if place not in summaries) if summaries else places

    @cached_property
    def possible_totals(self) -> Sequence[int]:
        """The places in `body` that count as data, though they add up their neighbours as totals would."""
        return () if self.is_plot or self._summary_rows else possible_totals(self.header, self._texts)

    @cached_property
    def data_columns(self) -> Sequence[int]:
        """The places of the columns, that of the labels too, that are no totals or averages of other columns."""
        summaries = summary_columns(self.header, self.body)
        return tuple(place for place in range(len(self.header)) if place not in summaries)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Tells the user what is not counted as data, and which columns are in doubt."""
        rows = [self.body[place][0] or f"row {place + 1:,}" for place in sorted(self._summary_rows)]
        columns = [name or f"column {n + 1}" for n, name in enumerate(self.header) if n not in self.data_columns]
        summaries = {"Rows that sum up others are not counted as data": rows}
        summaries["Columns that sum up others are not counted along a row"] = columns
        listed = (f"{text}: {_listed(names)}." for text, names in summaries.items() if names)
        doubts = filter(None, (column.doubt or column.note for column in map(self.column, range(len(self.header)))))
        return (*self.left_out, *listed, *islice(doubts, 3))

    @cached_property
    def _columns(self) -> dict[int, Column]:
        return {}

    def column(self, place: int) -> Column:
        """The column at a place from 0, with typed values."""
        if place not in self._columns:
            subject = " ".join((self.title, *self.header))
            self._columns[place] = read_column(self.header[place], self.texts(place), self.data_rows, subject)
        return self._columns[place]

    @cached_property
    def _cleaned(self) -> dict[Callable[[str], str], "Table | None"]:
        return {}

    def map_text(self, clean: Callable[[str], str]) -> "Table":
        """The table with its text cleaned. Rows of plain words and numbers are taken to be clean already."""
        if clean not in self._cleaned:
            once = cache(lambda cell: clean(cell) if _NOT_PLAIN.search(cell) else cell)
            rows = (tuple(map(once, self.rows[0])), *self.rows[1:])
            if len(rows) < _LONG or any(_NOT_PLAIN.search(" ".join(texts.shapes)) for texts in self._texts):
                rows = tuple(tuple(map(once, row)) if _NOT_PLAIN.search(" ".join(row)) else row for row in self.rows)
            cleaned = replace(self, rows=rows, title=clean(self.title))
            self._cleaned[clean] = None if cleaned == self else cleaned
        return self._cleaned[clean] or self

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle leaves behind what was worked out."""
        return Table, (self.rows, self.has_header, self.title, self.left_out, self.reading_doubt)


def flatten(table: Table) -> str:
    """Cells joined by `|` and rows by a newline, under the title. `as_table` reads it back."""
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row).strip() for row in table.rows]
    if len(table.header) == 1 and any(re.search(r"[,;|]|\.[A-Za-z]+$", line) for line in lines):
        lines = [f"{line} |" for line in lines]  # or it would be split again, or taken for a file's name
    return "\n".join([table.title, *lines] if table.title else lines)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Cells form no cycles, yet the garbage collector would scan millions of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def grid_table(grid: Grid, options: FileOptions, has_header: bool | None = None) -> Table:
    columns, has_header, title, left_out = read_cells(grid, options, has_header)
    table = Table(tuple(zip(*columns, strict=True)), has_header, title, left_out)
    vars(table)["_texts"] = [column.after_first() if has_header else column for column in columns]  # counted already
    return table


def text_grid(lines: Callable[[], Iterator[str]], name: str = "the table") -> Grid:
    """`lines` gives the text anew on each call."""
    delimiter = find_delimiter(lines())
    if may_be_too_large(lines(), delimiter):
        check_lines(lines(), delimiter, "The table")
    return Grid(split_rows(lines(), delimiter, name, in_blocks=True), name, delimiter, is_local=True)


def _frame_rows(frame: Any) -> tuple[Iterator[Iterable[object]], bool]:
    check_size("The table", frame.size, MAX_TABLE_CELLS, "cells")
    is_named = list(frame.columns) != list(range(frame.shape[1]))
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else name for name in frame.columns]
    # A plain float would show float32's noise.
    columns = [c.to_numpy() if str(c.dtype).lower() in ("float16", "float32") else c.tolist() for _, c in frame.items()]
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        names = [*frame.index.names, *names]
        columns = [*(frame.index.get_level_values(n).tolist() for n in range(frame.index.nlevels)), *columns]
    return chain([names] * is_named, zip(*columns, strict=True)), is_named


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _rows(table: Any) -> tuple[Iterable[Iterable[object]], bool]:
    """The rows of a Python value, and whether the first names the columns."""
    for method in ("to_pandas", "to_frame"):  # Arrow and Polars, and a Series
        table = getattr(table, method)() if hasattr(type(table), method) else table
    if hasattr(table, "itertuples"):
        return _frame_rows(table)
    if isinstance(table, Mapping) and table and all(isinstance(value, str | Number) for value in table.values()):
        return table.items(), False
    if isinstance(table, Mapping) and all(map(_is_sequence, table.values())):
        columns: list[Any] = [column if isinstance(column, Sized) else list(column) for column in table.values()]
        check_rectangle(max(map(len, columns), default=0), len(columns), sum(map(len, columns)))
        return chain([table.keys()], zip_longest(*columns)), True
    if _is_sequence(table):
        rows = list(table)
        check_size("The table", len(rows), MAX_TABLE_ROWS, "rows")
        # A run of empty rows is one gap.
        rows = [
            row
            for row, above in zip(rows, [None, *rows], strict=False)
            if type(row) is not list or row or type(above) is not list or above
        ]
        given = sum(len(row) for row in rows if isinstance(row, Sized))
        check_size("The table", given, MAX_TABLE_CELLS, "cells")
        if rows and all(isinstance(row, Mapping) for row in rows):
            names = list(dict.fromkeys(chain.from_iterable(rows)))
            check_rectangle(len(rows), len(names), given)
            return chain([names], (map(row.get, names) for row in rows)), True
        if all(map(_is_sequence, rows)):
            return rows, False
    raise InputError("A table must be text, a path, a list of rows, a dict of columns or a DataFrame.")


def named_file(table: Any, folder: Path) -> Path | None:
    """The file that `table` names, whether or not it exists."""
    if isinstance(table, str) and len(table) < 4096 and (_FILE_NAME.fullmatch(table) or os.path.isfile(folder / table)):
        return folder / table.replace("\\", "/")
    return folder / table if isinstance(table, os.PathLike) else None


def _read(table: Any, options: FileOptions, folder: Path | None) -> Table:
    if folder is not None and (path := named_file(table, folder)):
        if not FILE_READERS:
            raise InputError(
                f"A checkpoint's own code cannot open {path.name}. Pass the table's text or a DataFrame, "
                "or use the unimath package."
            )
        return FILE_READERS[0](path, options)
    if not isinstance(table, str):
        rows, is_named = _rows(table)
        return grid_table(Grid(list(map(cell_text, row)) for row in rows), options, is_named or None)
    if _FILE_NAME.fullmatch(table):
        raise InputError("The table cannot be a file's name here. Send its text or its rows.")
    check_size("The table", len(table), MAX_TABLE_CHARACTERS, "characters")
    text = table.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return grid_table(text_grid(lambda: (line[0] for line in re.finditer(r".*\n|.+", text))), options)


def as_table(table: Any, title: str = "", options: FileOptions = DEFAULT_OPTIONS, folder: Path | None = None) -> Table:
    """Reads text, rows, records, a dict of columns, a DataFrame or a path.

    A path starts from `folder`. With no folder the table may have come from a stranger, and no file is opened.
    """
    found = table if isinstance(table, Table) else _read(table, options, folder)
    return replace(found, title=title) if title and title != found.title else found
