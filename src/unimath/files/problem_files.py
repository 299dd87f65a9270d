"""Streams the problems of a file. A row that cannot be read comes as a `BadRow`, and the rest go on."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..processing.errors import InputError, UniMathError
from ..processing.limits import MAX_COLUMNS, check_size
from ..processing.records import Problem, as_id, is_blank
from ..processing.table_numbers import text_with_decimal_points
from ..processing.tables import as_table, named_file
from .columns import choice_columns, field_names, kept_columns, meanings
from .options import DEFAULT_OPTIONS, FileOptions
from .raw_rows import Record, read_raw_rows
from .workbooks import WORKBOOKS
from .worksheets import DOCUMENTS, with_printed_question


@dataclass(frozen=True)
class BadRow:
    id: str | int
    error: str


@dataclass(frozen=True)
class Row:
    """What a row holds for the solver, and the user's `columns`, which go on into its result."""

    content: Problem | BadRow
    columns: dict[str, Any]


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


def _stored_image(image: Any) -> Any:
    stored = image.get("bytes") or image.get("path") if isinstance(image, dict) else image
    return stored.strip().replace("\\", "/") if isinstance(stored, str) else stored


def _by_field(record: Mapping[str, Any]) -> dict[str, Any]:
    named = dict(zip(field_names(record), record.values(), strict=True))
    if is_blank(named.get("choices")):
        choices = [named[name] for name in choice_columns(tuple(named))]
        while choices and is_blank(choices[-1]):
            choices.pop()
        if any(map(is_blank, choices)):
            raise InputError("A choice is empty, and a later one is not. Fill it, or move the later ones up.")
        named["choices"] = choices or None
    return named


def to_problem(record: Mapping[str, Any], folder: Path | None, options: FileOptions = DEFAULT_OPTIONS) -> Problem:
    """With no `folder`, the record came from a stranger, and may not name files on this machine."""
    record = dict(record)
    table, image = record.get("table"), _stored_image(record.get("image"))
    if not is_blank(table):
        record["table"] = as_table(table, "", options, folder)
    if folder is None and not is_blank(image) and not isinstance(image, bytes):
        raise InputError("An uploaded problem cannot name an image file. Send the picture itself.")
    record["image"] = folder / image if folder is not None and isinstance(image, str) and image else image
    record = with_printed_question(record)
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
        named = _by_field(record)
        if not is_blank(named.get("id")):
            name = as_id(named["id"])
        if for_labels and named.get("answer_fault"):
            raise InputError(named["answer_fault"])
        return to_problem(named | {"id": name}, folder, options)
    except UniMathError as error:
        return BadRow(name, str(error))
    except OSError as error:
        return BadRow(name, f"{error.filename}: {error.strerror}.")
    except RecursionError:
        return BadRow(name, "The row holds lists that are nested too deep. Flatten them.")


def read_raw_records(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Iterator[Record]:
    return (row.record for row in read_raw_rows(path, options))


def read_rows(
    path: Path,
    options: FileOptions = DEFAULT_OPTIONS,
    for_labels: bool = False,
    trusted: bool = True,
    key: Path | None = None,
) -> Iterator[Row]:
    """Rows without an id are numbered from 1. An untrusted file may not name other files."""
    headings: set[str] = set()
    # The sheet is that of the problems, if they are in a workbook, and otherwise that of their tables.
    for_tables = replace(options, sheet=None) if path.suffix.lower() in WORKBOOKS else options
    for place, raw in enumerate(read_raw_rows(path, options, key), 1):
        headings.update(raw.cells)
        check_size(path.name, len(headings), MAX_COLUMNS, "columns or more")
        content = read_row(place, raw.record, path.parent if trusted else None, for_tables, for_labels)
        yield Row(content, kept_columns(raw.cells))


def read_problems(
    path: Path, options: FileOptions = DEFAULT_OPTIONS, for_labels: bool = False, trusted: bool = True
) -> Iterator[Problem | BadRow]:
    return (row.content for row in read_rows(path, options, for_labels, trusted))


def named_files(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> list[Path]:
    """The tables and images that a file's rows name, bad rows included, whether or not they exist."""
    named: dict[Path | None, None] = {}
    for raw in () if path.suffix.lower() in DOCUMENTS else read_raw_rows(path, options):
        for name, value in zip(meanings(tuple(raw.cells)), raw.cells.values(), strict=True):
            if name == "table":
                named[named_file(value, path.parent)] = None
            elif name == "image" and isinstance(image := _stored_image(value), str) and image:
                named[path.parent / image] = None
    return list(filter(None, named))
