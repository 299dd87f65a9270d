"""Opens a file that holds one table."""

import os
from pathlib import Path

from ..processing.errors import InputError
from ..processing.limits import check_size
from ..processing.table_options import DEFAULT_OPTIONS, FileOptions
from ..processing.tables import FILE_READERS, Table, from_rows
from .grids import DELIMITED, WORKBOOKS, read_grid

_MAX_FILE_BYTES = 10_000_000


def read_table(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Table:
    if not os.path.isfile(path):
        raise InputError(f"{path}: No such file. Check the path.")
    check_size(str(path), path.stat().st_size, _MAX_FILE_BYTES, "bytes")
    if path.suffix.lower() not in (*DELIMITED, *WORKBOOKS, ".md", ".markdown", ".txt"):
        raise InputError(
            f"{path.name} is not a CSV, TSV, XLSX or Markdown table. The model cannot read PDFs or pictures of text."
        )
    grid = read_grid(path, options)
    return from_rows(grid.rows, None, "", options, grid.delimiter)


FILE_READERS.append(read_table)
