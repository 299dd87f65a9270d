"""Writes the usual questions about a financial statement's cells, for the tables of training rows."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..processing.program_syntax import unparse
from ..processing.records import Problem
from ..processing.values import Number
from .financial_programs import YEAR, Place, places

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_NO_SUBJECT = re.compile(r"(?i)amount|\W*|(?:in )?(?:millions|thousands)")
# A schedule's table lists only years and amounts. Its subject stands in the text above it.
_SCHEDULES = (
    "future minimum lease payments",
    "debt maturities",
    "rental commitments",
    "expected benefit payments",
    "estimated amortization expense",
    "purchase obligations",
)
_OPENING = "[What is|What was|What was|What's]"
_PERCENT = "[percentage|percent|percentage|%]"
_PERIOD = "[from {y} to {z}|from {y} to {z}|between {y} and {z}|between {z} and {y}|in {z} from {y}|from {y}-{z}]"
_BOTH = "[in {y} and {z}|for {y} and {z}|for {z} and {y}|between {y} and {z}|in the years {y} and {z}]"
_SPAN = "[from {y} to {z}|for {y}-{z}|between {y} and {z}|over the period {y} to {z}|from {y} through {z}]"
_MOVE = "[change in|change in|increase in|increase / (decrease) in|change of|net change in]"

# For each way to pick cells: a weight, a question and its program. `a` and `b` are items, `y` and `z` periods.
_QUESTIONS = {
    "two periods": (
        (4, f"{_OPENING} the {_PERCENT} {_MOVE} [the |]{{a}} {_PERIOD}?", "growth({A}, {B})"),
        (1, f"By what [percent|percentage] did {{a}} [increase|grow|change] {_PERIOD}?", "growth({A}, {B})"),
        (1, f"{_OPENING} the [growth rate|rate of growth] [of|in] {{a}} {_PERIOD}?", "growth({A}, {B})"),
        (3, f"{_OPENING} the {_MOVE} [the |]{{a}} {_PERIOD}{{unit}}?", "{B} - {A}"),
        (1, f"[By how|How] much did {{a}} [increase|change|grow] {_PERIOD}{{unit}}?", "{B} - {A}"),
        (0.5, f"{_OPENING} the difference in {{a}} between {{y}} and {{z}}{{unit}}?", "{B} - {A}"),
        (2, f"{_OPENING} the average [of |]{{a}} {_BOTH}{{unit}}?", "mean({ALL})"),
        (1, f"{_OPENING} the [total|sum of|combined] {{a}} {_BOTH}{{unit}}?", "{SUM}"),
        (0.6, f"{_OPENING} the ratio of [the |]{{a}} [in|for] {{z}} [to|compared to] {{y}}?", "{B} / {A}"),
        (0.4, f"{_OPENING} the ratio of [the |]{{a}} [in|for] {{y}} to {{z}}?", "{A} / {B}"),
        (0.3, "[Was|Is] {a} [greater|higher|larger] in {z} than [in |]{y}?", "{B} > {A}"),
    ),
    "three periods": (
        (2, f"{_OPENING} the average [annual |]{{a}} {_SPAN}{{unit}}?", "mean({ALL})"),
        (1.5, f"{_OPENING} the [total|sum of] {{a}} {_SPAN}{{unit}}?", "{SUM}"),
    ),
    "two items": (
        (2, f"{_OPENING} the ratio of [the |]{{a}} to [the |]{{b}}{{when}}?", "{A} / {B}"),
        (1.5, f"{_OPENING} the difference between [the |]{{a}} and {{b}}{{when}}{{unit}}?", "{A} - {B}"),
        (1, f"{_OPENING} the [sum|total] of {{a}} and {{b}}{{when}}{{unit}}?", "{SUM}"),
        (1, "What [is|was|are|were] {a} as a [percentage|percent] of {b}{when}?", "{A} / {B} * 100"),
        (0.4, "[Was|Were|Is] {a} [greater|larger] than {b}{when}?", "{A} > {B}"),
    ),
    "part of a total": (
        (3, "What [percentage|percent] of [the |]{b}{when} [is|was|comes from|is due to|relates to] {a}?", "{SHARE}"),
        (2, f"{_OPENING} the [percentage|percent] of [the |]{{a}} [to|in|out of] the {{b}}{{when}}?", "{SHARE}"),
        (1, "{a} [made up|was|accounted for] what [percent|percentage] of [the |]{b}{when}?", "{SHARE}"),
        (1.5, "What [portion|proportion] of [the |]{b}{when} [is|is related to|comes from] {a}?", "{A} / {B}"),
    ),
    "year of a total": (
        (3, "What [percentage|percent] of [the |]total {a} [is|are] due [in|for|during] {y}?", "{SHARE}"),
        (1, f"{_OPENING} the [percentage|percent] of [the |]{{a}} due in {{y}} to the total?", "{SHARE}"),
        (1.5, "What [portion|proportion] of [the |]total {a} [is|are] due in {y}?", "{A} / {B}"),
    ),
}
_WEIGHTS = {"two periods": 9, "three periods": 2, "two items": 2, "part of a total": 5, "year of a total": 5}


@dataclass(frozen=True)
class Entry:
    """A cell, with its item and period as a question says them. `line` is the label that its item has."""

    place: Place
    item: str
    period: str
    line: str

    @property
    def source(self) -> str:
        return unparse((self.place.node,))


def spoken(label: str) -> str:
    """
    >>> spoken("Less: Deferred revenue (1):")
    'Deferred revenue'
    """
    return " ".join(re.sub(r"\([^()]*\)|\(.*|[:*]\s*$|(?i:^less:?)", "", label).split())


def _is_total(label: str) -> bool:
    return label.lower().startswith("total")


def _entries(problem: Problem, rng: random.Random) -> list[Entry]:
    """The periods are the columns' years, or else the rows'. Without years, a column stands for a period."""
    cells = [cell for cell in places(problem.table, "") if isinstance(cell.value, Number)] if problem.table else []
    by_rows = sum(bool(YEAR.fullmatch(cell.row)) for cell in cells) > len(cells) / 3
    schedule, entries = rng.choice(_SCHEDULES), []
    for cell in cells:
        line, period = (cell.column, cell.row) if by_rows else (cell.row, cell.column)
        years, item = YEAR.findall(period), spoken(line)
        is_bare = bool(_NO_SUBJECT.fullmatch(item))
        if (by_rows or not is_bare) and not YEAR.search(line) and not re.search(r"\(\d\)$", line):
            entries.append(Entry(cell, schedule if is_bare else item, years[0] if years else spoken(period), line))
    # A period that two cells of one item have does not say which is meant.
    keys = [(entry.item, entry.period) for entry in entries]
    return [entry for entry, key in zip(entries, keys, strict=True) if keys.count(key) == 1]


def _picks(first: Entry, entries: Sequence[Entry], rng: random.Random) -> dict[str, list[Entry]]:
    line = [entry for entry in entries if entry.line == first.line]
    later = sorted((e for e in line if e.period.isdecimal() and e.period > first.period), key=lambda e: e.period)
    others = [entry for entry in entries if entry.period == first.period and entry.line != first.line]
    totals = [entry for entry in others if _is_total(entry.item) and entries.index(entry) > entries.index(first)]
    picks = {"two items": [first, rng.choice(others)]} if others else {}
    if totals and not _is_total(first.item):
        picks["part of a total"] = [first, totals[0]]
    if first.period.isdecimal() and later:
        picks["two periods"] = [first, later[0] if rng.random() < 0.75 else rng.choice(later)]
        picks |= {"three periods": [first, *later[:2]]} if later[1:] else {}
    if first.period.isdecimal() and (total := next((entry for entry in line if _is_total(entry.period)), None)):
        picks["year of a total"] = [first, total]
    return picks


def new_question(problem: Problem, rng: random.Random) -> Problem | None:
    """Another question on a row's table, with a program and no answer yet. None if the cell drawn allows none."""
    entries = _entries(problem, rng)
    if not entries or not (picks := _picks(rng.choice(entries), entries, rng)):
        return None
    kind = rng.choices(list(picks), [_WEIGHTS[kind] for kind in picks])[0]
    _, text, program = rng.choices(_QUESTIONS[kind], [weight for weight, _, _ in _QUESTIONS[kind]])[0]
    a, b = picks[kind][0], picks[kind][-1]
    cells = [entry.source for entry in sorted(picks[kind], key=entries.index)]
    case = rng.choice((str, str.lower))
    when = f" {'in' if a.period.isdecimal() else 'for'} {a.period}"
    is_only_period = len({entry.period for entry in entries}) == 1
    scale = re.search(r"(?i)in (?:millions|thousands)", " ".join(problem.table.header if problem.table else ()))
    question = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text).format(
        a=case(a.item),
        b=case(b.item),
        y=a.period,
        z=b.period,
        when="" if is_only_period else when,
        unit=f", {scale[0].lower()}" if scale and rng.random() < 0.5 else "",
    )
    return replace(
        problem,
        question=question[0].upper() + question[1:],
        context=problem.context if rng.random() < 0.4 else None,
        program=program.format(
            A=a.source, B=b.source, ALL=", ".join(cells), SUM=" + ".join(cells), SHARE=f"{a.source} / {b.source} * 100"
        ),
        answer=None,
    )
