"""What the review page does. It knows what each tab saw, so that no tab saves over work that it has not seen."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Any
from uuid import uuid4

from ...processing.errors import InputError
from ...processing.records import Problem
from ...tasks.draft_status import Status
from .chat_format import statement
from .drafts import Drafts, Outdated, Version


@dataclass(frozen=True)
class View:
    """One showing of a row. The browser sends `token` back with each edit or click."""

    token: str
    progress: str
    problem: str
    answer: str
    explanation: str
    warning: str = ""
    unsaved: str = ""


def _progress(records: dict[str, dict[str, Any]], key: str) -> str:
    counts = sorted(Counter(str(record["status"]) for record in records.values()).items())
    return (
        f"Row {list(records).index(key) + 1} of {len(records)} (id {records[key]['id']}): {records[key]['status']}. "
        f"In all: {', '.join(f'{count} {status}' for status, count in counts)}."
    )


class Review:
    def __init__(self, drafts: Drafts) -> None:
        self.drafts = drafts
        # By token. A tab's own saves are noted here, since its next request may leave before their replies arrive.
        self._saved: dict[str, Version] = {}
        self._left: set[str] = set()

    def _seen(self, token: str) -> Version:
        return self._saved.get(token) or Version(**json.loads(token)["version"])

    def show(self, key: str | None = None, step: int = 0) -> View:
        """The row `step` after that of `key` or, where there is no such key, the first that is undecided."""
        records = self.drafts.read()
        keys = list(records)
        if not keys:
            raise InputError(f"There are no drafts in {self.drafts.path}. Make them with `unimath annotate`.")
        if key is not None and key in records:
            key = keys[min(max(keys.index(key) + step, 0), len(keys) - 1)]
        else:
            key = next((key for key in keys if records[key]["status"] == "draft"), keys[0])
        version, problem = Version.of(key, records[key]), Problem.from_record(records[key])
        token = json.dumps({"showing": uuid4().hex, "version": asdict(version)})
        return View(token, _progress(records, key), statement(problem), problem.answer or "", version.explanation)

    def edit(self, token: str, text: str) -> str | None:
        """Saves the text. Returns a line of progress only where that has changed."""
        with self.drafts.lock:
            seen = self._seen(token)
            if token in self._left or text == seen.explanation:
                return None
            try:
                saved = self._saved[token] = self.drafts.update(seen, text)
            except Outdated as error:
                return f"{error} Press any button to see it beside your text."
            return _progress(self.drafts.read(), seen.key) if saved.status != seen.status else None

    def decide(self, token: str, text: str, status: Status | None, step: int) -> View:
        """Saves the text and any decision, and moves on. A repeated request decides nothing."""
        with self.drafts.lock:
            seen = self._seen(token)
            try:
                if token not in self._left and (status or text != seen.explanation):
                    seen = self._saved[token] = self.drafts.update(seen, text, status)
            except Outdated as error:
                view = replace(
                    self.show(seen.key), warning=str(error), unsaved="" if text == seen.explanation else text
                )
            else:
                refused = status == "accepted" and seen.status != status
                view = self.show(seen.key, 0 if refused else step)
                if refused:
                    view = replace(view, warning="Saved, but not accepted: the text must end on the right answer.")
            self._left.add(token)
            return view
