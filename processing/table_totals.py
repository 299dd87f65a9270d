"""Finds the rows and columns that only sum up others: totals, subtotals and averages.

A label is a hint and arithmetic is the test. A row with no such hint needs an agreement too exact to be chance, which
is measured in digits: 1 + 2 = 3 has less than one, and 1,240 + 985 + 1,511 = 3,736 has four.
"""

import math
import re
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

SUMMARY_WORD = re.compile(
    r"\b(?:(?:sub-?)?tota(?:l[se]?|al|ux)|sum(?:me|m?a)?|average|avg|mean|overall|all|altogether|combined|everything"
    r"|ytd|(?:ins)?gesamt\w*|zwischensumme|durchschnitt|mittelwert|moyenne|promedio)\b|[合总總小][计計]|итого|[σ∑]"
)
_SURELY_TOTAL = re.compile(r"(?:sub[- ]?|grand )totals?:?")
_CLOSING_TOTAL = re.compile(r"(?:totals?|sum):?")
_STATISTIC = re.compile(r"(?:average|avg|mean|median|min|minimum|max|maximum|count|std|stdev|range)[.:]?")
_SIGNS = str.maketrans("", "", "$€£¥₹,%")
_SAMPLE = 50
_LONGEST_UNMARKED_GROUP = 200
_NESTED_GROUPS = 12
# In digits: for one of a pattern of totals that covers the table, for the whole pattern, and for a row by itself.
_IN_A_PATTERN, _PATTERN, _ALONE = 1.2, 3.0, 5.0


def _floats(texts: Sequence[str]) -> Floats | None:
    """NaN where a cell is no number, and None if most of the column is something else."""
    sample = [read_cell(text) for text in islice((text for text in texts if text not in MISSING), _SAMPLE)]
    if 2 * sum(cell.kind in ("number", "percentage", "duration", "time") for cell in sample) < max(len(sample), 1):
        return None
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


@dataclass
class _Scan:
    """Goes down the rows, and tests each against the data above it."""

    numbers: Floats
    labels: dict[int, str]
    is_downward: bool

    def _agreement(self, row: int, group: list[int], is_marked: bool, may_be_mean: bool) -> float:
        """The digits of agreement between a row and a group, or infinity if it agrees and its label says so."""
        own, above = self.numbers[row], self.numbers[group]
        counts, sums = np.isfinite(above).sum(0), np.nansum(above, 0)
        checked = np.flatnonzero(np.isfinite(own) & (counts > 0) & ((own != 0) | (sums != 0)))
        agreed = []
        for place in checked:
            value, total, count = float(own[place]), float(sums[place]), int(counts[place])
            # Each term of a printed total may have been rounded.
            slack = _step(value) * min(count / 2, 2) if is_marked and abs(value) >= 100 * _step(value) else 0
            if math.isclose(value, total, rel_tol=1e-12, abs_tol=slack + 1e-9):
                agreed.append((place, False))
            elif may_be_mean and count > 1 and abs(value - total / count) <= _step(value) * 0.501:
                agreed.append((place, True))
        if is_marked:
            return math.inf if agreed and 3 * len(agreed) >= len(checked) else 0.0
        if 2 * len(agreed) <= len(checked):
            return 0.0
        return sum(_digits(np.nan_to_num(above[:, place]), is_mean) for place, is_mean in agreed)

    def run(self, rows: Sequence[int], least: float) -> dict[int, float]:
        found: dict[int, float] = {}
        data: list[int] = []
        starts, tests = [0], 0
        for position, row in enumerate(rows):
            label, is_closing = self.labels.get(row), position >= len(rows) - 3
            digits, block = 0.0, len(data) - starts[-1]
            tests += 1
            if data and (is_closing or tests <= _LONGEST_UNMARKED_GROUP or (label is not None and tests < 2000)):
                digits = self._test(row, data, starts, least, position == len(rows) - 1)
            if label and data and self.is_downward:
                ends = all(later in self.labels for later in rows[position:]) if is_closing else False
                follows = not block and position >= len(rows) - 8 and _STATISTIC.fullmatch(label)
                if _SURELY_TOTAL.fullmatch(label) or (ends and _CLOSING_TOTAL.fullmatch(label)) or follows:
                    digits = math.inf
            if digits >= least:
                found[row], tests = digits, 0
                starts += [len(data)] * bool(block)
            else:
                data.append(row)
                tests -= label is None and tests > _LONGEST_UNMARKED_GROUP
        return found

    def _test(self, row: int, data: list[int], starts: list[int], least: float, is_last: bool) -> float:
        label, follows_total = self.labels.get(row), starts[-1] == len(data)
        is_marked = label == "" or bool(SUMMARY_WORD.search(label or ""))
        tried = [*starts[: -_NESTED_GROUPS - 1 : -1], 0] if is_marked or follows_total or is_last else starts[-1:]
        smallest = 1 if label and is_marked else 2 if is_marked or least < _ALONE else 3
        may_be_mean = (self.is_downward and is_last) or bool(label) or (follows_total and is_marked)
        for start in dict.fromkeys(tried):
            if len(data) - start >= smallest:
                digits = self._agreement(row, data[start:], is_marked, may_be_mean)
                if digits >= least:
                    return min(digits, _PATTERN - 0.1) if len(data) - start == 2 and not is_marked else digits
        return 0.0

    def summaries(self, rows: Sequence[int]) -> set[int]:
        found = self.run(rows, _IN_A_PATTERN)
        unmarked = [digits for digits in found.values() if digits < math.inf]
        if unmarked and not (rows[-1] in found and sum(unmarked) >= _PATTERN):
            found = self.run(rows, _ALONE)
        return set(found)


def _labels(columns: Sequence[Sequence[str]], are_numbers: Sequence[bool]) -> dict[int, str]:
    """The rows whose label hints at a summary, or is missing where nearly all rows have one."""
    labels: dict[int, str] = {}
    worded = next((texts for texts, is_number in zip(columns, are_numbers, strict=True) if not is_number), columns[0])
    for texts in (columns[0], worded):
        if 0 < 2 * texts.count("") <= len(texts) and (texts is worded or not are_numbers[0] or not texts[-1]):
            labels |= {row: "" for row, text in enumerate(texts) if not text}
    for texts in reversed(columns[:3] if worded in columns[:3] else [*columns[:3], worded]):
        lowered = {text: text.lower() for text in set(texts) if not text[-1:].isdigit() or " " in text}
        hints = {text: low for text, low in lowered.items() if SUMMARY_WORD.search(low) or _STATISTIC.fullmatch(low)}
        labels |= {row: hints[text] for row, text in enumerate(texts) if text in hints} if hints else {}
    return labels


def summary_rows(columns: Sequence[Sequence[str]]) -> set[int]:
    """Totals may stand under the rows that they sum, or over them."""
    floats = [_floats(texts) for texts in columns]
    count, numeric = len(columns[0]), [values for values in floats if values is not None]
    labels = _labels(columns, [values is not None for values in floats])
    numbers = np.column_stack(numeric) if numeric else np.empty((count, 0))
    numbers[~(np.abs(numbers) < 1e30)] = math.nan
    found = _Scan(numbers, labels, is_downward=True).summaries(range(count))
    return found | _Scan(numbers, labels, is_downward=False).summaries(
        [r for r in reversed(range(count)) if r not in found]
    )


def summary_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> set[int]:
    """A column that is the sum or mean of its neighbours. With no hint in its header, it must close three or more."""
    floats = {place: _floats(texts) for place, texts in enumerate(zip(*rows[:_SAMPLE], strict=True))}
    numbers = {place: np.nan_to_num(values) for place, values in floats.items() if values is not None}
    found: set[int] = set()
    for place, own in numbers.items():
        is_named = bool(SUMMARY_WORD.search(header[place].lower()))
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
