"""Whether a row's numbers sum up those of other rows.

Agreement is measured in digits: 1 + 2 = 3 has less than one, and 1,240 + 985 + 1,511 = 3,736 has four.
"""

import math
import re
from fractions import Fraction
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .table_cells import MISSING, read_cell
from .table_columns import read_column
from .table_shapes import Texts
from .values import Duration

Floats = NDArray[np.float64]

TOTAL_WORD = (
    r"\b(?:(?:sub)?tota(?:l[se]?|al|ux)|sum(?:me|m?a)?|(?:ins)?gesamt\w*|zwischensumme|итого|всего)\b|"
    r"\b(?:tot|ttl|razem|yhteensä|celkem|összesen|toplam|ukupno|soma|i alt)\b|합계|[合总總小][计計]|^[σ∑]"
)
MEAN_WORD = re.compile(r"\b(?:average|avg|mean|overall|durchschnitt|mittelwert|moyenne|promedio)\b")
SUMMARY_WORD = re.compile(rf"{TOTAL_WORD}|{MEAN_WORD.pattern}")
SAMPLE = 50
_YEARS = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?")
_SIGNS = str.maketrans("", "", "$€£¥₹,%")


def as_floats(name: str, texts: Texts) -> Floats | None:
    """NaN where a cell is no number, and None if most of the column is something else."""
    sample = [read_cell(text) for text in islice((text for text in texts if text not in MISSING), SAMPLE)]
    if 2 * sum(cell.kind in ("number", "percentage", "duration", "time") for cell in sample) < max(len(sample), 1):
        return None
    with_digits = [text for text in texts[:SAMPLE] if re.search(r"\d", text)]
    if len(with_digits) > 2 and all(map(_YEARS.fullmatch, with_digits)):
        return None
    if texts.scaled:
        numbers = texts.scaled[0] / texts.scaled[1]
    else:
        try:
            numbers = np.array(list(map(float, "\n".join(texts.distinct).translate(_SIGNS).split("\n"))))
        except ValueError:
            values = read_column(name, texts, range(len(texts))).typed or ()
            amounts = (value.minutes if isinstance(value, Duration) else value for value in values)
            numbers = np.array([float(amount) if isinstance(amount, Fraction) else math.nan for amount in amounts])
    return np.append(numbers, math.nan)[texts.codes]


def last_digit(number: float) -> float:
    """The size of the number's last digit."""
    return 10.0 ** -len(f"{number:.8f}".rstrip("0").partition(".")[2])


def sum_digits(values: Floats, is_mean: bool) -> float:
    """How unlikely it is that a number meets these values' sum or mean by chance."""
    whole = [round(value * 1000) for value in values if value]
    if len(set(whole)) < 2 or (not is_mean and len(whole) > 2 and whole[-1] == sum(whole[:-1])):
        return 0.0  # constant, or a sequence in which every term is the sum of those before
    reach = max(whole) - min(whole) if is_mean else sum(map(abs, whole))
    return math.log10(reach / math.gcd(*whole)) + (-1 if is_mean else min(len(whole) - 2, 4) / 2)


def agreement(own: Floats, group: Floats, label: str | None, is_last: bool, may_be_mean: bool) -> float:
    """The digits in which a row agrees with a group of rows, or infinity if it agrees as its label says."""
    counts, sums = np.isfinite(group).sum(0), np.nansum(group, 0)
    checked = np.flatnonzero(np.isfinite(own) & (counts > 0) & ((own != 0) | (sums != 0)))
    is_total, is_mean = bool(re.search(TOTAL_WORD, label or "")), bool(MEAN_WORD.search(label or ""))
    is_mean |= is_last and bool(re.match(r"all\b", label or ""))  # a pivot table's margin
    summed, averaged = [], []
    for place in checked:
        value, total, count = float(own[place]), float(sums[place]), int(counts[place])
        # Each term of a printed total may have been rounded, and a closing total may count rows that are not shown.
        slack = last_digit(value) * min(count / 2, 2) if is_total and abs(value) >= 100 * last_digit(value) else 0
        if math.isclose(value, total, rel_tol=1e-11, abs_tol=slack + 1e-9) or (
            is_total and is_last and count > 1 and value >= 0.95 * total > 0
        ):
            summed.append(place)
        elif count > 1 and abs(value - total / count) <= last_digit(value) * 0.501:
            averaged.append(place)
    if not summed and not (may_be_mean and (is_mean or label is None or (not label and is_last))):
        return 0.0
    agreed = len(summed) + len(averaged)
    if not agreed or (
        3 * agreed < len(checked) if is_total or is_mean else 2 * agreed <= len(checked) - (label is not None)
    ):
        return 0.0
    if is_total or is_mean or (label is not None and (summed or len(group) > 2)):
        return math.inf
    # A mean may have more decimals than what it is the mean of.
    finer = (min(map(last_digit, np.nan_to_num(group[:SAMPLE, n]))) / last_digit(own[n]) for n in averaged)
    return sum(math.log10(max(ratio, 1)) for ratio in finer) + sum(
        sum_digits(np.nan_to_num(group[:, place]), place in averaged) for place in summed + averaged
    )


def is_statistic(own: Floats, group: Floats) -> bool:
    """Whether each number is its column's median, least, greatest, range, count or standard deviation."""
    checked = np.flatnonzero(np.isfinite(own) & (np.isfinite(group).sum(0) > 1))
    for place in checked:
        values = group[np.isfinite(group[:, place]), place]
        known = (
            np.median(values),
            min(values),
            max(values),
            np.ptp(values),
            len(values),
            values.std(),
            values.std(ddof=1),
        )
        if min(abs(own[place] - one) for one in known) > last_digit(own[place]) * 0.501:
            return False
    return len(checked) > 0
