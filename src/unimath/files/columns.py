"""Which of a user's columns are a problem's fields, and how all of them go on into the results."""

import base64
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import lru_cache
from itertools import takewhile
from string import ascii_lowercase
from typing import Any

from ..processing.errors import InputError
from ..processing.records import Problem, Solution
from ..processing.table_numbers import StoredNumber

_ALIASES = {"problem": "question", "options": "choices", "article": "context", "correct_answer": "answer"}
_CHOICE = re.compile(r"(?:choice|option|answer)_?\(?([a-z]|[1-9])\)?|\(?([a-z])[.)]?")
_FIELDS = {field.name for field in fields(Problem)} | {"table_title"}
# `evaluate` reads a results file's `output` as the prediction.
_RESULT_FIELDS = {field.name for field in fields(Solution)} | {"question", "given", "verdict", "output"}
_MAX_DEPTH = 50


def _plain(name: object) -> str:
    plain = re.sub(r"[\s-]+", "_", str(name).strip().lower())
    return plain.removesuffix("s") if plain in ("questions", "answers", "problems") else plain


@lru_cache(maxsize=64)  # a file's rows share their headings
def meanings(names: tuple[str, ...]) -> list[str]:
    plain = list(map(_plain, names))
    aliases = {alias: name for alias, name in _ALIASES.items() if name not in plain}
    return [aliases.get(name, name) for name in plain]


def field_names(names: Iterable[str]) -> list[str]:
    found = meanings(tuple(names))
    if repeated := sorted(name for name in _FIELDS.intersection(found) if found.count(name) > 1):
        raise InputError(f"There are two columns called `{repeated[0]}`. Rename one.")
    return found


@lru_cache(maxsize=64)
def choice_columns(names: tuple[str, ...]) -> list[str]:
    """The fields that hold one choice each: A, B, C or Option 1, Option 2."""
    marks = {match[1] or match[2]: name for name in names if (match := _CHOICE.fullmatch(name))}
    runs = ([marks[mark] for mark in takewhile(marks.__contains__, order)] for order in (ascii_lowercase, "123456789"))
    return next((run for run in runs if len(run) > 1), [])


def is_header(row: list[str]) -> bool:
    return any(_plain(cell) in ("question", "problem") for cell in row)


def distinct_headings(header: list[str]) -> list[str]:
    """A repeated heading gets its column's number."""
    headings: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        heading = name or f"column_{number}"
        while heading in headings or (heading != name and heading in header):
            heading += f"_{number}"
        headings[heading] = None
    return list(headings)


def as_json(value: Any, depth: int = 0) -> Any:
    if type(value) is list and not value:  # a million of them should cost little
        return value
    if isinstance(value, StoredNumber) and re.fullmatch(r"-?\d+(\.\d+)?", value):
        return float(value) if "." in value else int(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if depth >= _MAX_DEPTH:
        return "…"
    if isinstance(value, Mapping):
        return {str(name): as_json(item, depth + 1) for name, item in value.items()}
    return [as_json(item, depth + 1) for item in value] if isinstance(value, list | tuple) else str(value)


@lru_cache(maxsize=64)
def _result_names(names: tuple[str, ...]) -> list[str]:
    taken: dict[str, None] = {}
    for name, meaning in zip(names, meanings(names), strict=True):
        ours = {"id": "id", "question": "question", "answer": "given"}.get(meaning)
        if ours and ours not in taken:
            name = ours
        elif _plain(name) in _RESULT_FIELDS:
            while name in names or name in taken:
                name = f"given_{name}"
        taken[name] = None
    return list(taken)


def kept_columns(cells: Mapping[str, Any]) -> dict[str, Any]:
    """A row as it stands in the results. Its answer is `given`, and a name that results use gets `given_` before it."""
    kept = dict(zip(_result_names(tuple(cells)), cells.values(), strict=True))
    for name in [name for name, value in kept.items() if type(value) is not str]:
        if _plain(name) == "image" and isinstance(kept[name], bytes | Mapping):
            del kept[name]  # the picture itself
        elif not (name == "id" and isinstance(kept[name], str)):
            kept[name] = as_json(kept[name])
    return kept
