"""The answer that a search on a sheet must reach, and the cells that hold it."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...processing.answer_comparing import gives_answer
from ...processing.program_cells import Mask
from ...processing.table_cells import read_cell
from ...processing.values import Duration, Number, Scalar, Several, format_value
from .sheet import Sheet

_NUMBER = re.compile(r"[-$€£]*[\d,]*\.?\d*(?: ?%|st|nd|rd|th| [A-Za-z]+)?")


@lru_cache(maxsize=2**16)
def _key(text: str) -> str:
    """Without case, accents, marks or a closing note in brackets."""
    text = re.sub(r"(?<=.)(?: \([^()]*\)|\[[^\]]*\])$", "", text)
    return "".join(re.findall(r"[^\W_]|(?<=\d)\.(?=\d)", unicodedata.normalize("NFKD", text.casefold())))


class Target:
    """`items` are the answer's parts: a list is split at ` | `, or at commas if no cell holds it whole."""

    def __init__(self, answer: str, sheet: Sheet) -> None:
        self.sheet, self.items = sheet, answer.split(" | ")
        self.value = read_cell(answer).value
        self.number, self.slack = None, 1e-9
        if _NUMBER.fullmatch(answer) and isinstance(self.value, Number):
            decimals = re.search(r"\.(\d+)", answer)
            self.number, self.slack = float(self.value), 0.5001 * 10 ** -len(decimals[1]) if decimals else 1e-9
        self.is_small_number = self.number in range(32)
        self.is_truth = answer.lower() in ("yes", "no")
        self.held = self._held()
        if not self.held and self.number is None and ", " in answer:
            self.items = re.split(r",? and |, ", answer)
            self.held = self._held()
        self.columns = list(self.held)

    def _held(self) -> dict[int, np.ndarray]:
        """For each column that holds all items, the item in each row, or -1."""
        places, held = {_key(item): place for place, item in enumerate(self.items)}, {}
        for column, (texts, codes) in enumerate(self.sheet.codes):
            found = np.array([*(places.get(_key(text), -1) for text in texts), -1])[codes]
            if self.number is not None and column in self.sheet.amounts:
                found[self.sheet.numbers[column] == self.number] = 0
            elif isinstance(self.value, datetime.date):
                found[self.sheet.numbers[column] == self.value.toordinal()] = 0
            if len(np.unique(found[found >= 0])) == len(places):
                held[column] = found
        return held

    def is_in(self, column: int, rows: Mask) -> bool:
        found = self.held[column][rows & self.sheet.filled[column]]
        return len(found) >= len(self.items) and found.min() >= 0 and len(set(found)) == len(self.items)

    def labels_in(self, column: int) -> set[int]:
        return set(self.sheet.codes[column][1][self.held[column] >= 0])

    def places_among(self, labels: Sequence[str]) -> set[int]:
        keys = set(map(_key, self.items))
        return {place for place, label in enumerate(labels) if _key(label) in keys and label not in labels[:place]}

    def is_number(self, value: float) -> bool:
        return self.number is not None and abs(value - self.number) <= self.slack + 1e-12 * abs(value)

    def is_reached_by(self, value: Scalar) -> bool:
        """Whether the executor's own result is the answer."""
        parts = value.values if isinstance(value, Several) else (value,)
        if {_key(format_value(part)) for part in parts} == set(map(_key, self.items)):
            return not (isinstance(value, Number) and self.number is not None and value * self.number < 0)
        if isinstance(value, Duration) and value == self.value:
            return True
        if isinstance(value, Number) and self.number is not None:
            return self.is_number(float(value))
        return all(any(gives_answer(part, item) for part in parts) for item in self.items) and len(parts) == len(
            self.items
        )
