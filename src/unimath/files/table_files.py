"""Opens a file that holds one table."""

import os
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from ..processing.errors import InputError
from ..processing.limits import MAX_TABLE_CHARACTERS, check_size
from ..processing.table_options import DEFAULT_OPTIONS, FileOptions
from ..processing.tables import FILE_READERS, Table, grid_table, text_grid
from .limits import MAX_LINE_CHARACTERS
from .options import read_lines
from .parquet import parquet_grid
from .workbooks import WORKBOOKS, workbook_grid
from .worksheets import PICTURES

_TEXT = (".csv", ".tsv", ".txt", ".md", ".markdown")


def _read(path: Path, options: FileOptions) -> Table:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        return grid_table(workbook_grid(path, options.sheet), options)
    if suffix in (".pdf", *PICTURES):
        from .worksheets.printed import printed_grid  # slow to import

        grid, doubt = printed_grid(path)
        return replace(grid_table(grid, options), reading_doubt=doubt)
    if suffix not in (*_TEXT, ".parquet"):
        raise InputError(f"{path.name} is not a table in CSV, TSV, XLSX, Parquet, Markdown, PDF or a picture.")
    if suffix == ".parquet":
        return grid_table(parquet_grid(path), options, has_header=True)
    return grid_table(text_grid(partial(read_lines, path, options, MAX_LINE_CHARACTERS), path.name), options)


@lru_cache(maxsize=4)
def _read_once(path: Path, options: FileOptions, version: tuple[int, ...]) -> Table | str:
    """A refusal is kept too, as its message."""
    try:
        return _read(path, options)
    except InputError as error:
        return str(error)


def read_table(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Table:
    """A file is read again only when it has changed."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: No such file. Check the path.")
    status = path.stat()
    check_size(str(path), status.st_size, MAX_TABLE_CHARACTERS, "bytes")
    version = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    if isinstance(table := _read_once(path, options, version), str):
        raise InputError(table)
    return table


FILE_READERS.append(read_table)
