"""The file of drafts: problem records, each with an `explanation` and a `status`. Only `accepted` rows train."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from ...files.json_lines import append_lines, mend_last_line, read_records, write_lines
from ...processing.errors import InputError, UniMathError
from ...tasks.draft_status import Status
from ...tasks.rationales import ending_on

PROBLEM_FIELDS = ("question", "context", "table", "choices", "answer")


class Outdated(UniMathError):
    """The row is no longer as its reviewer saw it."""


@dataclass(frozen=True)
class Version:
    """A row as a reviewer saw it."""

    key: str
    explanation: str
    status: str

    @classmethod
    def of(cls, key: str, record: Mapping[str, Any]) -> "Version":
        return cls(key, str(record.get("explanation") or ""), str(record["status"]))


class Drafts:
    """Every change is on the disk when its method returns. A teacher and several reviewers may work at once."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Not the lock of `places.exclusive`, which a teacher holds for its whole run.
        self.lock = FileLock(self.path.with_name(f".{self.path.name}.edit.lock"))

    def read(self) -> dict[str, dict[str, Any]]:
        """Records by key: the id and the problem together, since rows from two tasks may share an id."""
        if not self.path.exists():
            return {}
        with self.lock:
            mend_last_line(self.path)
            records = list(read_records(self.path))
        if not all({"id", "question", "answer", "status"} <= record.keys() for record in records):
            raise InputError(f"{self.path} is not a file of drafts from `unimath annotate`. Choose another file.")
        by_key, copies = {}, Counter[str]()
        for record in records:
            row = json.dumps([record.get(name) for name in ("id", *PROBLEM_FIELDS)])
            copies[row] += 1
            by_key[f"{hashlib.sha256(row.encode()).hexdigest()}-{copies[row]}"] = record
        return by_key

    def add(self, record: dict[str, Any]) -> None:
        with self.lock:
            append_lines(self.path, [record])

    def update(self, seen: Version, explanation: str, status: Status | None = None) -> Version:
        """Saves the text whatever it says. A row stays or becomes accepted only if the text ends on its answer."""
        with self.lock:
            records = self.read()
            record = records.get(seen.key)
            if record is None or Version.of(seen.key, record) != seen:
                raise Outdated("Not saved: this row was changed in another tab, or in the file.")
            if explanation != seen.explanation:
                record |= {"explanation": explanation, "edited": True}
            record["status"] = status or record["status"]
            if record["status"] == "accepted" and ending_on(explanation, str(record["answer"])) is None:
                record["status"] = "wrong_answer"
            write_lines(self.path, records.values())
        return Version.of(seen.key, record)
