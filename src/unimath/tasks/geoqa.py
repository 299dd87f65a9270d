"""GeoQA, in UniGeo's English: geometry problems with a diagram and four choices.

    In △ABC, ∠A = N_0 and ∠B = N_1. Find ∠C.   |   [50, 60]   |   g_minus C_3 N_0 g_minus V_0 N_1

Scored as GeoQA's own code does. Top-1 runs the best program and matches its value to a choice. Top-10 takes the
first of ten programs whose value matches any choice.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..files.json_lines import read_records
from ..places import read_json
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_syntax import Node, Num, Ref, unparse
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import Number
from .downloads import DataFolder
from .notation import PI, expand, literal, program_text, restore_spacing, within
from .task import SkippedRow, Split, Task
from .unigeo_pickles import UNIGEO_INSTRUCTIONS, read_pickle

TOLERANCE = 1e-3
# By row id, for the training rows on which the search is in doubt.
WRITTEN_PROGRAMS = Path(__file__).with_name("geoqa_programs.json")
WRITTEN_BY = "model-labelled: programs written by a language model from the questions and answers"

_CONSTANTS = (Num("30"), Num("60"), Num("90"), Num("180"), Num("360"), PI, Num("0.618"))
_FORMULAS = {
    "g_equal": "#1",
    "g_double": "#1 * 2",
    "g_half": "#1 / 2",
    "g_add": "#1 + #2",
    "g_minus": "#1 - #2",
    "g_mul": "#1 * #2",
    "g_divide": "#1 / #2",
    "g_bili": "#1 / #2 * #3",
    "gougu_add": "hypot(#1, #2)",
    "gougu_minus": "leg(#1, #2)",
    "cal_circle_area": "pi * #1 ^ 2",
    "cal_circle_perimeter": "2 * pi * #1",
    "cal_cone": "pi * #1 * #2",
    **{f"g_{name}": f"{name}(#1)" for name in ("sin", "cos", "tan", "asin", "acos")},
}


@dataclass(frozen=True)
class GeoProblem(Problem):
    numbers: tuple[float, ...] = ()
    choice_values: tuple[float | None, ...] = ()
    label: int | None = None


def _operand(token: str, numbers: Sequence[float], steps: int) -> Node:
    kind, _, place = token.partition("_")
    pools: dict[str, Sequence[Node]] = {
        "N": list(map(literal, numbers)),
        "C": _CONSTANTS,
        "V": [Ref(n + 1) for n in range(steps)],
    }
    if kind not in pools or not place.isdecimal() or int(place) >= len(pools[kind]):
        raise ProgramError("the program has an unknown operand")
    return pools[kind][int(place)]


def from_geoqa(tokens: Sequence[str], numbers: Sequence[float]) -> str:
    starts = [place for place, token in enumerate(tokens) if token in _FORMULAS]
    if starts[:1] != [0]:
        raise ProgramError("the program does not start with an operator")
    steps: list[Node] = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        operands = [_operand(token, numbers, len(steps)) for token in tokens[start + 1 : end]]
        step = expand(_FORMULAS[tokens[start]], operands)
        if tokens[start] == "g_minus":  # an absolute difference, which we write with the larger first
            difference = execute((*steps, step)).value
            step = expand("#2 - #1", operands) if isinstance(difference, Number) and difference < 0 else step
        steps.append(step)
    return program_text(*steps)


def _number_text(number: float) -> str:
    return unparse((literal(number),)).replace(" ", "")


def _question(row: dict[str, Any], numbers: Sequence[float], is_test: bool) -> str:
    """A test row counts even if a slot has no number."""
    spaced = restore_spacing(row.get("processed_problem") or " ".join(row.get("token_list") or ()))
    text = row.get("English_problem") or re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", spaced)
    slots = [int(slot) for slot in re.findall(r"N_(\d+)", text)]
    if not is_test and (not text or max(slots, default=-1) >= len(numbers)):
        raise SkippedRow("the text or its numbers are missing")
    filled = {f"N_{place}": _number_text(number) for place, number in enumerate(numbers)}
    return re.sub(r"N_\d+", lambda slot: filled.get(slot[0], slot[0]), text)


def _problem(folder: Path, is_test: bool, name: int, row: dict[str, Any]) -> GeoProblem:
    numbers = tuple(map(float, row["numbers"] or ()))
    if row["target_number"] is None and not is_test:
        raise SkippedRow("the row has no answer")
    values = tuple(None if value is None else float(value) for value in row.get("choice_nums") or ())
    program = None
    try:
        program = from_geoqa(row["manual_program"], numbers) if row.get("manual_program") else None
    except ProgramError:
        if not is_test:
            raise
    image, topics = row.get("image"), row.get("formal_point")
    return GeoProblem(
        _question(row, numbers, is_test),
        name,
        image=folder / image if isinstance(image, str) else image,
        choices=tuple(
            str(text) if v is None else f"{v:.6f}".rstrip("0").rstrip(".")
            for text, v in zip(row.get("choices") or (), values, strict=False)
        ),
        task="geoqa",
        answer=f"{row['target_number']:.10g}",
        program=program,
        category=row.get("problem_type") or (min(topics) if topics else None),
        numbers=numbers,
        choice_values=values,
        label=row.get("label"),
    )


def _with_program(problem: Problem, program: str | None) -> Problem:
    """The answer is checked, since another copy of the data may number its rows otherwise."""
    if problem.program is not None or program is None:
        return problem
    if not within(execute(program).value, problem.answer, absolute=TOLERANCE, relative=TOLERANCE):
        return problem
    return replace(problem, program=program, labelled_by=WRITTEN_BY)


def _choice(candidate: Candidate, problem: GeoProblem) -> int | None:
    value = candidate.value
    if isinstance(value, Number):
        return next(
            (n for n, c in enumerate(problem.choice_values) if c is not None and abs(value - c) <= TOLERANCE), None
        )
    return candidate.choice


class GeoQA(Task):
    name = "geoqa"
    protocol = "GeoQA top-1: the best program's value matches the labelled choice within 1e-3; top-10 beside it"
    official_training_rows = 4244
    reports_top10 = True
    instructions = UNIGEO_INSTRUCTIONS

    def _read(self, files: Sequence[Path], is_test: bool) -> Split:
        split = Split()
        for file in files:
            rows = read_pickle(file) if file.suffix == ".pk" else read_records(file)
            split.read(file, ((row["id"], row) for row in rows), partial(_problem, file.parent, is_test))
        return split

    def read_training(self, folder: DataFolder) -> Split:
        files = [folder.file("calculation_train.pk", "trainval_no_programs.jsonl"), folder.find("calculation_val.pk")]
        return self._read([file for file in files if file], is_test=False)

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        rows, written = super().training_rows(data_dir, count, seed), read_json(WRITTEN_PROGRAMS)
        rows.problems = [_with_program(problem, written.get(str(problem.id))) for problem in rows.problems]
        return rows

    def read_test(self, folder: DataFolder) -> Split:
        return self._read([folder.file("calculation_test.pk", "test.jsonl")], is_test=True)

    def outputs_of(self, prediction: Any) -> list[str]:
        """A program may come as a list of its tokens."""
        if isinstance(prediction, list) and prediction and str(prediction[0]) in _FORMULAS:
            prediction = [prediction]
        listed = prediction if isinstance(prediction, list) else [prediction]
        return super().outputs_of(
            [" ".join(map(str, output)) if isinstance(output, list) else output for output in listed]
        )

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        tokens = output.split()
        return from_geoqa(tokens, getattr(problem, "numbers", ())) if tokens and tokens[0] in _FORMULAS else None

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        if isinstance(problem, GeoProblem) and problem.label is not None:
            return _choice(candidate, problem) == problem.label
        return within(candidate.value, problem.answer, absolute=TOLERANCE)

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        verdicts = {
            "accuracy": bool(beams) and self.is_correct(beams[0], problem),
            "voted": self.is_correct(chosen, problem),
        }
        if isinstance(problem, GeoProblem) and problem.label is not None:
            matches = (choice for beam in beams if (choice := _choice(beam, problem)) is not None)
            verdicts["top10"] = next(matches, None) == problem.label
        return verdicts
