"""Streams the problems of a file. A row that cannot be read comes as a `BadRow`, and the rest go on."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

from ..processing.errors import InputError, UniMathError
from ..processing.records import Problem
from .decimal_marks import decimal_mark, text_with_decimal_points, with_decimal_point
from .grids import DELIMITED, DELIMITERS, SAMPLE_LINES, WORKBOOKS, first_lines, read_grid, split_rows
from .json_lines import read_leniently
from .number_styles import accounting_negative, without_exponent
from .numbered_list import read_numbered_list
from .options import DEFAULT_OPTIONS, FileOptions, read_lines
from .table_files import names_a_file, read_table, table_from_text

_ALIASES = {"problem": "question", "options": "choices", "article": "context"}
_FIELDS = {field.name for field in fields(Problem)} | {"table_title"}

Record = Mapping[str, Any] | InputError


@dataclass(frozen=True)
class BadRow:
    id: str | int
    error: str


def _field_name(name: object) -> str:
    plain = re.sub(r"[\s-]+", "_", str(name).strip().lower())
    return plain.removesuffix("s") if plain in ("questions", "answers", "problems") else plain


def _field_names(names: list[Any]) -> list[str]:
    plain = list(map(_field_name, names))
    plain = [name if _ALIASES.get(name) in plain else _ALIASES.get(name, name) for name in plain]
    if repeated := [name for name in plain if name in _FIELDS and plain.count(name) > 1]:
        raise InputError(f"There are two columns called `{repeated[0]}`. Rename one.")
    return plain


def _is_header(row: list[str]) -> bool:
    return bool({"question", "problem"} & set(map(_field_name, row)))


def _grid_record(names: list[str], row: list[str], delimiter: str, options: FileOptions) -> Record:
    if delimiter and any(row[len(names) :]):
        return InputError(f"The row has more cells than the header. Put quotes around text that holds `{delimiter}`.")
    record = dict(zip(names, row, strict=False))
    if delimiter and len(row) < len(names) and "\n" in row[-1] and delimiter in row[-1]:
        return InputError("A quote in this row is never closed, so the rows after it were read as part of it.")
    answer = without_exponent(record.get("answer", ""))
    if (negative := accounting_negative(answer)) and not record.get("choices"):
        record["answer_fault"] = f"The answer {answer} may be a negative number. If it is, write {negative}."
    if not delimiter and re.fullmatch(r"\d{4}-\d\d-\d\d", answer):
        record["answer_fault"] = f"The spreadsheet stored the answer as the date {answer}. Format the column as text."
    try:
        record["answer"] = with_decimal_point(answer, decimal_mark([answer], delimiter, options.decimal, "the answer"))
    except InputError as error:
        record["answer_fault"] = str(error)
    return record


def _grid_records(path: Path, options: FileOptions) -> Iterator[Record]:
    delimiter = None
    if path.suffix.lower() in DELIMITED:
        sample = first_lines(path, options)
        headers = {d: next(filter(_is_header, split_rows(sample, d, path.name)), []) for d in reversed(DELIMITERS)}
        delimiter = max(headers, key=lambda d: len(headers[d]))
        # With one column nothing needs splitting, and a question's own commas must not split it.
        delimiter = "\x1f" if len(headers[delimiter]) == 1 else delimiter
    grid = read_grid(path, options, delimiter)
    header = next(filter(_is_header, islice(grid.rows, SAMPLE_LINES)), None)
    if header is None:
        raise InputError(f"{path} has no column called `question`. Add a header row that names it.")
    names = _field_names(header)
    for row in grid.rows:
        if any(row) and row != header:
            yield _grid_record(names, row, grid.delimiter, options)


def _json_records(path: Path, options: FileOptions) -> Iterator[Record]:
    try:
        content = json.loads("".join(read_lines(path, options)))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"{path} is not valid JSON ({error}).") from error
        yield from read_leniently(path, options)
        return
    if isinstance(content, dict) and not any(
        _is_header([key]) and isinstance(value, str) for key, value in content.items()
    ):
        lists = [value for value in content.values() if isinstance(value, list)]
        by_id = [{"id": key, **value} if isinstance(value, dict) else value for key, value in content.items()]
        content = lists[0] if len(lists) == 1 else by_id
    for item in content if isinstance(content, list) else [content]:
        yield (
            item
            if isinstance(item, dict)
            else {"question": item}
            if isinstance(item, str)
            else InputError("The row is not a JSON object.")
        )


def _parquet_records(path: Path) -> Iterator[Record]:
    from pyarrow import ArrowException, parquet  # slow to import

    try:
        for batch in parquet.ParquetFile(path).iter_batches(256):
            yield from batch.to_pylist()
    except ArrowException as error:
        raise InputError(f"{path} is not a readable Parquet file ({error}).") from error


def read_raw_records(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    if suffix in (".jsonl", ".ndjson"):
        return read_leniently(path, options)
    if suffix == ".json":
        return _json_records(path, options)
    if suffix in (*DELIMITED, *WORKBOOKS):
        return _grid_records(path, options)
    if suffix == ".parquet":
        return _parquet_records(path)
    if suffix in (".txt", ".md"):
        return read_numbered_list(read_lines(path, options), str(path))
    advice = (
        "The model does not read printed text, so copy the questions into"
        if suffix in (".pdf", ".png", ".jpg")
        else "Save it as"
    )
    raise InputError(
        f"{path.name} cannot be read. {advice} JSONL, JSON, CSV, TSV, XLSX, Parquet or a numbered list in a .txt file."
    )


def _as_list(value: Any) -> Any:
    """A list in one cell is JSON, or is split by `|`, line breaks or semicolons."""
    if not isinstance(value, str) or not value.strip():
        return value
    if value.lstrip().startswith("["):
        try:
            return json.loads(value)
        except ValueError:
            return [next(filter(None, item), "") for item in re.findall(r"'([^']*)'|\"([^\"]*)\"|([^\s,\[\]]+)", value)]
    separator = next((mark for mark in ("|", "\n", ";", ", ") if mark in value), "|")
    return [part.strip() for part in value.split(separator) if part.strip()]


def to_problem(record: Mapping[str, Any], folder: Path | None, options: FileOptions = DEFAULT_OPTIONS) -> Problem:
    """With no `folder`, the record came from a stranger, and may not name files on this machine."""
    record = dict(record)
    table, image = record.get("table"), record.get("image")
    if isinstance(table, str) and table.strip():
        is_file = folder is not None and names_a_file(table, folder)
        record["table"] = (
            read_table(folder / table.replace("\\", "/"), options)
            if folder and is_file
            else table_from_text(table, options)
        )
    if image not in (None, "") and not isinstance(image, bytes):
        stored = image.get("bytes") or image.get("path") if isinstance(image, dict) else image
        if folder is None and not isinstance(stored, bytes):
            raise InputError("An uploaded problem cannot name an image file. Send the picture itself.")
        record["image"] = stored.strip().replace("\\", "/") if isinstance(stored, str) else stored
    if options.decimal == "," and isinstance(record.get("question"), str):
        record["question"] = text_with_decimal_points(record["question"])
    record |= {name: _as_list(record.get(name)) for name in ("choices", "other_programs")}
    problem = Problem.from_record(record, folder)
    problem.check()
    return problem


def read_row(
    place: int, record: Record, folder: Path | None, options: FileOptions, for_labels: bool
) -> Problem | BadRow:
    """`for_labels` says that the answer or explanation will be used, so that a doubt about it spoils the row."""
    if isinstance(record, InputError):
        return BadRow(place, str(record))
    name: str | int = place
    try:
        named = dict(zip(_field_names(list(record)), record.values(), strict=True))
        if named.get("id") not in (None, ""):
            name = named["id"] if isinstance(named["id"], str | int) else str(named["id"])
        if for_labels and named.get("answer_fault"):
            raise InputError(named["answer_fault"])
        return to_problem(named | {"id": name}, folder, options)
    except UniMathError as error:
        return BadRow(name, str(error))
    except OSError as error:
        return BadRow(name, f"{error.filename}: {error.strerror}.")


def read_problems(
    path: Path, options: FileOptions = DEFAULT_OPTIONS, for_labels: bool = False, trusted: bool = True
) -> Iterator[Problem | BadRow]:
    """Rows without an id are numbered from 1. An untrusted file may not name other files."""
    records = enumerate(read_raw_records(path, options), 1)
    return (read_row(place, record, path.parent if trusted else None, options, for_labels) for place, record in records)
