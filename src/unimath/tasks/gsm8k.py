"""GSM8K: multi-step word problems, with rationales that carry calculator marks.

    Sam reads 12 pages a day. ...   |   He reads 12*7 = <<12*7=84>>84 pages. #### 84

Scored as OpenAI's own code does, by the final number.
"""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from ..files.json_lines import read_records
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_syntax import Node, Num, Ref, parse, rewrite
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.solving_vote import Candidate, read_output
from .downloads import DataFolder, Download
from .notation import program_text, within
from .task import SkippedRow, Split, Task

_SOURCE = "https://raw.githubusercontent.com/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c"
_CHECKSUMS = {
    "train.jsonl": "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
    "test.jsonl": "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
}
_MARK = re.compile(r"<<([^<>=]*)=[^<>]*>>")


def from_marks(rationale: str, question: str) -> str:
    """A number that an earlier mark gave refers to that mark, unless it is used up and the question has it too."""
    given = {Fraction(text) for found in find_quantities(question) for text in found.literals if ":" not in text}
    steps: list[Node] = []
    results: dict[Any, int] = {}
    used: set[int] = set()

    def link(node: Node) -> Node:
        step = results.get(Fraction(node.text)) if isinstance(node, Num) else None
        if step is None or (isinstance(node, Num) and step in used and Fraction(node.text) in given):
            return node
        used.add(step)
        return Ref(step)

    for mark in _MARK.findall(rationale):
        source = re.sub(r"(?<!\d)\.(?=\d)", "0.", mark.replace(",", "").strip().removeprefix("+"))
        steps.append(rewrite(parse(source)[0], link))
        results[execute(tuple(steps)).value] = len(steps)
    if not steps:
        raise ProgramError("the rationale has no calculator marks")
    return program_text(*steps)


def _problem(name: Any, row: dict[str, str]) -> Problem:
    rationale, _, answer = row["answer"].rpartition("####")
    explanation = " ".join(_MARK.sub("", rationale).split())
    answer, marks = answer.strip().replace(",", ""), f"{min(len(_MARK.findall(rationale)), 6)} marks"
    return Problem(row["question"], name, task="gsm8k", answer=answer, explanation=explanation, category=marks)


def _training_problem(name: str, row: dict[str, str]) -> Problem:
    problem = _problem(name, row)
    try:
        program = from_marks(row["answer"], problem.question)
    except ProgramError as error:
        raise SkippedRow("the calculator marks are missing or cannot be run") from error
    if not within(execute(program).value, problem.answer, absolute=1e-6):
        raise SkippedRow("the last calculator mark is not the answer")
    return replace(problem, program=program)


class Gsm8k(Task):
    name = "gsm8k"
    licence = "MIT"
    protocol = "GSM8K exact match of the final number"
    official_training_rows = 7473
    validation_share = 0.05
    downloads: ClassVar = {
        name: Download(f"{_SOURCE}/grade_school_math/data/{name}", sha256) for name, sha256 in _CHECKSUMS.items()
    }

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file("train.jsonl")
        return Split().read(file, ((f"train-{n}", row) for n, row in enumerate(read_records(file))), _training_problem)

    def read_test(self, folder: DataFolder) -> Split:
        file = folder.file("test.jsonl")
        return Split().read(file, enumerate(read_records(file)), _problem)

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        return from_marks(output, problem.question) if _MARK.search(output) else None

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        if "####" in output:
            return read_output(output.rpartition("####")[2], 1.0, "answer", problem)
        return super().read_prediction(output, problem)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return within(candidate.value, problem.answer, absolute=1e-6)
