"""SVAMP: one-unknown word problems. Trains on MAWPS and ASDiv-a.

    Mia has number0 pens and loses number1 . How many are left ?   |   9.0 4.0   |   - number0 number1

Scored by the value of the answer, sign included, on the raw text of SVAMP.json.
"""

import csv
import re
from fractions import Fraction
from typing import Any, ClassVar

from ..places import read_json
from ..processing.answer_comparing import same_answer
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_syntax import Binary, Node
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import format_number
from .downloads import DataFolder, Download
from .notation import literal, program_text, restore_spacing, within
from .task import SkippedRow, Split, Task

_SOURCE = "https://raw.githubusercontent.com/arkilpatel/SVAMP/78e727689e1c1bebfc4be39c446898e8e10b0518"


def from_prefix(equation: str, numbers: list[Fraction]) -> str:
    stack: list[Node] = []
    try:
        for token in reversed(equation.split()):
            if token in ("+", "-", "*", "/"):
                stack.append(Binary(token, stack.pop(), stack.pop()))
            else:
                stack.append(literal(numbers[int(token[6:])] if token.startswith("number") else Fraction(token)))
        (tree,) = stack
    except (IndexError, ValueError, ZeroDivisionError) as error:
        raise ProgramError("the equation is malformed") from error
    return program_text(tree)


def _training_problem(place: int, row: dict[str, str]) -> Problem:
    numbers = [Fraction(number) for number in row["Numbers"].split()]
    question = re.sub(r"number(\d+)", lambda slot: format_number(numbers[int(slot[1])]), row["Question"])
    program = from_prefix(row["Equation"], numbers)
    value = execute(program).value
    if not same_answer(value, row["Answer"], tolerance=0.01):
        raise SkippedRow("the equation does not give the answer")
    # Some labels are rounded, so the equation's own value is kept.
    answer = str(value) if isinstance(value, Fraction) else row["Answer"]
    return Problem(restore_spacing(question), f"train-{place}", task="svamp", answer=answer, program=program)


def _test_problem(name: str, row: dict[str, Any]) -> Problem:
    question = f"{row['Body'].strip()} {row['Question'].strip()}"
    return Problem(question, name, task="svamp", answer=str(row["Answer"]), category=row.get("Type"))


class Svamp(Task):
    name = "svamp"
    licence = "MIT; ASDiv is CC BY-NC 4.0"
    non_commercial = True
    protocol = "SVAMP answer accuracy: the value, sign included, within 1e-4"
    official_training_rows = 3138
    downloads: ClassVar = {
        "SVAMP.json": Download(
            f"{_SOURCE}/SVAMP.json", "5be77703a6d891ae476d7c082787ad361392aa02453b132516cdd5f4e7934e3e"
        ),
        # We know no checksum of the official file, so the commit alone pins it.
        "train.csv": Download(f"{_SOURCE}/data/mawps-asdiv-a_svamp/train.csv", None),
    }

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file("train.csv")
        with file.open(encoding="utf-8-sig", newline="") as lines:
            return Split().read(file, enumerate(csv.DictReader(lines)), _training_problem)

    def read_test(self, folder: DataFolder) -> Split:
        file = folder.file("SVAMP.json")
        return Split().read(file, ((row["ID"], row) for row in read_json(file)), _test_problem)

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        if not re.fullmatch(r"\s*(?:[-+*/] \S+ .*|number\d+\s*)", output):
            return None
        found = find_quantities(problem.question)
        return from_prefix(output, [q.value for q in found if isinstance(q.value, Fraction) and not q.in_words])

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return within(candidate.value, problem.answer, absolute=1e-4)
