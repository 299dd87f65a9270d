"""Reads CSV, TSV and XLSX files as rows of text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..processing.table_text import find_delimiter, split_rows
from .limits import MAX_LINE_CHARACTERS
from .options import FileOptions, read_lines
from .workbooks import workbook_rows

DELIMITED, WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty. `delimiter` is empty for a workbook."""

    rows: Iterator[list[str]]
    delimiter: str = ""


def read_grid(path: Path, options: FileOptions, is_header: Callable[[list[str]], bool] | None = None) -> Grid:
    if path.suffix.lower() in WORKBOOKS:
        return Grid(workbook_rows(path))
    delimiter = find_delimiter(read_lines(path, options, MAX_LINE_CHARACTERS), is_header)
    return Grid(split_rows(read_lines(path, options, MAX_LINE_CHARACTERS), delimiter, path.name), delimiter)
