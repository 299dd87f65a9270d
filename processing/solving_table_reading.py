"""What a question asks of a table, beside what a program reads of it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from .errors import ProgramError
from .program_cells import Pool
from .program_evaluation import Evaluation
from .program_labels import column_names, label_key, matching, nearest, place_of, short_label
from .program_mentions import Index, Mentions, find_mentions, header_index, text_indexes
from .program_syntax import COMPARISONS, Binary, Call, Name, Node, Num, Program, Ref, Text, walk
from .program_tables import filled_cells
from .quantities import find_quantities
from .records import Problem
from .tables import Table

_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]\"))(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?=[A-Z])")
_MIRRORED = str.maketrans("<>", "><")


def within(phrase: str, others: Sequence[str]) -> bool:
    return any(f" {phrase.lower()} " in f" {other.lower()} " for other in others)


@dataclass(frozen=True)
class Comparison:
    """With a text or a number, which is put on the right. `column` is the place of the left side, if it is one."""

    column: int | None
    operator: str
    wanted: Text | Num


@dataclass
class Reading:
    problem: Problem
    table: Table
    program: Program

    @cached_property
    def _parts(self) -> tuple[str, str]:
        sentences = _SENTENCE_END.split(self.problem.question)
        asking = next((n for n, sentence in enumerate(sentences) if sentence.endswith("?")), len(sentences) - 1)
        return " ".join(sentences[:asking]), " ".join(sentences[asking:])

    @property
    def story(self) -> str:
        return self._parts[0]

    @property
    def request(self) -> str:
        """The sentences from the one that asks."""
        return self._parts[1]

    @cached_property
    def asked(self) -> Mentions:
        return find_mentions(self.request, self.table)

    @cached_property
    def named(self) -> Mentions:
        """In the story too."""
        return find_mentions(self.problem.question, self.table)

    @cached_property
    def wording(self) -> str:
        """The request in lower case, with `@` for each name of the table's, so that Average Price asks for no mean."""
        text = self.request.lower()
        names = {one.phrase.lower() for one in (*self.asked.headers, *self.asked.values) if one.whole}
        for name in sorted(filter(lambda name: re.search("[a-z]", name), names), key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "@", text)
        return text

    @cached_property
    def _told(self) -> Index:
        return Index([self.story, self.table.title, self.problem.context or "", *self.problem.choices])

    def knows(self, word: str) -> bool:
        """Whether the table has the word, or the story or the title brings it."""
        indexes = (self._told, header_index(self.table), *text_indexes(self.table).values())
        return any(index.knows(word) for index in indexes)

    def pool(self, place: int) -> Pool:
        return filled_cells(self.table, place).pool

    def repeats(self, place: int) -> bool:
        """Whether a column holds categories, and not the names of its rows."""
        return 4 * len(self.pool(place).texts) <= 3 * len(filled_cells(self.table, place))

    def resolved(self, node: Node) -> Node:
        return self.resolved(self.program[node.step - 1]) if isinstance(node, Ref) else node

    @cached_property
    def nodes(self) -> list[Node]:
        """Those of the steps that the answer rests on."""
        needed, nodes = {len(self.program)}, list[Node]()
        for number, step in reversed(list(enumerate(self.program, 1))):
            own = list(walk(step))
            if number in needed or any(isinstance(node, Name) for node in own):
                needed |= {node.step for node in own if isinstance(node, Ref)}
                nodes = own + nodes
        return nodes

    @cached_property
    def calls(self) -> list[Call]:
        return [node for node in self.nodes if isinstance(node, Call)]

    @cached_property
    def operations(self) -> set[str]:
        """The names of its functions, and its operators."""
        operators = {node.operator for node in self.nodes if isinstance(node, Binary)}
        return operators | {call.name for call in self.calls}

    def does(self, *operations: str) -> bool:
        return not self.operations.isdisjoint(operations)

    @property
    def reads_by_value(self) -> bool:
        """Whether the program copies numbers from the table, where others name rows and columns."""
        return not self.does("column", "row", "cell", "cells", "leaves")

    def place(self, line: str, name: Node) -> int | None:
        with suppress(ProgramError):
            return place_of(self.table, line, Evaluation().value(name)) if isinstance(name, Text | Num) else None
        return None

    def column_of(self, node: Node) -> int | None:
        match self.resolved(node):
            case Call("column", (name,)) | Call("cell", (_, name)):
                return self.place("column", name)
            case Call("cell", (_,)):
                return 1
        return None

    def column_call(self, place: int) -> Call:
        return Call("column", (Text(column_names(self.table)[place]),))

    @cached_property
    def columns(self) -> set[int]:
        return {place for call in self.calls if (place := self.column_of(call)) is not None}

    @cached_property
    def rows(self) -> list[int]:
        """Those that it reads by their label."""
        labels = [call.arguments[0] for call in self.calls if call.name in ("cell", "row")]
        return [row for label in labels if isinstance(label, Text) and (row := self.place("row", label)) is not None]

    def label_of(self, row: int) -> str:
        """The first cell, unless the program calls the row by the second."""
        cells, texts = self.table.body[row][:2], [node.text for node in self.nodes if isinstance(node, Text)]
        return next((cell for cell in cells if any(matching(text, [label_key(cell)]) for text in texts)), cells[0])

    @property
    def labels(self) -> list[str]:
        return list(map(self.label_of, self.rows))

    def _comparisons(self) -> Iterator[Comparison]:
        for node in self.nodes:
            if isinstance(node, Binary) and node.operator in COMPARISONS:
                if isinstance(node.right, Text | Num):
                    yield Comparison(self.column_of(node.left), node.operator, node.right)
                elif isinstance(node.left, Text | Num):
                    yield Comparison(self.column_of(node.right), node.operator.translate(_MIRRORED), node.left)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return list(self._comparisons())

    def cell_meant(self, comparison: Comparison) -> str:
        """The text compared with, as the table spells it."""
        text = comparison.wanted.text
        if comparison.column is None or not (pool := self.pool(comparison.column)).is_text:
            return text
        return next((pool.texts[code] for code in matching(text, pool.keys)), None) or nearest(text, pool.texts) or text

    @cached_property
    def written(self) -> list[str]:
        """The program's texts and numbers, and the cells that they stand for."""
        texts = [node.text for node in self.nodes if isinstance(node, Text | Num)]
        return [*texts, *self.labels, *map(self.cell_meant, self.comparisons)]

    def writes(self, *texts: str) -> bool:
        keys = {label_key(short_label(text)) for text in self.written}
        return any(label_key(short_label(text)) in keys for text in texts)

    def copies_from(self, cells: Sequence[str]) -> bool:
        return self.writes(
            *(literal for cell in cells for found in find_quantities(cell) for literal in found.literals)
        )
