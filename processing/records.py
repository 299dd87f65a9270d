"""`Problem` and `Solution`: the two records that every part of UniMath shares."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from numbers import Number
from pathlib import Path
from typing import Any, Literal, Self

from .errors import InputError
from .limits import MAX_CHOICES, MAX_CONTEXT_CHARACTERS, MAX_QUESTION_CHARACTERS, check_size
from .table_options import FileOptions
from .tables import Table, as_table, flatten

BLANK = "____"

ProblemKind = Literal["word", "table", "geometry", "headline", "proof", "facts"]

_FIGURE = re.compile(
    r"[∠△⊙∥⊥▱⌒≅]|\b(?i:(?:tri|rect)?angle|circle|square|rhombus|parallelogram|trapez\w+|quadrilateral|segment|chord)s?"
    r" (?:[A-Z] ?){1,6}\b|\b[A-Z]{2} ?="
)
_PROOF = re.compile(r"\b(?:prove|proof)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Problem:
    """A question and what comes with it. The fields from `answer` on are labels and never reach the model."""

    question: str
    id: str | int | None = None
    table: Table | None = None
    image: Any = None
    context: str | None = None
    choices: tuple[str, ...] = ()
    unit: str | None = None
    task: str | None = None
    answer: str | None = None
    program: str | None = None
    other_programs: tuple[str, ...] = ()
    explanation: str | None = None
    category: str | None = None
    labelled_by: str | None = None
    reading_doubt: str | None = None  # why the print that it was read from may be misread

    @property
    def kind(self) -> ProblemKind:
        """Told from the content, unless the task `proof` asks for a proof, or `facts` for the facts of a figure."""
        if self.task == "facts":
            return "facts"
        has_figure = self.image is not None or _FIGURE.search(self.question)
        if self.task == "proof" or (has_figure and _PROOF.search(self.question) and not self.choices):
            return "proof"
        if self.table is not None:
            return "table"
        if self.context and BLANK in self.question:
            return "headline"
        return "geometry" if has_figure else "word"

    def check(self) -> None:
        """Refuses a problem that is empty or past a limit."""
        if not self.question.strip():
            reason = "The model reads diagrams, not printed text" if self.image is not None else "The question is empty"
            raise InputError(f"{reason}. Type the question.")
        check_size("The question", len(self.question), MAX_QUESTION_CHARACTERS, "characters")
        check_size("The article", len(self.context or ""), MAX_CONTEXT_CHARACTERS, "characters")
        check_size("The problem", len(self.choices), MAX_CHOICES, "choices")
        check_size("The list of choices", sum(map(len, self.choices)), MAX_QUESTION_CHARACTERS, "characters")

    def map_text(self, change: Callable[[str], str]) -> Self:
        """A copy with `change` applied to all that the model reads."""
        return replace(
            self,
            question=change(self.question),
            table=self.table and self.table.map_text(change),
            context=self.context and change(self.context),
            choices=tuple(map(change, self.choices)),
        )

    @classmethod
    def from_record(cls, record: Mapping[str, Any], folder: Path | None = None, **options: Any) -> "Problem":
        """Reads a problem record. Unknown keys are ignored, and paths are relative to `folder`.

        `options` are those of `FileOptions`, for the table.
        """
        given = {f.name: record[f.name] for f in fields(Problem) if not is_blank(record.get(f.name))}
        given.setdefault("question", "")
        for name in given.keys() - {"id", "table", "image", "choices", "other_programs"}:
            if not isinstance(given[name], str | Number):
                raise InputError(f"`{name}` must be text, not {type(given[name]).__name__}.")
            given[name] = str(given[name])
        for name in given.keys() & {"choices", "other_programs"}:
            if isinstance(given[name], str | Mapping) or not isinstance(given[name], Iterable):
                raise InputError(f"`{name}` must be a list.")
            items = list(given[name])
            if any(isinstance(item, list | tuple | Mapping) for item in items):
                raise InputError(f"`{name}` must be a flat list of texts or numbers.")
            given[name] = tuple(map(str, items))
        if isinstance(given.get("id"), float):
            given["id"] = as_id(given["id"])
        if "table" in given:
            title = str(record.get("table_title") or "")
            given["table"] = as_table(given["table"], title, FileOptions(**options), folder or Path())
        if folder is not None and isinstance(given.get("image"), str):
            given["image"] = folder / given["image"]
        return Problem(**given)

    def to_record(self, folder: Path | None = None) -> dict[str, Any]:
        """The fields that are set, as JSON values. An image is kept only as a path, relative to `folder`."""
        record = {f.name: getattr(self, f.name) for f in fields(Problem)}
        record["table"] = self.table and flatten(replace(self.table, title=""))
        record["table_title"] = self.table and self.table.title
        record["image"] = None
        if isinstance(self.image, str | Path):
            record["image"] = Path(os.path.relpath(self.image, folder) if folder else self.image).as_posix()
        record = {name: list(value) if isinstance(value, tuple) else value for name, value in record.items()}
        return {name: value for name, value in record.items() if value not in (None, "", [])}


def is_blank(value: object) -> bool:
    """pandas and Parquet write a missing value as NaN."""
    return (
        value is None
        or (isinstance(value, str) and not value.strip())
        or (isinstance(value, float) and math.isnan(value))
    )


def as_id(value: object) -> str | int:
    """A gap in a column of whole numbers turns them all into floats."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str | int) else str(value)


@dataclass(frozen=True)
class Alternative:
    """A runner-up, with its share of the vote."""

    answer: str
    program: str | None
    share: float


@dataclass(frozen=True)
class Solution:
    id: str | int | None = None
    answer: str | None = None
    value: float | None = None
    program: str | None = None
    steps: list[str] = field(default_factory=list)
    confidence: float = 0.0
    error: str | None = None
    unsure: bool = True
    notes: list[str] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    explanation: str | None = None
    solved_by: list[str] = field(default_factory=list)
    parts: list["Solution"] = field(default_factory=list)

    def with_note(self, note: str) -> Self:
        return replace(self, notes=[*self.notes, note])

    def to_record(self) -> dict[str, Any]:
        return asdict(self)
