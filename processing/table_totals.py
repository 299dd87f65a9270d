"""Finds the rows and columns that only sum up others: totals, subtotals and averages.

A label is a hint and arithmetic is the test. A row with no such hint needs an agreement too exact to be chance, which
is measured in digits: 1 + 2 = 3 has less than one, and 1,240 + 985 + 1,511 = 3,736 has four.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .table_cells import MISSING, read_cell
from .table_columns import read_column
from .values import Duration

Floats = NDArray[np.float64]

_TOTAL = (
    r"\b(?:(?:sub)?tota(?:l[se]?|al|ux)|sum(?:me|m?a)?|(?:ins)?gesamt\w*|zwischensumme|итого)\b|[合总總小][计計]|^[σ∑]"
)
_MEAN = re.compile(r"\b(?:average|avg|mean|overall|durchschnitt|mittelwert|moyenne|promedio)\b")
SUMMARY_WORD = re.compile(rf"{_TOTAL}|{_MEAN.pattern}")
_LOOSE_WORD = re.compile(r"all(?: \w+)?:?|(?:altogether|combined|everything|together|ytd|(?:full|whole) year):?")
_SURELY_TOTAL = re.compile(r"(?:sub[- ]?|grand )totals?:?")
_CLOSING_TOTAL = re.compile(r"(?:totals?|sum):?")
_STATISTIC = re.compile(r"(?:average|avg|mean|median|min|minimum|max|maximum|count|std|stdev|range)[.:]?")
_SIGNS = str.maketrans("", "", "$€£¥₹,%")
_SAMPLE = 50
_LARGEST = 1e30
_LONGEST_UNMARKED_GROUP = 200
_NESTED_GROUPS = 12
_CLOSING_ROWS = 8
_LONGEST_LABEL = 5  # words
_MOST_FALSE_HINTS = 50
# In digits: for one of a pattern of totals that covers the table, for the whole pattern, and for a row by itself.
_IN_A_PATTERN, _PATTERN, _ALONE = 1.2, 3.0, 5.0


def _floats(texts: Sequence[str]) -> Floats | None:
    """NaN where a cell is no number, and None if most of the column is something else."""
    sample = [read_cell(text) for text in islice((text for text in texts if text not in MISSING), _SAMPLE)]
    if 2 * sum(cell.kind in ("number", "percentage", "duration", "time") for cell in sample) < max(len(sample), 1):
        return None
    if all(re.fullmatch(r"(?:19|20)\d\d", text) for text in texts[:_SAMPLE] if text[:1].isdigit()) and len(sample) > 2:
        return None  # years
    try:
        return np.array([float(text or "nan") for text in "\n".join(texts).translate(_SIGNS).split("\n")])
    except ValueError:
        values = read_column("", texts, range(len(texts))).values
        amounts = (value.minutes if isinstance(value, Duration) else value for value in values)
        return np.array([float(amount) if isinstance(amount, Fraction) else math.nan for amount in amounts])


def _step(number: float) -> float:
    """The size of the number's last digit."""
    return 10.0 ** -len(f"{number:.8f}".rstrip("0").partition(".")[2])


def _digits(values: Floats, is_mean: bool) -> float:
    """How unlikely it is that a number meets these values' sum or mean by chance."""
    whole = [round(value * 1000) for value in values if value]
    if len(set(whole)) < 2 or (not is_mean and len(whole) > 2 and whole[-1] == sum(whole[:-1])):
        return 0.0  # constant, or a sequence in which every term is the sum of those before
    reach = max(whole) - min(whole) if is_mean else sum(map(abs, whole))
    return math.log10(reach / math.gcd(*whole)) + (-1 if is_mean else min(len(whole) - 2, 4) / 2)


def _agreement(own: Floats, group: Floats, label: str | None, is_last: bool, may_be_mean: bool) -> float:
    """The digits in which a row agrees with a group of rows, or infinity if it agrees as its label says."""
    counts, sums = np.isfinite(group).sum(0), np.nansum(group, 0)
    checked = np.flatnonzero(np.isfinite(own) & (counts > 0) & ((own != 0) | (sums != 0)))
    is_total, is_mean = bool(re.search(_TOTAL, label or "")), bool(_MEAN.search(label or ""))
    summed, averaged = [], []
    for place in checked:
        value, total, count = float(own[place]), float(sums[place]), int(counts[place])
        # Each term of a printed total may have been rounded, and a closing total may count rows that are not shown.
        slack = _step(value) * min(count / 2, 2) if is_total and abs(value) >= 100 * _step(value) else 0
        if math.isclose(value, total, rel_tol=1e-11, abs_tol=slack + 1e-9) or (
            is_total and is_last and count > 2 and value >= 0.95 * total > 0
        ):
            summed.append(place)
        elif count > 1 and abs(value - total / count) <= _step(value) * 0.501:
            averaged.append(place)
    if not summed and not (may_be_mean and (is_mean or label is None or (not label and is_last))):
        return 0.0
    agreed = len(summed) + len(averaged)
    if not agreed or (
        3 * agreed < len(checked) if is_total or is_mean else 2 * agreed <= len(checked) - (label is not None)
    ):
        return 0.0
    if is_total or is_mean or (label is not None and summed):
        return math.inf
    return sum(_digits(np.nan_to_num(group[:, place]), place in averaged) for place in summed + averaged)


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
            is_statistic = follows_total and _STATISTIC.fullmatch(label)
            if _SURELY_TOTAL.fullmatch(label) or (closes and (is_statistic or _CLOSING_TOTAL.fullmatch(label))):
                return math.inf
        # By itself among the data, `Average` is a rating.
        may_be_mean = closes or (label is not None and (follows_total or repeats))
        label = None if label and _STATISTIC.fullmatch(label) and not _MEAN.search(label) else label
        is_nested = label is not None or follows_total or closes
        smallest = 1 if re.search(_TOTAL, label or "") else 2 if label is not None or least < _ALONE else 3
        for start in dict.fromkeys([*starts[: -_NESTED_GROUPS - 1 : -1], 0] if is_nested else starts[-1:]):
            if len(data) - start >= smallest:
                group = self.numbers[data[start:]]
                digits = _agreement(self.numbers[row], group, label, closes and self.is_downward, may_be_mean)
                if digits >= least:
                    return min(digits, _PATTERN - 0.1) if len(group) == 2 and digits < math.inf else digits
        return 0.0

    def _run(self, least: float) -> dict[int, float]:
        found: dict[int, float] = {}
        data: list[int] = []
        uses, misses = Counter(self.labels.values()), Counter[str]()
        starts, candidates, false_hints = [0], self._running_totals(0), 0
        for position, row in enumerate(self.rows):
            label, digits = self.labels.get(row), 0.0
            is_hinted = label is not None and misses[label] < 3 and false_hints < _MOST_FALSE_HINTS
            if data and (is_hinted or row in candidates or starts[-1] == len(data) or len(self.rows) - position < 4):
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

    def summaries(self) -> set[int]:
        found = self._run(_IN_A_PATTERN)
        unmarked = [digits for digits in found.values() if digits < math.inf]
        if unmarked and not (self.rows[-1] in found and sum(unmarked) >= _PATTERN):
            found = self._run(_ALONE)
        return set(found)


def _is_hint(label: str) -> bool:
    if SUMMARY_WORD.search(label):
        return len(label.split()) <= _LONGEST_LABEL
    return bool(_STATISTIC.fullmatch(label) or _LOOSE_WORD.fullmatch(label))


def _labels(columns: Sequence[Sequence[str]], worded: Sequence[Sequence[str]]) -> dict[int, str]:
    """The rows whose label hints at a summary, or is missing where most rows have one."""
    labels: dict[int, str] = {}
    for texts in worded[:1]:
        if 0 < 2 * texts.count("") <= len(texts):
            labels |= {row: "" for row, text in enumerate(texts) if not text}
    if not worded and not columns[0][-1]:
        labels[len(columns[0]) - 1] = ""
    for texts in reversed([columns[0], *(texts for texts in worded[:3] if texts is not columns[0])]):
        worth_a_look = (text for text in set(texts) if not text[-1:].isdigit() or " " in text)
        if hints := {text: text.lower() for text in worth_a_look if _is_hint(text.lower())}:
            labels |= {row: hints[text] for row, text in enumerate(texts) if text in hints}
    return labels


def summary_rows(columns: Sequence[Sequence[str]]) -> set[int]:
    """Totals may stand under the rows that they sum, or over them."""
    floats = [_floats(texts) for texts in columns]
    rows, numeric = list(range(len(columns[0]))), [values for values in floats if values is not None]
    labels = _labels(columns, [texts for texts, values in zip(columns, floats, strict=True) if values is None])
    numbers = np.column_stack(numeric) if numeric else np.empty((len(rows), 0))
    numbers[~(np.abs(numbers) < _LARGEST)] = math.nan
    found = _Scan(numbers, labels, rows, is_downward=True).summaries()
    upward = [row for row in reversed(rows) if row not in found]
    return found | _Scan(numbers, labels, upward, is_downward=False).summaries()


def summary_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> set[int]:
    """A column that is the sum or mean of its neighbours. With no hint in its header, it must close three or more."""
    floats = {place: _floats(texts) for place, texts in enumerate(zip(*rows[:_SAMPLE], strict=True))}
    numbers = {
        place: np.where(np.abs(values) < _LARGEST, values, 0) for place, values in floats.items() if values is not None
    }
    found: set[int] = set()
    for place, own in numbers.items():
        is_named = _is_hint(header[place].lower())
        if not own.any() or not (is_named or place == max(numbers)):
            continue
        steps = np.array([_step(value) for value in own])
        before = [numbers[other] for other in reversed(numbers) if other < place and other not in found]
        after = [numbers[other] for other in numbers if other > place and is_named]
        for terms in filter(None, (before, after)):
            for count, sums in enumerate(np.cumsum(terms, 0)[1:], 2):
                is_sum = np.isclose(own, sums, rtol=1e-12, atol=1e-9)
                if is_named:
                    is_sum |= (np.abs(own - sums) <= steps * 1.001) & (np.abs(own) >= 100 * steps)
                    agrees = max(is_sum.mean(), (np.abs(own - sums / count) <= steps * 0.501).mean()) >= 0.8
                else:
                    digits = (_digits(row, is_mean=False) for row in np.transpose(terms[:count]))
                    agrees = count > 2 and is_sum.all() and sum(digits) >= _ALONE
                if agrees:
                    found.add(place)
    return found
