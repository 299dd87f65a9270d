"""The file of drafts: problem records, each with an `explanation` and a `status`. Only `accepted` rows train."""

from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from ..files.json_lines import append_lines, mend_last_line, read_records, write_lines
from ..processing.errors import InputError
from ..tasks.rationales import ending_on

Status = Literal["draft", "accepted", "rejected", "wrong_answer", "empty"]


class Drafts:
    """Every change is on the disk when its method returns. A teacher and a reviewer may work at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(path.with_name(f".{path.name}.lock"))

    def read(self) -> list[dict[str, Any]]:
        if not self.path.exists():
            return []
        with self.lock:
            mend_last_line(self.path)
            records = list(read_records(self.path))
        if not all({"id", "question", "answer", "status"} <= record.keys() for record in records):
            raise InputError(f"{self.path} is not a file of drafts from `unimath annotate`. Choose another file.")
        return records

    def add(self, record: dict[str, Any]) -> None:
        with self.lock:
            append_lines(self.path, [record])

    def update(self, place: int, explanation: str, status: Status | None = None) -> dict[str, Any]:
        """Saves the text whatever it says. A row stays or becomes accepted only if the text ends on its answer."""
        with self.lock:
            records = self.read()
            record = records[place]
            if explanation != record.get("explanation", ""):
                record |= {"explanation": explanation, "edited": True}
            record["status"] = status or record["status"]
            if record["status"] == "accepted" and ending_on(explanation, record["answer"]) is None:
                record["status"] = "wrong_answer"
            write_lines(self.path, records)
        return record
