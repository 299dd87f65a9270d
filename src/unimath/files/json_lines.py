"""JSON Lines: one record on each line."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..places import replacing
from ..processing.errors import InputError
from .options import DEFAULT_OPTIONS, FileOptions, read_lines


def to_line(record: Mapping[str, Any]) -> bytes:
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def read_leniently(path: Path, options: FileOptions = DEFAULT_OPTIONS) -> Iterator[dict[str, Any] | InputError]:
    """Each record, or the error that stands in the place of a line that holds none."""
    for number, line in enumerate(read_lines(path, options), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield InputError(f"Line {number} of {path.name} is not valid JSON ({getattr(error, 'msg', 'too large')}).")
        else:
            yield (
                record
                if isinstance(record, dict)
                else InputError(f"Line {number} of {path.name} is not a JSON object.")
            )


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    for record in read_leniently(path):
        if isinstance(record, InputError):
            raise record
        yield record


def read_predictions(path: Path) -> dict[str, dict[str, Any]]:
    """Records by id. The output of `unimath solve` serves too."""
    predictions: dict[str, dict[str, Any]] = {}
    for record in read_records(path):
        if "id" not in record or not record.keys() & {"output", "answer"}:
            raise InputError(f"Every line of {path} needs an `id` and an `output`.")
        if str(record["id"]) in predictions:
            raise InputError(f"{path} has two predictions for the id {record['id']}. Keep one.")
        predictions[str(record["id"])] = {"output": record.get("program") or record.get("answer"), **record}
    return predictions


def write_lines(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        file.writelines(map(to_line, records))


def append_lines(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    """Adds records, which are on the disk when this returns."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(b"".join(map(to_line, records)))
        file.flush()
        os.fsync(file.fileno())


def mend_last_line(path: Path) -> None:
    """Readies a file for appending: a last line that a kill cut short is removed, and a whole one is ended."""
    with path.open("rb+") as file:
        last = b""
        for last in file:  # noqa: B007
            pass
        if not last or last.endswith(b"\n"):
            return
        try:
            json.loads(last)
            file.write(b"\n")
        except ValueError:
            if last.startswith(b"{"):
                file.truncate(file.tell() - len(last))
