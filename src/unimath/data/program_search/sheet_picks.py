"""Proposes programs whose answer stands in the sheet: look-ups, the best row, places, neighbours and groups."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from ...processing.program_cells import Mask
from .sheet import Sheet, quoted
from .sheet_cues import Cues
from .sheet_filters import Filter, Filters
from .sheet_target import Target

_UNNAMED_KEY = 2.0
_DATE_PARTS = ("month", "weekday", "quarter", "year")


class Proposal(NamedTuple):
    """`words` are those of the question that it accounts for."""

    source: str
    cost: float
    words: int
    shape: str


class Extreme(NamedTuple):
    is_largest: bool
    cost: float
    words: int


def extremes(cues: Cues, sheet: Sheet, key: int | None, comparing: bool = False) -> Iterator[Extreme]:
    """The ends of a column that the question may ask for. The highest rank is the smallest number."""
    is_time = key in sheet.dated or key in sheet.years
    for name, is_largest in (("most", True), ("least", False), *[("more", True), ("less", False)] * comparing):
        if cues[name]:
            yield Extreme(is_largest, 1.0 * is_time, cues[name])
            if key in sheet.ranks:
                yield Extreme(not is_largest, 0.1, cues[name])
    if words := cues["best"] | cues["better"] * comparing:
        yield from (Extreme(True, 0.3, words), Extreme(False, 0.3 if is_time or key in sheet.ranks else 0.6, words))
    for name, is_largest, cost in (
        ("latest", True, 0),
        ("earliest", False, 0),
        ("last", True, 0.6),
        ("first", False, 0.6),
    ):
        if cues[name] and (is_time or cost):
            yield Extreme(is_largest, cost + 0.4 * (not is_time), cues[name])
            if not is_time and key not in sheet.ranks:
                yield Extreme(not is_largest, 1.0, cues[name])


class Picks:
    def __init__(self, sheet: Sheet, cues: Cues, filters: Filters, target: Target) -> None:
        self.sheet, self.cues, self.filters, self.target = sheet, cues, filters, target
        self.ordinals = [amount for amount in cues.amounts if amount.is_ordinal and 1 < amount.value <= sheet.size]
        self.counts = [amount for amount in cues.amounts if not amount.is_ordinal and amount.value in range(2, 21)]

    def _key_cost(self, key: int, words: int) -> float:
        """A date or a rank orders the rows without being named."""
        by_time = words & (self.cues["first"] | self.cues["last"] | self.cues["latest"] | self.cues["earliest"])
        is_natural = key in self.sheet.ranks or (by_time and (key in self.sheet.dated or key in self.sheet.years))
        return self.cues.column_cost(key, 0.6 if is_natural else _UNNAMED_KEY)

    def _gives(self, column: int, rows: Mask) -> bool:
        return self.target.is_in(column, rows)

    def _look_ups(self, where: Filter, column: int) -> Iterator[Proposal]:
        if (where.kind, where.column) != ("or", column) and self._gives(column, where.rows):
            source = self.filters.value(where, column)
            repeats = len(self.target.items) > 1 and where.rows.sum() > len(self.target.items)
            yield Proposal(f"unique({source})" if repeats else source, 0, self.cues["distinct"] * repeats, "look up")

    def _by_place(self, where: Filter, column: int) -> Iterator[Proposal]:
        cues, values = self.cues, where.of(self.sheet.sources[column])
        places = np.flatnonzero(where.rows & self.sheet.filled[column])
        if len(places) < 2:
            return
        options = [
            (f"first({values})", places[:1], 0.1, cues["first"]),
            (f"last({values})", places[-1:], 0.1, cues["last"]),
        ]
        options += [(f"first({values})", places[:1], 1.2, cues["earliest"] | cues["latest"] | cues["best"])]
        options += [(f"first({values})", places[:1], 0.8, cues["any"] * bool(where.conditions))]
        options += [(f"last({values})", places[-1:], 1.2, cues["earliest"] | cues["latest"])]
        options += [(f"nth({values}, {n.source})", places[int(n.value) - 1 :][:1], 0.4, n.words) for n in self.ordinals]
        for n in self.counts:
            options += [
                (f"head({values}, {n.source})", places[: int(n.value)], 0.3, cues["first"] and cues["first"] | n.words)
            ]
            options += [
                (f"tail({values}, {n.source})", places[-int(n.value) :], 0.3, cues["last"] and cues["last"] | n.words)
            ]
        for source, chosen, cost, words in options:
            if words and self._gives(column, self.sheet.mask(chosen)):
                yield Proposal(source, cost, words, source.partition("(")[0])

    def _best_source(self, where: Filter, column: int, key: int, is_largest: bool) -> str:
        keys, pick = where.of(self.sheet.sources[key]), "greatest" if is_largest else "least"
        if key == column:
            return f"{'max' if is_largest else 'min'}({keys})"
        if column == 0 and not where.conditions and self.sheet.is_keyed:
            return f"{pick}({keys})"
        if column == 0 and where.kind == "or":
            cells = [self.filters.value(one, key) for one in self.filters.named if one.source in where.source]
            if all(cell.startswith("cell(") for cell in cells):
                return f"{pick}({', '.join(cells)})"
        return f"select({self.sheet.sources[column]}, {'largest' if is_largest else 'smallest'}({keys}))"

    def _best_rows(self, where: Filter, column: int) -> Iterator[Proposal]:
        cues, sheet = self.cues, self.sheet
        for key in sheet.ordered if where.rows.sum() > 1 else ():
            for end in extremes(cues, sheet, key, comparing=where.kind == "or"):
                numbers = sheet.numbers[key] * (1 if end.is_largest else -1)
                order = np.sort(numbers[where.rows & ~np.isnan(numbers)])[::-1]
                cost, words = end.cost + self._key_cost(key, end.words), end.words | cues.columns[key]
                if len(order) < 2 or order[0] == order[-1]:
                    continue
                shape = "largest" if end.is_largest else "smallest"
                if self._gives(column, where.rows & (numbers == order[0])):
                    yield Proposal(self._best_source(where, column, key, end.is_largest), cost + 0.1, words, shape)
                keys, values = where.of(sheet.sources[key]), sheet.sources[column]
                for n in (n for n in (*self.ordinals, *self.counts) if n.value <= len(order)):
                    last = order[int(n.value) - 1]
                    if self._gives(column, where.rows & (numbers == last if n.is_ordinal else numbers >= last)):
                        rows = f"{shape if n.is_ordinal else 'top' if end.is_largest else 'bottom'}({keys}, {n.source})"
                        source = rows if key == column else f"select({values}, {rows})"
                        yield Proposal(source, cost + 0.2, words | n.words, f"nth {shape}")

    def _neighbours(self, column: int) -> Iterator[Proposal]:
        for one, (name, step), cue in product(self.filters.named, (("next", 1), ("previous", -1)), ("after", "before")):
            places = np.flatnonzero(one.rows) + step
            places = places[(places >= 0) & (places < self.sheet.size)]
            cost = one.cost + (0 if (cue == "after") == (step == 1) else 1.3)
            source = f"select({self.sheet.sources[column]}, {name}({one.source}))"
            # Of a run of rows with the named value, only the outermost has a neighbour with another.
            end, outermost = ("last", places[-1:]) if step == 1 else ("first", places[:1])
            for rows, program in ((places, source), (outermost, f"{end}({source})"))[: 1 + (len(places) > 1)]:
                if self.cues[cue] and self._gives(column, self.sheet.mask(rows)):
                    yield Proposal(program, cost, one.words | self.cues[cue] | self.cues["first"], name)

    def _groups(self, where: Filter, keys: str, codes: np.ndarray, wanted: set[int]) -> Iterator[Proposal]:
        """`codes` number each row's group, and `wanted` are the groups of the answer."""
        cues, sheet = self.cues, self.sheet
        rows = where.rows & (codes >= 0)
        sizes = np.bincount(codes[rows])
        present = np.flatnonzero(sizes)
        if len(present) < 2 or sizes.max() < 2:
            return
        totals: list[tuple[str, np.ndarray, float, int, str]]
        totals = [(f"count(group({where.of(keys)}))", sizes[present], 0.4, cues["usual"] | cues["count"], "count")]
        for key in (key for key in sheet.amounts if cues.columns[key] and sheet.sources[key] != keys):
            counted = rows & ~np.isnan(sheet.numbers[key])
            sums = np.bincount(codes[counted], sheet.numbers[key][counted], len(sizes))[present]
            group, cost = f"group({keys}, {where.of(sheet.sources[key])})", cues.column_cost(key, 0)
            totals.append((f"sum({group})", sums, cost + 0.35, cues.columns[key] | cues["sum"], "sum"))
            if cues["mean"]:
                means = sums / np.maximum(np.bincount(codes[counted], minlength=len(sizes))[present], 1)
                totals.append((f"mean({group})", means, cost, cues.columns[key] | cues["mean"], "mean"))
        for (source, values, cost, words, name), end in product(
            totals, extremes(cues, sheet, None, where.kind == "or")
        ):
            signed = values * (1 if end.is_largest else -1)
            order, cost, words = np.sort(signed)[::-1], cost + end.cost, words | end.words
            if end.words & (cues["first"] | cues["last"]) & ~cues["best"]:
                continue
            if set(present[signed == order[0]]) == wanted:
                is_mode = name == "count" and end.is_largest
                best = (
                    f"mode({where.of(keys)})" if is_mode else f"{'greatest' if end.is_largest else 'least'}({source})"
                )
                yield Proposal(best, cost, words, f"best {name}")
            for n in (n for n in self.ordinals if n.value <= len(order)):
                if set(present[signed == order[int(n.value) - 1]]) == wanted:
                    nth = f"labels({'largest' if end.is_largest else 'smallest'}({source}, {n.source}))"
                    yield Proposal(nth, cost + 0.2, words | n.words, f"nth {name}")

    def _date_groups(self, where: Filter) -> Iterator[Proposal]:
        for column, part in product(self.sheet.dated, _DATE_PARTS):
            if words := self.cues.finding(part) or self.cues.finding("day") * (part == "weekday"):
                keys = f"{part}({self.sheet.sources[column]})"
                labels, codes = self.sheet.groups(keys)
                if wanted := self.target.places_among(labels):
                    for found in self._groups(where, keys, codes, wanted):
                        yield found._replace(words=found.words | words)

    def _best_columns(self) -> Iterator[Proposal]:
        """The answer is a header."""
        if not self.target.places_among(self.sheet.names):
            return
        for one, end in product(self.filters.named, extremes(self.cues, self.sheet, None, comparing=True)):
            pick = "greatest" if end.is_largest else "least"
            if one.column == 0 and one.label:
                yield Proposal(f"{pick}(row({quoted(one.label)}))", end.cost, one.words | end.words, "best column")
            for a, b in permutations([c for c in self.sheet.amounts if self.cues.columns[c]][:3], 2):
                words = one.words | end.words | self.cues.columns[a] | self.cues.columns[b] | self.cues["or"]
                cells = f"{self.filters.value(one, a)}, {self.filters.value(one, b)}"
                if self.cues.columns[a] < self.cues.columns[b] and cells.startswith("cell("):
                    yield Proposal(f"{pick}({cells})", end.cost, words, "better column")

    def under(self, where: Filter) -> Iterator[Proposal]:
        """The filter's own cost and words are still to be added."""
        yield from self._date_groups(where)
        if not where.conditions:
            yield from self._best_columns()
        # The question's own value is no answer, unless it offers several.
        for column in (c for c in self.target.columns if c not in where.pinned or "or" in where.kind.split(" & ")):
            found = [*self._look_ups(where, column), *self._by_place(where, column), *self._best_rows(where, column)]
            found += () if where.conditions else self._neighbours(column)
            _, codes = self.sheet.codes[column]
            found += self._groups(where, self.sheet.sources[column], codes, self.target.labels_in(column))
            # Any column may hold a small number by chance.
            cost = self.cues.column_cost(column, 1.8 if self.target.is_small_number else 0.4)
            yield from (
                one._replace(cost=one.cost + cost, words=one.words | self.cues.columns[column]) for one in found
            )
