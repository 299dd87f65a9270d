"""Reads Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..processing.errors import InputError
from ..processing.limits import MAX_COLUMNS, MAX_TABLE_CELLS, MAX_TABLE_CHARACTERS, MAX_TABLE_ROWS, check_size
from ..processing.table_reading import cell_text
from ..processing.table_text import Grid

_BATCH_ROWS = 256


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from pyarrow import ArrowException, parquet  # slow to import

    try:
        with parquet.ParquetFile(path) as file:
            yield file
    except InputError:
        raise
    except (ArrowException, OSError, OverflowError, ValueError) as error:
        raise InputError(f"{path} is not a readable Parquet file ({error}).") from error


def _values(column: Any) -> list[Any]:
    """float32 goes by way of its text, or 0.1 would become 0.10000000149."""
    return (column.cast("string").cast("double") if str(column.type) == "float" else column).to_pylist()


def parquet_records(path: Path) -> Iterator[dict[str, Any]]:
    with _opened(path) as file:
        for batch in file.iter_batches(_BATCH_ROWS):
            if any(column.null_count < len(column) for column in batch.columns):
                for row in zip(*map(_values, batch.columns), strict=True):
                    if any(cell not in (None, "") for cell in row):
                        yield dict(zip(batch.schema.names, row, strict=True))


def _table_rows(path: Path) -> Iterator[list[str]]:
    with _opened(path) as file:
        schema, count, size = file.schema_arrow, file.metadata.num_rows, 0
        check_size(path.name, len(schema), MAX_COLUMNS, "columns")
        check_size(path.name, count, MAX_TABLE_ROWS, "rows")
        check_size(path.name, count * len(schema), MAX_TABLE_CELLS, "cells")
        # pandas stores its index last. It holds the rows' labels, or only their old numbers.
        index = (schema.pandas_metadata or {}).get("index_columns", [])
        is_unnamed = {field.name: str(field.type) for field in schema if field.name.startswith("__index_level_")}
        places = [place for place, name in enumerate(schema.names) if is_unnamed.get(name) != "int64"]
        places.sort(key=lambda place: schema.names[place] not in index)
        yield ["" if schema.names[place] in is_unnamed else schema.names[place] for place in places]
        for batch in file.iter_batches(_BATCH_ROWS):
            check_size(path.name, size := size + batch.nbytes, MAX_TABLE_CHARACTERS, "bytes or more when unpacked")
            yield from map(list, zip(*(map(cell_text, _values(batch.column(place))) for place in places), strict=True))


def parquet_grid(path: Path) -> Grid:
    return Grid(_table_rows(path), path.name)
