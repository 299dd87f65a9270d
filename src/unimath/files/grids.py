"""Reads CSV, TSV and XLSX files as rows of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .delimited import likeliest_delimiter, sample_lines, split_rows
from .limits import MAX_LINE_CHARACTERS
from .options import FileOptions, read_lines
from .workbooks import workbook_rows

DELIMITED, WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty. `delimiter` is empty for a workbook."""

    rows: Iterator[list[str]]
    delimiter: str = ""


def first_lines(path: Path, options: FileOptions) -> list[str]:
    return sample_lines(read_lines(path, options, MAX_LINE_CHARACTERS))


def read_grid(path: Path, options: FileOptions, delimiter: str | None = None) -> Grid:
    if path.suffix.lower() in WORKBOOKS:
        return Grid(workbook_rows(path))
    delimiter = delimiter or likeliest_delimiter(first_lines(path, options))
    return Grid(split_rows(read_lines(path, options, MAX_LINE_CHARACTERS), delimiter, path.name), delimiter)
