"""The conditions on a sheet's rows that a question's own values, numbers and dates suggest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, islice, permutations, product

from ...processing import program_mentions
from ...processing.program_cells import Mask
from .sheet import Sheet, quoted
from .sheet_cues import Amount, Cues

_MAX_VALUES, _MAX_CONDITIONS, _MAX_FILTERS = 8, 16, 30
_NAME_WORDS = 4
_OUTCOMES = {"win": ("W", "Won", "Win", "Winner"), "loss": ("L", "Lost", "Loss"), "draw": ("D", "T", "Draw")}
_THAN = (("more", ">"), ("less", "<"), ("better", ">"), ("better", "<"), ("after", ">"), ("before", "<"))
_FLIPPED = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


@dataclass(frozen=True)
class Filter:
    """Conditions that all hold. `label` is the cell that a plain equality names, and `words` are the question's."""

    conditions: tuple[str, ...]
    rows: Mask = field(compare=False)
    words: int = 0
    cost: float = 0.0
    kind: str = ""
    column: int | None = None
    label: str | None = None
    # The value or number itself, which no other condition may use too.
    own_words: int = 0
    # The columns whose value the question itself gives.
    pinned: frozenset[int] = frozenset()

    @property
    def source(self) -> str:
        return ", ".join(self.conditions)

    def of(self, values: str) -> str:
        return f"select({values}, {self.source})" if self.conditions else values


class Filters:
    """`named` are the rows that the question names by a value, in its order. `all` are the likeliest filters."""

    def __init__(self, sheet: Sheet, cues: Cues, question: str) -> None:
        self.sheet, self.cues = sheet, cues
        self.mentions = program_mentions.find_mentions(question, sheet.table)
        self.everything = Filter((), sheet.all_rows)
        found = [*self._values(), *self._periods(), *self._equal_numbers()]
        self.named = sorted(self._likeliest(found, _MAX_VALUES), key=lambda one: cues.start_of(one.own_words))
        kinds = [self._bounds, self._ranges, self._alternatives, self._negations, self._relatives, self._states]
        kinds.append(self._two_columns)
        singles = self._likeliest([*found, *(one for kind in kinds for one in kind())], _MAX_CONDITIONS)
        groups = [*combinations(singles, 2), *combinations(singles[:6], 3)]
        joined = [both for group in groups if (both := self._joined(group))]
        self.all = [self.everything, *self._likeliest([*singles, *joined], _MAX_FILTERS)]

    def _likeliest(self, filters: list[Filter], count: int) -> list[Filter]:
        return sorted(dict.fromkeys(filters), key=lambda one: one.cost + self.cues.unused_cost(one.words))[:count]

    def _make(self, source: str, column: int, own: int, cost: float, kind: str, more: int = 0) -> Iterator[Filter]:
        """Nothing, if the condition fails or rules out no row."""
        rows = self.sheet.rows_where(source)
        if rows is not None and rows.sum() < self.sheet.size:
            words, pinned = own | more | self.cues.columns[column], frozenset([column] * (kind in ("is", "equals")))
            yield Filter((source,), rows, words, cost, kind, column, None, own, pinned)

    def _joined(self, group: tuple[Filter, ...]) -> Filter | None:
        if any(a.own_words & b.own_words for a, b in combinations(group, 2)):
            return None
        if any(a.column in b.pinned for a, b in permutations(group, 2)):
            return None
        rows, words = self.sheet.all_rows, 0
        for one in group:
            rows, words = rows & one.rows, words | one.words
        if not rows.any() or (
            any(one.kind in ("any", "blank") for one in group) and any((one.rows == rows).all() for one in group)
        ):
            return None
        ordered = sorted(group, key=lambda one: self.cues.start_of(one.own_words))
        conditions = tuple(condition for one in ordered for condition in one.conditions)
        kind = " & ".join(sorted(one.kind for one in group))
        pinned = frozenset(column for one in group for column in one.pinned)
        return Filter(conditions, rows, words, sum(one.cost + 0.1 for one in group), kind, pinned=pinned)

    def _mentioned(self) -> Iterator[tuple[program_mentions.Mention, int]]:
        """With their words. Plain numbers are compared as numbers, and a part of a longer mention is none."""
        values = [(one, self.cues.finding(one.phrase)) for one in self.mentions.values]
        for one, words in values:
            is_number = one.column in self.sheet.ordered and re.fullmatch(r"[\d,.]+", one.text)
            is_part = any(words & ~more == 0 and (words != more or other.whole) for other, more in values if more)
            if words and not is_number and (one.whole or not (is_part or len(one.phrase) < 2)):
                yield one, words

    def _values(self) -> Iterator[Filter]:
        for mention, words in islice(self._mentioned(), _MAX_VALUES):
            column, place = self.sheet.sources[mention.column], mention.column
            # A word that remarks share with the question, or that has another job in it, seldom filters.
            is_remark = len(mention.text.split()) > _NAME_WORDS * words.bit_count()
            is_faint = not mention.whole and (is_remark or self.cues.has_job(words) or len(mention.phrase) < 3)
            cost = self.cues.column_cost(place, 0.2) / 3 + 0.9 * is_faint
            whole = list(self._make(f"{column} = {quoted(mention.text)}", place, words, cost, "is"))
            part = list(self._make(f"has({column}, {quoted(mention.phrase)})", place, words, cost + 0.3, "has"))
            part = [one for one in part if one.rows.any()]
            is_header = any(words & ~named == 0 for named in self.cues.columns)
            # `Italian` may stand for Italy, but `competed` not for Cram Competition.
            is_long = len(mention.text.split()) > words.bit_count()
            is_alike = bool(whole and part and (part[0].rows == whole[0].rows).all())
            if part or (whole and not is_long):
                self.cues.weigh(words, 0.5 if is_header or is_faint else 2.5 if mention.whole else 1.5)
            if whole and (mention.whole or (not is_remark and (is_alike or not (part or is_faint or is_long)))):
                yield replace(whole[0], label=mention.text, cost=cost + 0.2 * (not mention.whole))
            if not is_alike or (is_remark and not mention.whole):
                yield from part

    def _periods(self) -> Iterator[Filter]:
        for period, column in product(self.mentions.periods, self.sheet.dated):
            source, words = period if period.isdecimal() else quoted(period), self.cues.finding(period)
            for one in self._make(f"{self.sheet.sources[column]} = {source}", column, words, -0.05, "period"):
                if one.rows.any():
                    self.cues.weigh(words, 2.5)
                    yield one

    def _columns_for(self, amount: Amount) -> Iterator[tuple[int, float]]:
        """The columns that a number may be compared with, each at a cost."""
        is_year = bool(re.fullmatch(r"1[5-9]\d\d|20\d\d", amount.source))
        for column in self.sheet.ordered:
            is_likely = is_year == (column in self.sheet.dated or column in self.sheet.years)
            if (is_year and is_likely) or (
                column in self.sheet.ranks and (amount.is_ordinal or "top" in amount.before)
            ):
                yield column, self.cues.column_cost(column, 0.4) / 2
            elif column not in self.sheet.dated and (
                not amount.is_ordinal or (self.cues.columns[column] and amount.value > 1)
            ):
                yield column, self.cues.column_cost(column, 1.5) + (not is_likely)

    def _equal_numbers(self) -> Iterator[Filter]:
        for amount in self.cues.amounts:
            is_small_word = amount.value <= 2 and amount.source not in self.cues.text
            self.cues.weigh(amount.words, 0.3 if is_small_word or 1500 < amount.value < 2100 else 2)
            for column, cost in self._columns_for(amount):
                if column not in self.sheet.dated and (self.sheet.numbers[column] == amount.value).any():
                    source = f"{self.sheet.sources[column]} = {amount.source}"
                    for one in self._make(source, column, amount.words, cost + 0.1, "equals"):
                        self.cues.weigh(amount.words, 2.5 * (cost < 1 and not is_small_word))
                        yield replace(one, label=self.sheet.text_at(column, one.rows))

    def _limits(self) -> Iterator[tuple[Amount, dict[int, float]]]:
        """The question's numbers and dates, each with the columns that it may bound."""
        yield from ((amount, dict(self._columns_for(amount))) for amount in self.cues.amounts)
        for period in self.mentions.periods:
            before, _, after = self.cues.text.partition(period.lower())
            if not period.isdecimal():
                date = Amount(quoted(period), 0, self.cues.finding(period), before, after, False)
                yield date, dict.fromkeys(self.sheet.dated, 0.0)

    def _bounds(self) -> Iterator[Filter]:
        for limit, columns in self._limits():
            signs, cue = self.cues.bound_signs(limit.before, limit.after)
            self.cues.weigh(limit.words, 2.5 * bool(signs))
            for sign, (column, cost) in product(signs, columns.items()):
                for symbol in (sign, _FLIPPED[sign])[: 1 + (column in self.sheet.ranks)]:
                    source = f"{self.sheet.sources[column]} {symbol} {limit.source}"
                    yield from self._make(source, column, limit.words, cost + 0.5 * (symbol != sign), "bound", cue)

    def _ranges(self) -> Iterator[Filter]:
        for (low, columns), (high, others) in permutations(self._limits(), 2):
            gap = high.before[len(self.cues.text) - len(low.after) :].strip(" $")
            if gap in ("to", "through", "until", "-") or (gap == "and" and "between" in low.before):
                for column, (above, below) in product(columns.keys() & others.keys(), ((">=", "<="), (">", "<"))):
                    name, words = self.sheet.sources[column], low.words | high.words
                    ends = (f"{name} {above} {low.source}", f"{name} {below} {high.source}")
                    cost = columns[column] + (above == ">")
                    for one in self._make(f"and({', '.join(ends)})", column, words, cost, "range"):
                        yield replace(one, conditions=ends)

    def _alternatives(self) -> Iterator[Filter]:
        for column in {one.column for one in self.named}:
            group: list[Filter] = []
            for one in self.named:
                if one.column == column and not any(one.own_words & other.own_words for other in group):
                    group.append(one)
            if len(group) > 1:
                rows, words, own = group[0].rows, self.cues["or"], 0
                for one in group:
                    rows, words, own = rows | one.rows, words | one.words, own | one.own_words
                source = f"or({', '.join(one.source for one in group)})"
                cost, pinned = sum(one.cost for one in group), frozenset(c for one in group for c in one.pinned)
                yield Filter((source,), rows, words, cost, "or", column, None, own, pinned)

    def _negations(self) -> Iterator[Filter]:
        for one in self.named:
            cue = self.cues.leading("not", one.own_words, 7) or self.cues["other"]
            if cue and one.column is not None:
                source = f"not({one.source})" if one.kind == "has" else one.source.replace(") = ", ") != ", 1)
                yield from self._make(source, one.column, one.own_words, one.cost, "not", cue | self.cues["other"])

    def _relatives(self) -> Iterator[Filter]:
        """Rows that are told by a named one: those after it, those with more than it, those with the same as it."""
        cues, sheet = self.cues, self.sheet
        for one in self.named:
            if one.column is None or one.cost > 0.9:
                continue
            for side, opposite in permutations(("after", "before")):
                if cue := cues.leading(side, one.own_words, 7):
                    for name, cost in ((side, 0.3), (opposite, 1.5)):
                        yield from self._make(
                            f"{name}({one.source})", one.column, one.own_words, one.cost + cost, name, cue
                        )
            if one.rows.sum() != 1:
                continue
            for column in (c for c, words in enumerate(cues.columns) if words and c != one.column):
                test, words = f"{sheet.sources[column]} {{}} {self.value(one, column)}", one.words
                for name, sign in _THAN if column in sheet.ordered else ():
                    if cue := cues.leading(name, one.own_words, 7):
                        cost = one.cost + cues.column_cost(column, 0) + 0.2
                        yield from self._make(
                            test.replace("{}", sign, 1), column, one.own_words, cost, "than", cue | words
                        )
                if cue := cues["same"] or cues["other"]:
                    others = f"not({one.source})" if one.kind == "has" else one.source.replace(") = ", ") != ", 1)
                    for same in self._make(test.replace("{}", "=", 1), column, one.own_words, one.cost, "same", words):
                        words = same.words | cue | cues["other"] | cues["other"] & cues["not"]
                        yield replace(same, conditions=(same.source, others), rows=same.rows & ~one.rows, words=words)

    def _states(self) -> Iterator[Filter]:
        """Conditions without a value of the question's: won, lost, yes, empty, none and some."""
        cues, sheet = self.cues, self.sheet
        for name, marks in _OUTCOMES.items():
            for column, mark in product(sheet.worded, marks) if cues[name] else ():
                if mark in sheet.opening_words[column]:
                    yield from self._make(f'has({sheet.sources[column]}, "{mark}")', column, cues[name], 0.1, name)
        for column, words in enumerate(cues.columns):
            source, denial = sheet.sources[column], cues.leading("not", words, 6)
            if not words:
                continue
            if (answer := "No" if denial else "Yes") in sheet.opening_words[column]:
                yield from self._make(f'{source} = "{answer}"', column, words, 0.1, "flag", denial)
            if column in sheet.amounts and column not in sheet.ranks:
                test, cost = ("=", 0.5) if denial else (">", 1.1)
                yield from self._make(f"{source} {test} 0", column, words, cost, "any", denial)
            blank = f"blank({source})" if denial else f"not(blank({source}))"
            yield from self._make(blank, column, words, 0.9 if denial else 1.5, "blank", denial)

    def _two_columns(self) -> Iterator[Filter]:
        cues, named = self.cues, [column for column in self.sheet.ordered if self.cues.columns[column]][:4]
        for (a, b), (name, sign) in product(permutations(named, 2), (("more", ">"), ("less", "<"), ("same", "="))):
            if cues[name] and cues.columns[a] & ~cues.columns[b] and cues.columns[a] < cues.columns[b]:
                source = f"{self.sheet.sources[a]} {sign} {self.sheet.sources[b]}"
                yield from self._make(source, a, cues[name], 0.7, "columns", cues.columns[b])

    def value(self, one: Filter, column: int) -> str:
        """A column's value in the filter's rows, as a `cell` where the first column names one row."""
        sheet = self.sheet
        is_label = one.column == 0 and sheet.is_keyed and column != 0 and one.kind in ("is", "equals")
        if is_label and one.label and sheet.table.header[column] and one.rows.sum() == 1:
            return f"cell({quoted(one.label)}, {quoted(sheet.names[column])})"
        return one.of(sheet.sources[column])
