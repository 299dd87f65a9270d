"""WikiTableQuestions: free questions on tables from Wikipedia, with answers but no programs.

    which nation won the most gold?   |   Nation | Gold / Peru | 3 / Chile | 5   |   Chile

Scored by its official denotation accuracy.
"""

import csv
import datetime
import re
import unicodedata
from functools import cache
from pathlib import Path

from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.table_cells import read_cell
from ..processing.tables import Table
from ..processing.values import Clock, Duration, Number, Scalar, Several, format_decimal, format_value
from ..tokenization.text_cleaning import clean_text
from .downloads import DataFolder
from .table_task import TableTask
from .task import Split

_BETWEEN_ITEMS = " | "
_PLAIN_MARKS = str.maketrans("‘’´`“”‐‑‒–—−", "''''\"\"------")
_TRAILING = re.compile(r"(?:(?<!^)\[[^\]]*\]|\[\d+\]|[•♦†‡*#+]|(?<!^) \([^)]*\))$")


def _unescaped(field: str) -> str:
    return " ".join(re.sub(r"\\(.)", lambda m: {"n": " ", "p": "|"}.get(m[1], m[1]), field).split())


def normalised(text: str) -> str:
    """
    >>> normalised('"São Paulo" (BRA)[2]')
    'sao paulo'
    """
    letters = unicodedata.normalize("NFKD", clean_text(text).translate(_PLAIN_MARKS))
    text, before = "".join(c for c in letters if unicodedata.category(c) != "Mn"), None
    while text != before:
        before = text
        text = re.sub(r'^"([^"]*)"$', r"\1", _TRAILING.sub("", text.strip()).strip())
    return " ".join(text.removesuffix(".").lower().split())


def _matches(predicted: str, gold: str) -> bool:
    """The official code has the label's number or date from a tagger: 17 for `17 sites`. Ours is read as a cell's."""
    if normalised(predicted) == normalised(gold):
        return True
    ours, theirs = read_cell(predicted).value, read_cell(gold).value
    if re.fullmatch(r"-?[\d.]+", predicted) and re.fullmatch(r"[-$€£]*[\d,.]+(?:%|st|nd|rd|th| [A-Za-z]+)?", gold):
        return isinstance(ours, Number) and isinstance(theirs, Number) and abs(ours - theirs) < 1e-6
    # A look-up gives a date or a time in our own spelling.
    is_time = isinstance(theirs, datetime.date | Duration | Clock)
    return is_time and (ours == theirs or predicted == format_value(theirs))


def _items(value: Scalar) -> list[str]:
    if isinstance(value, Several):
        return [item for part in value.values for item in _items(part)]
    if isinstance(value, Number) and not isinstance(value, bool):
        return [format_decimal(value, 7).rstrip("0").rstrip(".")]
    return [format_value(value)]


def _read_table(file: Path) -> Table:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.reader(lines, escapechar="\\", doublequote=False))
    width = max(map(len, rows))
    return Table(tuple((*(" ".join(cell.split()) for cell in row), *[""] * (width - len(row))) for row in rows), True)


class WikiTableQuestions(TableTask):
    name = "wikitablequestions"
    licence = "CC BY-SA 4.0"
    protocol = "WikiTableQuestions' official denotation accuracy, with the labels' numbers and dates read by UniMath"
    official_training_rows = 14152
    validation_share = 0.04
    instructions = "Fetch the folders data/ and csv/ from https://github.com/ppasupat/WikiTableQuestions."

    def _read(self, folder: DataFolder, name: str, for_training: bool) -> Split:
        table = cache(lambda path: _read_table(folder.file(path)))

        def convert(name: str, row: dict[str, str]) -> Problem:
            items = [_unescaped(item) for item in row["targetValue"].split("|")]
            is_number = re.fullmatch(r"-?[\d,.]+", items[0])
            return Problem(
                _unescaped(row["utterance"]),
                name,
                table=table(row["context"]),
                task=self.task_of(row["context"]) if for_training else self.name,
                answer=_BETWEEN_ITEMS.join(items),
                category="list" if len(items) > 1 else "number" if is_number else "text",
            )

        with (file := folder.file(name)).open(encoding="utf-8", newline="") as lines:
            rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            return Split().read(file, ((row.get("id"), row) for row in rows), convert)

    def read_training(self, folder: DataFolder) -> Split:
        return self._read(folder, "data/training.tsv", for_training=True)

    def read_test(self, folder: DataFolder) -> Split:
        return self._read(folder, "data/pristine-unseen-tables.tsv", for_training=False)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        if candidate.answer is None or problem.answer is None:
            return False
        gold = problem.answer.split(_BETWEEN_ITEMS)
        is_calculated = candidate.program is not None and candidate.value is not None
        items = _items(candidate.result) if is_calculated else candidate.answer.split(_BETWEEN_ITEMS)
        return len(set(map(normalised, items))) == len(set(map(normalised, gold))) and all(
            any(_matches(item, wanted) for item in items) for wanted in gold
        )
