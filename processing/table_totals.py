"""Finds the rows and columns that only sum up others: totals, subtotals and averages.

A label is a hint and arithmetic is the test. A row with no such hint needs an agreement too exact to be chance.
"""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np

from .table_cells import MONTH
from .table_shapes import Texts
from .table_sums import (
    MEAN_WORD,
    SAMPLE,
    SUMMARY_WORD,
    TOTAL_WORD,
    Floats,
    agreement,
    as_floats,
    is_statistic,
    last_digit,
    sum_digits,
)

_LOOSE_WORD = re.compile(
    r"(?:all(?: \w+)?|altogether|combined|everything|together|ytd|(?:full|whole) year"
    r"|(?:amount |balance )?(?:due|payable)|to pay|balance|net):?"
)
_SURELY_TOTAL = re.compile(r"(?:sub[- ]?|grand )totals?:?")
_CLOSING_TOTAL = re.compile(r"(?:totals?|sum):?")
_STATISTIC = re.compile(
    r"(?:average|avg|mean|median|min|minimum|max|maximum|highest|lowest|count|range|sd|std"
    r"|(?:std?|standard)\.? ?dev(?:iation)?)[.:]?"
)
_IN_A_SERIES = re.compile(rf"\d+|\b(?:{MONTH}|(?i:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?i:day)?)\b")
_LARGEST = 1e30
_LONGEST_UNMARKED_GROUP = 200
_NESTED_GROUPS = 12
_CLOSING_ROWS = 8
_LONGEST_LABEL = 5  # words
_MOST_FALSE_HINTS = 50
# In digits: for one of a pattern of totals that covers the table, for the whole pattern, and for a row by itself.
_IN_A_PATTERN, _PATTERN, _ALONE = 1.2, 3.0, 5.0
# For the last row, and for subtotals that the grand total shows to be there.
_AS_LAST_SUM, _AS_LAST_MEAN, _UNDER_A_TOTAL = 1.4, 2.0, 0.3
_POSSIBLY = 0.6  # more than 1 + 2 = 3


@dataclass
class _Scan:
    """Goes along `rows`, and tests each against the data before it. `labels` are the hints, by row."""

    numbers: Floats
    labels: dict[int, str]
    rows: list[int]
    is_downward: bool

    def _running_totals(self, position: int) -> set[int]:
        """The rows after `position` in which some number is the sum of those from there on."""
        rows = self.rows[position : position + _LONGEST_UNMARKED_GROUP]
        block = self.numbers[rows]
        meets = np.abs(np.nancumsum(block, 0) - 2 * block) < 1e-6
        return {rows[place] for place in np.flatnonzero((meets & (block != 0)).any(1))}

    def _digits(self, position: int, data: list[int], starts: list[int], least: float, repeats: bool) -> float:
        row, later = self.rows[position], self.rows[position + 1 : position + 1 + _CLOSING_ROWS]
        label, follows_total = self.labels.get(row), starts[-1] == len(data)
        closes = len(later) < _CLOSING_ROWS and all(other in self.labels for other in later)
        if label and self.is_downward:
            if _SURELY_TOTAL.fullmatch(label) or (closes and _CLOSING_TOTAL.fullmatch(label)):
                return math.inf
            if closes and _STATISTIC.fullmatch(label):
                is_a_name = label in ("max", "min") and not later
                is_listed = data[0] in self.labels  # a table of statistics
                if follows_total or (
                    not (is_a_name or is_listed) and is_statistic(self.numbers[row], self.numbers[data])
                ):
                    return math.inf
        # By itself among the data, `Average` is a rating.
        may_be_mean = closes or (label is not None and (follows_total or repeats or " " in label))
        label = None if label and _STATISTIC.fullmatch(label) and not MEAN_WORD.search(label) else label
        is_nested = label is not None or follows_total or closes
        smallest = 1 if re.search(TOTAL_WORD, label or "") else 2 if label is not None or least < _ALONE else 3
        for start in dict.fromkeys([*starts[: -_NESTED_GROUPS - 1 : -1], 0] if is_nested else starts[-1:]):
            if len(data) - start >= smallest:
                group = self.numbers[np.fromiter(data[start:], np.intp)]
                digits = agreement(self.numbers[row], group, label, closes and self.is_downward, may_be_mean)
                if digits >= least:
                    return min(digits, _PATTERN - 0.1) if len(group) == 2 and digits < math.inf else digits
        return 0.0

    def _run(self, least: float) -> dict[int, float]:
        found: dict[int, float] = {}
        data: list[int] = []
        uses, misses = Counter(self.labels.values()), Counter[str]()
        starts, candidates, false_hints = [0], self._running_totals(0), 0
        closing, position = len(self.rows) - 3, -1
        hinted = (
            [*np.flatnonzero(np.isin(self.rows, list(self.labels))).tolist(), len(self.rows)]
            if self.labels
            else [len(self.rows)]
        )
        while (position := position + 1) < len(self.rows):
            if len(data) - starts[-1] > _LONGEST_UNMARKED_GROUP:  # nothing is tested before the next hint
                reach = max(position, min(closing, hinted[bisect_left(hinted, position)]))
                data += self.rows[position:reach]
                position = reach
            row = self.rows[position]
            label, digits = self.labels.get(row), 0.0
            is_hinted = label is not None and misses[label] < 3 and false_hints < _MOST_FALSE_HINTS
            if data and (is_hinted or row in candidates or starts[-1] == len(data) or position >= closing):
                digits = self._digits(position, data, starts, least, uses[label or ""] > 1)
            if digits >= least:
                found[row], candidates = digits, self._running_totals(position + 1)
                starts += [len(data)] * (starts[-1] < len(data))
                continue
            data.append(row)
            if label is not None:
                misses[label] += 1
                false_hints += is_hinted
        # A label that is mostly on ordinary rows is a category, and its row agreed by chance.
        categories = {label for label, count in misses.items() if 3 * count > uses[label]}
        return {row: digits for row, digits in found.items() if self.labels.get(row) not in categories}

    def _holds_subtotals(self) -> bool:
        """Whether the rows over the closing total add up to twice as much."""
        total, sums = self.numbers[-1], np.nansum(self.numbers[:-1], 0)
        return len(self.rows) > 6 and bool(((total != 0) & np.isclose(2 * total, sums, rtol=1e-11)).any())

    def summaries(self) -> set[int]:
        found = self._run(_IN_A_PATTERN)
        unmarked = [digits for digits in found.values() if digits < math.inf]
        if unmarked and not (self.rows[-1] in found and sum(unmarked) >= _PATTERN):
            found = self._run(_ALONE)
        if self.is_downward and found.keys() == {self.rows[-1]} and self._holds_subtotals():
            found = self._run(_UNDER_A_TOTAL)
        return set(found)


def _is_hint(label: str) -> bool:
    if SUMMARY_WORD.search(label):
        return len(label.split()) <= _LONGEST_LABEL
    return bool(_STATISTIC.fullmatch(label) or _LOOSE_WORD.fullmatch(label))


def _labels(columns: Sequence[Texts], worded: Sequence[Texts]) -> dict[int, str]:
    """The rows whose label hints at a summary, or is missing where most rows have one."""
    labels: dict[int, str] = {}
    for texts in worded[:1]:
        if 0 < 2 * texts.count("") <= len(texts):
            labels |= {row: "" for row, text in enumerate(texts) if not text}
    for texts in worded[1:2]:  # a group's name may stand alone
        if 0 < 2 * texts.count("") <= len(texts):
            groups = worded[0]
            labels |= {row: "" for row, text in enumerate(texts) if row and not text and groups[row] == groups[row - 1]}
    if not worded and not columns[0][-1]:
        labels[len(columns[0]) - 1] = ""
    for texts in reversed([columns[0], *(texts for texts in worded[:3] if texts is not columns[0])]):
        worth_a_look = texts.distinct if any(_is_hint(shape.lower()) for shape in texts.shapes) else ()
        if hints := {text: text.lower() for text in worth_a_look if _is_hint(text.lower())}:
            labels |= {row: hints[text] for row, text in enumerate(texts) if text in hints}
    return labels


def _closes_as_a_total(numbers: Floats, worded: Sequence[Texts]) -> bool:
    """Little agreement is needed of the last row, unless it goes on a series or is described as the others are."""
    if len(numbers) < 4 or not worded or any(texts[-1] for texts in worded[1:]):
        return False
    *others, last = (_IN_A_SERIES.sub("#", text) for text in worded[0][-SAMPLE:])
    as_sum, as_mean = (agreement(numbers[-1], numbers[:-1], None, True, is_mean) for is_mean in (False, True))
    return last not in others and (as_sum >= _AS_LAST_SUM or as_mean >= _AS_LAST_MEAN)


def _remarks(found: set[int], labels: dict[int, str], count: int) -> range:
    """The few rows under a table's only total, such as `Budget` and `Left over`."""
    total = min(found, default=0)
    is_last = all(_STATISTIC.fullmatch(labels.get(row, "")) for row in found - {total})
    is_plain = _CLOSING_TOTAL.fullmatch(labels.get(total, "").removeprefix("grand "))
    return range(total, count) if is_last and is_plain and count - total <= min(total, 4) else range(0)


def _numbers_and_words(header: Sequence[str], columns: Sequence[Texts]) -> tuple[Floats, list[Texts]]:
    floats = list(map(as_floats, header, columns))
    numeric = [values for values in floats if values is not None]
    numbers = np.column_stack(numeric) if numeric else np.empty((len(columns[0]), 0))
    numbers[~(np.abs(numbers) < _LARGEST)] = math.nan
    return numbers, [texts for texts, values in zip(columns, floats, strict=True) if values is None]


def summary_rows(header: Sequence[str], columns: Sequence[Texts]) -> set[int]:
    """Totals may stand under the rows that they sum, or over them."""
    numbers, worded = _numbers_and_words(header, columns)
    rows, labels = list(range(len(numbers))), _labels(columns, worded)
    found = _Scan(numbers, labels, rows, is_downward=True).summaries()
    found.update(_remarks(found, labels, len(rows)))
    if not found and _closes_as_a_total(numbers, worded):
        found = {rows[-1]}
    upward = list(filterfalse(found.__contains__, reversed(rows)))
    return found | _Scan(numbers, labels, upward, is_downward=False).summaries()


def _heads(numbers: Floats) -> list[int]:
    """The rows that each sum the next few, if such groups make up the whole table."""
    heads, digits, head = list[int](), 0.0, 0
    for end in range(3, len(numbers) + 1):
        if end - head > 2 and (found := agreement(numbers[head], numbers[head + 1 : end], None, False, False)) > 0:
            heads, digits, head = [*heads, head], digits + found, end
    return heads if head == len(numbers) and digits >= _POSSIBLY else []


def possible_totals(header: Sequence[str], columns: Sequence[Texts]) -> list[int]:
    """Rows that agree with the rest too little to be left out, and too well to be trusted as data."""
    if not 2 < len(columns[0]) <= SAMPLE:
        return []
    numbers, worded = _numbers_and_words(header, columns)
    if not worded:
        return []
    rows = _heads(numbers) or [len(numbers) - 1 - row for row in _heads(numbers[::-1])]
    labels = [_IN_A_SERIES.sub("#", text) for text in worded[0]]
    others = {label for row, label in enumerate(labels) if row not in rows}
    return sorted(rows) if others.isdisjoint(labels[row] for row in rows) else []


def summary_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> set[int]:
    """A column that is the sum or mean of its neighbours. With no hint in its header, it must close three or more."""
    floats = {
        place: as_floats(header[place], Texts(texts)) for place, texts in enumerate(zip(*rows[:SAMPLE], strict=True))
    }
    numbers = {
        place: np.where(np.abs(values) < _LARGEST, values, 0) for place, values in floats.items() if values is not None
    }
    found: set[int] = set()
    for place, own in numbers.items():
        is_named = _is_hint(header[place].lower())
        if not own.any() or not (is_named or place == max(numbers)):
            continue
        steps = np.array([last_digit(value) for value in own])
        before = [numbers[other] for other in reversed(numbers) if other < place and other not in found]
        after = [numbers[other] for other in numbers if other > place and is_named]
        for terms in filter(None, (before, after)):
            for count, sums in enumerate(np.cumsum(terms, 0)[1:], 2):
                is_sum = np.isclose(own, sums, rtol=1e-12, atol=1e-9)
                if is_named:
                    is_sum |= (np.abs(own - sums) <= steps * 1.001) & (np.abs(own) >= 100 * steps)
                    agrees = max(is_sum.mean(), (np.abs(own - sums / count) <= steps * 0.501).mean()) >= 0.8
                else:
                    digits = (sum_digits(row, is_mean=False) for row in np.transpose(terms[:count]))
                    agrees = count > 2 and is_sum.all() and sum(digits) >= _ALONE
                if agrees:
                    found.add(place)
    return found
