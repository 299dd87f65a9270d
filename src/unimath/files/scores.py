"""Counts a file's verdicts, in all and for each name."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

OUTCOMES = ("agrees", "disagrees", "unsure", "unchecked")
_PERSON = r"(?:student|pupil|learner|child|candidate)(?:'?s)?"
_NAME_COLUMNS = (
    rf"(?:{_PERSON} ?|full ?)?names?|{_PERSON}",
    r"(?:first|given|fore) ?name",
    r"(?:last|family|sur) ?name",
)


@lru_cache(maxsize=8)
def _name_columns(headings: tuple[str, ...]) -> list[str]:
    found = [
        next((h for h in headings if re.fullmatch(kind, h.lower().replace("_", " ").strip())), "")
        for kind in _NAME_COLUMNS
    ]
    return list(filter(None, [found[0] or found[1], found[2]]))


class Scores:
    """A name is the same whatever its case and spacing."""

    def __init__(self) -> None:
        self.total: Counter[str] = Counter()
        self._by_name: dict[str, tuple[str, Counter[str]]] = {}

    def add(self, record: dict[str, Any]) -> None:
        outcome = record.get("verdict") or "unchecked"
        self.total[outcome] += 1
        if columns := _name_columns(tuple(record)):
            name = " ".join(" ".join(str(record[column] or "") for column in columns).split()) or "(no name)"
            self._by_name.setdefault(name.casefold(), (name, Counter()))[1][outcome] += 1

    @property
    def by_name(self) -> list[tuple[str, Counter[str]]]:
        return list(self._by_name.values())

    def lines(self) -> list[str]:
        """`Ada: 7 of 10, 1 unsure`, for each name."""
        return [
            f"{name}: {counts['agrees']} of {counts.total()}"
            + "".join(f", {counts[outcome]} {outcome}" for outcome in OUTCOMES[2:] if counts[outcome])
            for name, counts in self.by_name
        ]
