"""Proposes programs that calculate from a sheet: counts, aggregates, differences, shares and growth."""

from collections.abc import Callable, Iterator
from itertools import groupby, permutations, product
from typing import NamedTuple

import numpy as np

from .sheet import Sheet
from .sheet_cues import Cues
from .sheet_filters import Filter, Filters
from .sheet_picks import Proposal, extremes
from .sheet_target import Target

_UNNAMED_COLUMN, _MAX_COLUMNS, _MAX_TERMS = 1.8, 4, 24
_SIGNS = {"more": ">", "less": "<", "same": "="}
_AGGREGATES: dict[str, Callable[[np.ndarray], float]] = {"sum": np.sum, "mean": np.mean, "median": np.median}


class Term(NamedTuple):
    """A number that two of may be compared. Only terms of one `family` are."""

    value: float
    proposal: Proposal
    family: str
    own_words: int
    column: int | None = None


class Sums:
    def __init__(self, sheet: Sheet, cues: Cues, filters: Filters, target: Target) -> None:
        self.sheet, self.cues, self.filters, self.target = sheet, cues, filters, target
        self.named = sorted((c for c in sheet.amounts if cues.columns[c]), key=lambda c: cues.column_cost(c, 0))
        self.named = self.named[:_MAX_COLUMNS]
        self.sizes = [amount for amount in cues.amounts if not amount.is_ordinal and amount.value in range(2, 21)]

    def _values(self, where: Filter, column: int) -> np.ndarray:
        numbers = self.sheet.numbers[column][where.rows]
        return numbers[~np.isnan(numbers)]

    def _counts(self, where: Filter) -> Iterator[tuple[float, Proposal]]:
        cues, sheet, size = self.cues, self.sheet, int(where.rows.sum())
        if cues["streak"] and len(where.conditions) == 1:
            longest = max((len(list(run)) for holds, run in groupby(where.rows) if holds), default=0)
            words = cues["streak"] | cues["most"] | cues["count"]
            yield longest, Proposal(f"streak({where.source})", 0.3, words, "streak")
        if not cues["count"]:
            return
        if where.conditions:
            # A question on one named row more likely asks for one of its cells.
            doubt = 0.8 * (size <= 1 and where.kind in ("is", "equals") and bool(self.named)) + (
                where.kind == "or" and size == 2
            )
            yield size, Proposal(f"count({where.source})", 0.4 + doubt, cues["count"], "count")
        for column, words in enumerate(cues.columns):
            is_asked, source = bool(words & cues["count"]), sheet.sources[column]
            filled = where.rows & sheet.filled[column]
            if not where.conditions and (is_asked or column == 0 or (words and not filled.all())):
                cost = 0.4 if is_asked else 0.6
                yield int(filled.sum()), Proposal(f"count({source})", cost, cues["count"] | words, "count")
            if words and (is_asked or cues["distinct"]):
                kinds = len(np.unique(sheet.codes[column][1][filled]))
                cost, used = 0.2 if cues["distinct"] else 1.0, cues["count"] | cues["distinct"] | words
                if kinds < filled.sum() or cues["distinct"]:
                    yield kinds, Proposal(f"count(unique({where.of(source)}))", cost, used, "distinct")

    def _aggregates(self, where: Filter) -> Iterator[tuple[float, Proposal]]:
        cues = self.cues
        for column in self.sheet.amounts:
            values, source = self._values(where, column), where.of(self.sheet.sources[column])
            if len(values) < 2:
                continue
            cost, words = cues.column_cost(column, _UNNAMED_COLUMN), cues.columns[column]
            parts = [(values, source, 0)]
            for n, end in product(self.sizes, extremes(cues, self.sheet, column)):
                ordered, name = (np.sort(values)[::-1], "top") if end.is_largest else (np.sort(values), "bottom")
                if end.cost < 0.5:
                    parts.append((ordered[: int(n.value)], f"{name}({source}, {n.source})", n.words | end.words))
            for n in self.sizes:
                parts += [(values[: int(n.value)], f"head({source}, {n.source})", n.words | cues["first"])] * bool(
                    cues["first"]
                )
                parts += [(values[-int(n.value) :], f"tail({source}, {n.source})", n.words | cues["last"])] * bool(
                    cues["last"]
                )
            for (part, listed, used), (name, aggregate) in product(parts, _AGGREGATES.items()):
                if cues[name] or name == "sum":
                    doubt = 0.2 if cues[name] else 0.6
                    yield aggregate(part), Proposal(f"{name}({listed})", cost + doubt, words | used | cues[name], name)

    def _ranges(self, where: Filter) -> Iterator[tuple[float, Proposal]]:
        cues, sheet = self.cues, self.sheet
        for column in (*sheet.amounts, *sheet.years) if (asked := cues["difference"] | cues["span"]) else ():
            values, is_years = self._values(where, column), column in sheet.years
            if len(values) > 1 and (is_years or cues["difference"]):
                ends = cues["most"] | cues["least"] | cues["best"] | is_years * (cues["first"] | cues["last"])
                # Two named rows are subtracted, as the question has them.
                cost = cues.column_cost(column, 1.0 if is_years else _UNNAMED_COLUMN) + (0.4 if ends else 1.0)
                source = f"range({where.of(sheet.sources[column])})"
                yield np.ptp(values), Proposal(source, cost, cues.columns[column] | ends | asked, "range")

    def _of_two_columns(self, where: Filter) -> Iterator[tuple[float, Proposal]]:
        """A product's total, such as price times quantity, needs no more than one of its columns named."""
        cues, sheet = self.cues, self.sheet
        for a, b in (
            permutations(self.named or sheet.amounts[:_MAX_COLUMNS], 2)
            if len(self.named) != 1
            else ((self.named[0], other) for other in sheet.amounts[:_MAX_COLUMNS] if other != self.named[0])
        ):
            x, y = sheet.numbers[a][where.rows], sheet.numbers[b][where.rows]
            cost, words = cues.column_cost(a, 0.8) + cues.column_cost(b, 0.8), cues.columns[a] | cues.columns[b]
            if cues["weighted"] and np.nansum(y):
                source = f"weighted({where.of(sheet.sources[a])}, {sheet.sources[b]})"
                used = words | cues["weighted"] | cues["mean"]
                yield np.nansum(x * y) / np.nansum(y), Proposal(source, cost, used, "weighted")
            if (a < b or len(self.named) == 1) and not self.target.is_small_number:
                products = where.of(" * ".join(sheet.sources[column] for column in sorted((a, b))))
                yield np.nansum(x * y), Proposal(f"sum({products})", cost + 0.8, words | cues["sum"], "products")

    def _shares(self, where: Filter) -> Iterator[tuple[float, Proposal]]:
        cues, sheet = self.cues, self.sheet
        if not where.conditions or not (words := cues["percent"] | cues["ratio"]):
            return
        whole = sheet.sources[where.column or 0]
        shares = [(where.rows.sum() / sheet.size, f"count({where.source}) / count({whole})", 0)]
        for column in self.named:
            values, source = self._values(where, column), sheet.sources[column]
            part = self.filters.value(where, column) if len(values) == 1 else f"sum({where.of(source)})"
            if total := np.nansum(sheet.numbers[column]):
                shares.append((values.sum() / total, f"{part} / sum({source})", cues.columns[column] | cues["sum"]))
        for value, source, used in shares:
            yield value * 100, Proposal(f"{source} * 100", 0.3, words | used, "percent")
            yield value, Proposal(source, 0.5, words | used, "share")

    def _terms(self) -> Iterator[Term]:
        cues, sheet, value = self.cues, self.sheet, self.filters.value
        pairs = [one for one in self.filters.all if one.kind.count("&") == 1 and "or" not in one.kind]
        for one in (*self.filters.named, *pairs[:6], self.filters.everything):
            if one.conditions and one.rows.sum() > 0:
                counted = Proposal(f"count({one.source})", one.cost + 0.4, one.words, "counts")
                yield Term(one.rows.sum(), counted, "count", one.own_words)
            for column in sheet.ordered:
                values, source = self._values(one, column), one.of(sheet.sources[column])
                is_time = column in sheet.years or column in sheet.dated
                cost = one.cost + cues.column_cost(column, 1.0 if is_time else _UNNAMED_COLUMN) / 2
                words = one.words | cues.columns[column]
                if len(values) == 1:
                    yield Term(
                        values[0], Proposal(value(one, column), cost, words, "cells"), "cell", one.own_words, column
                    )
                elif len(values) and column in self.named:
                    name = "mean" if cues["mean"] else "sum"
                    total = Proposal(f"{name}({source})", cost + 0.1, words | cues[name], f"{name}s")
                    yield Term(_AGGREGATES[name](values), total, name, one.own_words, column)
                for name, place in (("first", 0), ("last", -1)) if len(values) > 1 else ():
                    if cues[name]:
                        end = Proposal(f"{name}({source})", cost + 0.2, words | cues[name], "ends")
                        yield Term(values[place], end, "cell", 0, column)

    def _pairs(self) -> Iterator[tuple[Term, Term]]:
        cues = self.cues
        terms = sorted(self._terms(), key=lambda term: term.proposal.cost + cues.unused_cost(term.proposal.words))
        for a, b in permutations(terms[:_MAX_TERMS], 2):
            shares_words = a.own_words & b.own_words and a.own_words != b.own_words
            if a.family == b.family and a.proposal.source != b.proposal.source and not shares_words:
                yield a, b

    def comparisons(self) -> Iterator[Proposal]:
        """For `yes` or `no`. The question's words fix the sign, since either answer is reached half the time."""
        signs = [(self.cues[name], sign) for name, sign in _SIGNS.items() if self.cues[name] and self.cues["whether"]]
        for (a, b), (words, sign) in product(self._pairs() if signs else (), signs):
            x, y = a.proposal, b.proposal
            if 0 < a.own_words < b.own_words and a.column == b.column:
                words |= x.words | y.words | self.cues["count"]
                yield Proposal(f"{x.source} {sign} {y.source}", x.cost + y.cost + 0.5, words, f"compare {x.shape}")

    def _of_two_terms(self) -> Iterator[tuple[float, Proposal]]:
        cues = self.cues
        gap = cues["difference"] | cues["span"] | cues["more"] | cues["less"] | cues["better"] | cues["growth"]
        gap = gap or (cues["count"] and cues["after"] | cues["before"] | cues.finding("between"))
        if not (gap or cues["ratio"] or cues["percent"] or cues["sum"] or cues.finding("and")):
            return
        for a, b in self._pairs():
            x, y = a.proposal, b.proposal
            is_crossed = a.column != b.column and a.own_words != b.own_words
            cost, words = x.cost + y.cost + 0.3 + is_crossed, x.words | y.words | cues["count"]
            in_order = (a.own_words, x.words) < (b.own_words, y.words)
            if gap:
                yield a.value - b.value, Proposal(f"{x.source} - {y.source}", cost, words | gap, f"minus {x.shape}")
            if cues["growth"] and cues["percent"] and a.value:
                growth = Proposal(f"growth({x.source}, {y.source})", cost, words | gap | cues["percent"], "growth")
                yield (b.value - a.value) / a.value * 100, growth
            if cues["ratio"] and b.value:
                yield a.value / b.value, Proposal(f"{x.source} / {y.source}", cost, words | cues["ratio"], "ratio")
            if cues["percent"] and b.value:
                share = Proposal(f"{x.source} / {y.source} * 100", cost + 0.3, words | cues["percent"], "percent of")
                yield a.value / b.value * 100, share
            if in_order and a.family != "count" and (a.own_words == b.own_words or x.source.startswith("cell(")):
                both = Proposal(f"{x.source} + {y.source}", cost - 0.2, words | cues["sum"], f"plus {x.shape}")
                yield a.value + b.value, both

    def under(self, where: Filter) -> Iterator[Proposal]:
        """The filter's own cost and words are still to be added."""
        found = [*self._counts(where), *self._aggregates(where), *self._of_two_columns(where), *self._shares(where)]
        found += self._ranges(where)
        found += () if where.conditions else self._of_two_terms()
        yield from (proposal for value, proposal in found if self.target.is_number(value))
