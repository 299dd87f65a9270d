"""Checks a table program against the names in its question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .program_labels import column_names, label_key, short_label
from .program_mentions import FILLERS, Index, Mention, Mentions, find_mentions, header_index, text_indexes
from .program_periods import find_periods, read_period
from .program_syntax import Binary, Call, Num, Program, Text, parse, walk
from .program_tables import filled_cells
from .quantities import find_quantities
from .records import Problem
from .tables import Table

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?=[A-Z])")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W_]*[a-z\d](?:-\w+)*|(?<=[\w,] )[A-Z]+-?\d[\w-]*")
_YEAR = re.compile(r"(?<![\d$€£.,-])(?:19|20)\d\d(?![\d-]|[.,]\d)")
_YEAR_ASKED = re.compile(rf"(?i)\b(?:in|for|during|of) ({_YEAR.pattern})")
_UNCLEAR_DATE = re.compile(r"\b(0?[1-9]|1[0-2])/(?!\1/)(?:0?[1-9]|1[0-2])/\d{4}\b")
_CALENDAR_WORDS = frozenset(("day", "date", "week", "month", "quarter", "year"))


def _request(question: str) -> tuple[str, str]:
    """The story, and the sentences from the one that asks."""
    sentences = _SENTENCE_END.split(question)
    asking = next((n for n, sentence in enumerate(sentences) if sentence.endswith("?")), len(sentences) - 1)
    return " ".join(sentences[:asking]), " ".join(sentences[asking:])


def _within(phrase: str, others: Sequence[str]) -> bool:
    return any(f" {phrase.lower()} " in f" {other.lower()} " for other in others)


@dataclass
class _Reading:
    problem: Problem
    table: Table
    program: Program

    @cached_property
    def request(self) -> str:
        return _request(self.problem.question)[1]

    @cached_property
    def asked(self) -> Mentions:
        return find_mentions(self.request, self.table)

    @cached_property
    def calls(self) -> list[Call]:
        return [node for node in walk(*self.program) if isinstance(node, Call)]

    @cached_property
    def written(self) -> list[str]:
        """The program's texts and numbers, without the number of a repeated label."""
        texts = [node.text for node in walk(*self.program) if isinstance(node, Text | Num)]
        return [*texts, *(re.sub(r" \(\d+\)$", "", text) for text in texts)]

    def _writes(self, *texts: str) -> bool:
        return not {label_key(short_label(text)) for text in texts}.isdisjoint(map(label_key, self.written))

    def _copies_from(self, cells: Sequence[str]) -> bool:
        return self._writes(
            *(literal for cell in cells for found in find_quantities(cell) for literal in found.literals)
        )

    @cached_property
    def _reads_by_value(self) -> bool:
        """Whether the program copies numbers from the table, where others name rows and columns."""
        return not any(call.name in ("column", "row", "cell", "cells", "leaves") for call in self.calls)

    def _uses_value(self, value: Mention) -> bool:
        period = read_period(value.phrase)
        if self._writes(value.text, value.phrase) or (period and period in map(read_period, self.written)):
            return True
        filters = [text for text in self.written if not self._is_header(text)]
        if any(_within(text, [value.text]) or _within(value.phrase, [text]) for text in filters):
            return True
        cells = filled_cells(self.table, value.column)
        rows = cells.places[cells.codes == cells.pool.texts.index(value.text)][:50].tolist()
        by_place = any(c.name in ("cell", "row") and isinstance(c.arguments[0], Num) for c in self.calls)
        copied = self._reads_by_value and any(self._copies_from(self.table.body[row]) for row in rows)
        return copied or by_place or len(cells.pool.texts) == 1

    def _is_header(self, text: str) -> bool:
        return label_key(text) in map(label_key, column_names(self.table))

    def _uses_column(self, place: int) -> bool:
        if place == 0 or self._writes(column_names(self.table)[place]):
            return True
        if self._reads_by_value:
            return self._copies_from([row[place] for row in self.table.body[:200]])
        for call in self.calls:
            named = call.arguments[call.name == "cell" :] or (Num("2"),)
            if call.name in ("cell", "column") and named[0] == Num(str(place + 1)):
                return True
        is_one_of_several = len([n for n in self._named_columns() if n]) > 1 or len(self.table.header) == 2
        reads_across = any(call.name in ("row", "cells", "leaves") for call in self.calls)
        return reads_across and (is_one_of_several or place not in self.table.data_columns)

    def _named_columns(self) -> list[int]:
        """Not those whose header is only a part of a longer name in the question."""
        wholes = [one.phrase for one in (*self.asked.headers, *self.asked.values) if one.whole]
        return [
            header.column
            for header in self.asked.headers
            if header.whole and not _within(header.phrase, [other for other in wholes if other != header.phrase])
        ]

    def ignored_values(self) -> Iterator[str]:
        values = [v for v in self.asked.values if v.whole and filled_cells(self.table, v.column).pool.is_text]
        used = [value.phrase for value in values if self._uses_value(value)]
        used += [header.phrase for header in self.asked.headers if header.whole] + list(self.problem.choices)
        for value in values:
            is_offered = re.search(
                rf"{re.escape(value.phrase)},? or |\bor (?:the )?{re.escape(value.phrase)}", self.request
            )
            if not (_within(value.phrase, used) or is_offered or value.phrase.lower() in FILLERS):
                yield f'The question names "{short_label(value.text)}", but the answer does not use it.'

    def ignored_columns(self) -> Iterator[str]:
        named = self._named_columns()
        used = [header.phrase for header in self.asked.headers if self._uses_column(header.column)]
        for header in self.asked.headers:
            is_used = _within(header.phrase, [*used, *self.problem.choices]) or header.phrase.lower() in _CALENDAR_WORDS
            if header.column in named and not is_used:
                yield f'The question names the column "{short_label(header.text)}", but the answer does not use it.'

    def ignored_dates(self) -> Iterator[str]:
        pools = [filled_cells(self.table, place).pool for place in range(len(self.table.header))]
        if self._reads_by_value:
            return
        if (is_dated := any(pool.is_dated for pool in pools)) and (unclear := _UNCLEAR_DATE.search(self.request)):
            yield f"{unclear[0]} may be in either of two months. Write the month's name."
        periods = [period for text in self.written for part in find_periods(text) if (period := read_period(part))]
        if is_dated and self.asked.periods and not periods and not any(call.name == "span" for call in self.calls):
            yield f'The question names "{self.asked.periods[0]}", but the answer does not use it.'
        years = {year for text in self.table.header for year in _YEAR.findall(text)}
        for pool in pools:
            if pool.is_dated:
                years |= {str(period.year) for period in pool.periods if period and period.year}
            elif all(_YEAR.fullmatch(text) for text in pool.texts):
                years |= set(pool.texts)
        for year in _YEAR_ASKED.findall(self.request) if years else ():
            is_written = any(year in text for text in self.written)
            if year not in years and not self._known(year):
                yield f"{year} matches nothing in the table."
            elif year in years and len(years) > 1 and not is_written:
                yield f"The question names {year}, but the answer does not use it."

    def _known(self, word: str) -> bool:
        """A name that the story or the title brings is no name of the table's."""
        told = Index(
            [_request(self.problem.question)[0], self.table.title, self.problem.context or "", *self.problem.choices]
        )
        return any(index.knows(word) for index in (told, header_index(self.table), *text_indexes(self.table).values()))

    def _picks_unnamed(self) -> bool:
        """Whether the program picks rows by a label that the question does not give."""
        picked = [call.arguments[0] for call in self.calls if call.name in ("cell", "row")]
        picked += [node.right for node in walk(*self.program) if isinstance(node, Binary) and node.operator == "="]
        mentions = find_mentions(self.problem.question, self.table)
        named = {label_key(short_label(text)) for text in (*(v.text for v in mentions.values), *mentions.periods)}
        texts = [re.sub(r" \(\d+\)$", "", node.text) for node in picked if isinstance(node, Text)]
        return any(label_key(text) not in named for text in texts)

    def unknown_names(self) -> Iterator[str]:
        """A name may be a person of the story, unless the table has names of which the question gives none."""
        names = [name for name in _NAME.findall(self.request) if name.lower() not in FILLERS and not read_period(name)]
        if self.request.istitle() or not (unknown := [name for name in names if not self._known(name)]):
            return
        named = {value.column for value in find_mentions(self.problem.question, self.table).values if value.whole}
        has_other_names = any(
            place not in named
            and (pool := filled_cells(self.table, place).pool).is_text
            and not pool.is_dated
            and index.texts[0][0].isupper()
            for place, index in text_indexes(self.table).items()
        )
        if has_other_names or self._picks_unnamed():
            yield f'"{unknown[0]}" matches nothing in the table.'

    def unnamed_rows(self) -> Iterator[str]:
        labels = [call.arguments[0] for call in self.calls if call.name in ("cell", "row")]
        if labels and not self.problem.context and isinstance(labels[0], Text) and self._picks_unnamed():
            known = Index([self.problem.question, *self.problem.choices])
            for label in (node.text for node in labels if isinstance(node, Text)):
                words = [word for word in re.findall(r"\w+", label) if word.lower() not in FILLERS]
                if words and len(self.table.body) > 1 and not any(map(known.knows, words)):
                    yield f'The answer uses the row "{label}", which the question does not name.'


def table_doubt(problem: Problem, program: str | Program) -> str | None:
    """Why a program does not answer what was asked of the table, if so."""
    if problem.table is None or problem.table.is_plot:
        return None
    reading = _Reading(problem, problem.table, parse(program) if isinstance(program, str) else program)
    checks = (
        reading.unknown_names,
        reading.ignored_values,
        reading.ignored_dates,
        reading.ignored_columns,
        reading.unnamed_rows,
    )
    return next((doubt for check in checks for doubt in check()), None)
