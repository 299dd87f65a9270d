"""ALG514, DRAW-1K and Dolphin1878, in MWPToolkit's files: word problems that call for equations.

    Two numbers add up to 54 and differ by 12 . Find the larger .   |   m+n=54.0 ; m-n=12.0   |   [33.0, 21.0]

ALG514 and DRAW label every unknown, whichever is asked for, and their equations are rearranged. So their training
programs are written ones. Dolphin labels what is asked, and its own equations are converted.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..places import read_json
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import Several, format_value
from .algebra_protocol import (
    AlgebraProblem,
    answer_is_in_label,
    answer_is_label,
    read_solutions,
    unknowns_are_label,
)
from .downloads import DataFolder
from .equation_notation import from_equations
from .notation import restore_spacing
from .task import SkippedRow, Split, Task

SETS = ("alg514", "draw", "dolphin1878")
WRITTEN_PROGRAMS = Path(__file__).with_name("algebra_programs.json")
WRITTEN_BY = "model-labelled: programs written by a language model from the questions and answers"

_TREEBANK_MARKS = {"-LRB-": "(", "-RRB-": ")", "`` ": '"', " ''": '"'}
_LIST_SEPARATOR = re.compile(r";|,(?!\d{3}\b)| and ")


def _as_typed(text: str) -> str:
    for mark, typed in _TREEBANK_MARKS.items():
        text = text.replace(mark, typed)
    return restore_spacing(text)


def _problem(source: str, name: str, row: dict[str, Any]) -> AlgebraProblem:
    is_dolphin = source == "dolphin1878"
    answer = row["ans"] if is_dolphin else "; ".join(f"{value:.12g}" for value in row["ans"])
    return AlgebraProblem(
        " ".join(row["text"].split()) if is_dolphin else _as_typed(row["original_text"]),
        name,
        task="algebra",
        answer=answer,
        category=source,
        accepted=tuple(map(read_solutions, answer.split("|"))),
        labels_unknowns=not is_dolphin,
    )


@cache
def _written_programs() -> dict[str, str]:
    return dict(read_json(WRITTEN_PROGRAMS))


def _from_dolphin(row: dict[str, Any]) -> str:
    unknowns, *equations = (line.partition(":")[2] for line in row["equations"])
    asked = unknowns.split(",")
    program = from_equations(equations, asked)
    # The equations seldom say that the numbers are positive, even where the text does.
    if "positive" in row["text"].lower() and len(execute(program).solutions) > 1:
        return from_equations([*equations, f"{asked[0]}>0"], asked)
    return program


def _training_problem(source: str, name: str, row: dict[str, Any]) -> Problem:
    """Its answer is the program's, which is what the question asks for."""
    problem = _problem(source, name, row)
    if problem.labels_unknowns and name not in _written_programs():
        raise SkippedRow("no program was written for the row")
    try:
        program = _written_programs()[name] if problem.labels_unknowns else _from_dolphin(row)
        result = execute(program)
    except ProgramError as error:
        raise SkippedRow("the equations cannot be solved") from error
    found = Candidate(program, 1.0, value=result.value, solutions=result.solutions)
    # A written program was read against its question, so it need not find the unknowns that nobody asked for.
    gives_answer = answer_is_in_label if problem.labels_unknowns else answer_is_label
    if not (gives_answer(found, problem) or unknowns_are_label(found, problem)):
        raise SkippedRow("the program does not give the answer")
    labelled_by = WRITTEN_BY if problem.labels_unknowns else None
    return replace(problem, answer=format_value(result.value), program=program, labelled_by=labelled_by)


def _read(folder: DataFolder, file_name: str, convert: Callable[[str, str, dict[str, Any]], Problem]) -> Split:
    split = Split()
    for source in SETS:
        file = folder.file(f"{source}/{file_name}")
        rows = read_json(file)
        split.read(file, zip(_names(source, rows), rows, strict=True), partial(convert, source))
        split.files[-1] = f"{source}/{file_name}"
    return split


def _names(source: str, rows: Sequence[dict[str, Any]]) -> list[str]:
    """An id can repeat within a file, and predictions are matched by id."""
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        name = f"{source}-{row.get('id')}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
    return names


class Algebra(Task):
    name = "algebra"
    protocol = (
        "answer accuracy: the answer has every labelled value and no other, in any order, within 1e-3 (1e-5 of a value "
        "over 100). ALG514 and DRAW label all unknowns and not which is asked, so there it is also right if the "
        "program's unknowns are the labelled values and the answer is among them. Beside it, `among_labels` asks only "
        "that the answer's values be labelled ones, and `solved` accepts right unknowns whatever the last step"
    )
    validation_share = 0.0
    instructions = (
        "Fetch the folders alg514, draw and dolphin1878 from `dataset` in https://github.com/LYH-YF/MWPToolkit."
    )

    def read_training(self, folder: DataFolder) -> Split:
        return _read(folder, "trainset.json", _training_problem)

    def read_validation(self, folder: DataFolder) -> Split:
        return _read(folder, "validset.json", _problem)

    def read_test(self, folder: DataFolder) -> Split:
        return _read(folder, "testset.json", _problem)

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        """An answer in words may list its values: `33, 21`, or `4 and 6 or -6 and -4`."""
        candidate = super().read_prediction(output, problem)
        if candidate.value is not None and not isinstance(candidate.value, str):
            return candidate
        solutions = read_solutions(_LIST_SEPARATOR.sub(";", candidate.answer or output))
        return replace(candidate, value=Several(tuple(map(Several, solutions)), either=True))

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        if not isinstance(problem, AlgebraProblem):
            return super().is_correct(candidate, problem)
        return answer_is_label(candidate, problem) or (
            unknowns_are_label(candidate, problem) and answer_is_in_label(candidate, problem)
        )

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        verdicts = super().verdicts(chosen, beams, problem)
        if isinstance(problem, AlgebraProblem):
            verdicts["among_labels"] = answer_is_in_label(chosen, problem)
            verdicts["solved"] = verdicts["accuracy"] or unknowns_are_label(chosen, problem)
        return verdicts
