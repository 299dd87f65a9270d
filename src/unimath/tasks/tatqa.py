"""TAT-QA: questions on a table from a financial report and the paragraphs beside it.

    What was the change in rent from 2018 to 2019?   |   (in millions) Rent | $92 | $80   |   12 million

Scored by TAT-QA's official exact match (`tatqa_protocol`), with the scale that the prediction implies.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..places import read_json
from ..processing.errors import ProgramError
from ..processing.program_labels import column_names
from ..processing.program_syntax import Binary, Call, Node, Num, Text, parse
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.tables import Table
from ..processing.values import Number, Several, format_decimal, format_value
from ..tokenization.text_cleaning import clean_text
from .downloads import DataFolder
from .financial_copies import FinancialTask
from .financial_programs import HUNDRED, is_close, likeness, on_cells, places, row_names, value_of
from .notation import program_text
from .table_task import table_key
from .task import Split
from .tatqa_protocol import implied_scale, is_match, with_scale, without_scale
from .tatqa_tables import plain_cell, read_statement

_BETWEEN_SPANS = " | "
_LEAST = re.compile(r"(?i)\b(?:least|less|lower|lowest|smaller|smallest|fewer|below|under)\b")
_GREATEST = re.compile(r"(?i)\b(?:most|more|higher|highest|larger|largest|greater|greatest|bigger|exceed\w*|above)\b")


def _derived(derivation: str, answer: float, scale: str, table: Table, question: str) -> str | None:
    """A derivation may leave out its `* 100`, mean `15%` as 15 or as 0.15, and write a loss in brackets."""
    source = re.sub(r"[$€£,]|thousand|million|billion", "", derivation).translate(str.maketrans("[]", "()"))
    losses = re.sub(r"\(\s*([\d.]+%?)\s*\)", r"(-\1)", source)
    for text in (source.replace("%", ""), losses.replace("%", ""), re.sub(r"([\d.]+)%", r"(\1/100)", source)):
        try:
            tree = parse(text)[-1]
        except ProgramError:
            continue
        for form in (tree, Binary("*", tree, HUNDRED))[: 1 + (scale == "percent")]:
            if is_close(value_of(form, table), answer, 0.0101):
                return on_cells(form, table, question)
    return None


def _span(span: str, table: Table, question: str) -> Node | None:
    """A cell, a label, or a number that the passage or a header holds."""
    text = plain_cell(span)
    bare = re.sub(r"[$€£%,]| (?:thousand|million|billion)$", "", text)
    if cell := next((p for p in places(table, question) if re.sub("[$€£%,]", "", p.text) == bare), None):
        return cell.node
    if re.fullmatch(r"\d+(?:\.\d+)?", bare):
        return Num(bare)
    return Text(text) if text in (*row_names(table), *column_names(table)) else None


def _lines(table: Table, question: str) -> list[Node]:
    """The row and the column that the question names best."""
    lines = {"row": row_names(table), "column": column_names(table)[1:]}
    best = {kind: max(names, key=lambda name: likeness(name, question), default="") for kind, names in lines.items()}
    return [Call(kind, (Text(name),)) for kind, name in best.items() if likeness(name, question) >= 0.5]


def _comparisons(table: Table, question: str) -> Iterator[Node]:
    """The best of a line, or which and how many of its cells pass a bound."""
    is_least = bool(_LEAST.search(question))
    amounts = [found.value for found in find_quantities(question) if not re.fullmatch(r"20\d\d", found.text)]
    bounds = [amount / size for amount in amounts if isinstance(amount, Fraction) for size in (1, 10**3, 10**6)]
    for line in _lines(table, question) if is_least or _GREATEST.search(question) else ():
        for bound in bounds:
            test = Binary("<" if is_least else ">", line, parse(format_value(bound))[0])
            yield from (Call("count", (test,)), Call("labels", (Call("select", (line, test)),)))
        if not bounds:
            yield Call("least" if is_least else "greatest", (line,))


def _spans(value: object) -> list[str]:
    if isinstance(value, Several):
        return [span for part in value.values for span in _spans(part)]
    return [format_decimal(value, 6) if isinstance(value, Number) else str(value)]


def _program(row: dict[str, Any], spans: list[str], table: Table, question: str) -> str | None:
    if row["answer_type"] == "arithmetic":
        return _derived(row["derivation"], float(row["answer"]), row["scale"], table, question)
    for tree in _comparisons(table, question):
        if is_match(_spans(value_of(tree, table)), spans):
            return program_text(tree)
    parts = [part for span in spans if (part := _span(span, table, question))]
    if row["answer_type"] == "count" or len(parts) < len(spans) or row.get("req_comparison"):
        return None
    tree = parts[0] if len(parts) == 1 else Call("list", tuple(parts))
    return None if value_of(tree, table) is None else program_text(tree)


class TatQA(FinancialTask):
    name = "tatqa"
    licence = "CC BY 4.0"
    protocol = (
        "TAT-QA's official exact match over all questions. The scale is never the label's: it is percent for a growth, "
        "a share or cells in %, none for a ratio or a count, and else the one that the table or passage states. "
        "`ignoring_scale` compares the bare numbers"
    )
    official_training_rows = 13215
    instructions = "Fetch it from dataset_raw/ at https://github.com/NExTplusplus/TAT-QA."

    def _read(self, file: Path, for_training: bool) -> Split:
        def convert(name: str, given: tuple[Problem, Table, dict[str, Any]]) -> Problem:
            shared, table, row = given
            answers = row["answer"] if isinstance(row["answer"], list) else [row["answer"]]
            spans = [span for answer in answers if (span := clean_text(str(answer)).strip())]
            question = clean_text(row["question"])
            return replace(
                shared,
                question=question,
                id=name,
                answer=_BETWEEN_SPANS.join(with_scale(span, row["scale"]) for span in spans),
                program=_program(row, spans, table, question) if for_training and spans else None,
                category=row["answer_type"],
            )

        split = Split()
        for page in read_json(file):
            table = read_statement(page["table"]["table"])
            # A heading is a sentence of its own, to be kept or left out by itself.
            passage = " ".join(re.sub(r"[.:]?$", ".", p["text"].strip(), count=1) for p in page["paragraphs"])
            task = self.task_of(table_key(page["table"]["table"])) if for_training else self.name
            shared = Problem("", table=table, context=clean_text(passage), task=task)
            split.read(file, ((row["uid"], (shared, table, row)) for row in page["questions"]), convert)
        split.files = [file.name]
        return split

    def read_training(self, folder: DataFolder) -> Split:
        return self._read(folder.file("tatqa_dataset_train.json", "tatqa_dataset_dev.json"), for_training=True)

    def read_test(self, folder: DataFolder) -> Split:
        return self._read(folder.file("tatqa_dataset_test_gold.json"), for_training=False)

    def _predicted(self, candidate: Candidate) -> list[str]:
        if candidate.program is None or isinstance(candidate.value, str | bool):
            return (candidate.answer or "").split(_BETWEEN_SPANS)
        return _spans(candidate.value)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        if candidate.answer is None or problem.answer is None:
            return False
        scale = implied_scale(candidate.program, problem)
        spans = [with_scale(span, scale) for span in self._predicted(candidate)]
        return is_match(spans, problem.answer.split(_BETWEEN_SPANS))

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        is_correct, gold = self.is_correct(chosen, problem), (problem.answer or "").split(_BETWEEN_SPANS)
        bare = [list(map(without_scale, spans)) for spans in (self._predicted(chosen), gold)]
        return {"accuracy": is_correct, "ignoring_scale": is_correct or (bool(chosen.answer) and is_match(*bare))}
