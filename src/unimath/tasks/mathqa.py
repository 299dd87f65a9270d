"""MathQA: exam word problems with five options and a formula.

    a train covers 120 km in 3 hours . find its speed .   |   a ) 30 , b ) 40 , ...   |   divide(n0,n1)|

`mathqa` is scored on the subset of Jie et al. (2022), by value. `mathqa_original` is scored on the whole test set,
by the option nearest to the value.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from ..places import read_json
from ..processing.answer_reading import read_answer
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import Number, format_number, unsigned
from .downloads import DataFolder, Download
from .mathqa_notation import from_mathqa, is_formula, numbers_in
from .notation import restore_spacing, within
from .task import SkippedRow, Split, Task, twin_category, wording

_ARCHIVE = "https://math-qa.github.io/math-QA/data/MathQA.zip"
_ARCHIVE_CHECKSUM = "7344f30456a7aef3176d4866cc953b35b41bec44eda6b00cdbcfde2876b2f07a"
_SUBSET = "mathqa_{}_nodup_our_filtered.json"
_SUBSET_SOURCE = "https://raw.githubusercontent.com/allanj/Deductive-MWP/b1508c29faed6046200deb6785c9c122b91baf69"
_SUBSET_CHECKSUM = "802ec9d01cb2fb7f55713a4d96dadd34de0f646bdf00ed3ee75741e8689d4ae9"
TOLERANCE = 0.01


@dataclass(frozen=True)
class MathQAProblem(Problem):
    numbers: tuple[Fraction, ...] = ()
    options: tuple[Number | None, ...] = ()
    label: int = 0
    has_twin: bool = False


def _option_value(text: str) -> Number | None:
    text = re.sub(r"(?<=\d) ?([/.]) ?(?=\d)", r"\1", re.sub(r"(?<=\d) : (?=\d)", "/", text))
    text = re.sub(r"(?<=\d) , (?=\d{3})|(?<=\d),(?=\d)", "", re.sub(r"^[-–−] ", "-", text.strip()))
    values = [read_answer(text), *(found.value for found in find_quantities(text) if not found.in_words)]
    return next((value for value in values if isinstance(value, Number)), None)


def _options(text: str) -> tuple[Number | None, ...]:
    parts = re.split(r"(?:^|, ?|\[)'?[a-e] \) ", text)[1:]
    return tuple(_option_value(part.strip(" ']")) for part in parts) if len(parts) == 5 else ()


def _problem(name: Any, row: dict[str, Any]) -> MathQAProblem:
    text = row["Problem"]
    numbers = tuple(numbers_in(text))
    options, label = _options(row["options"]), "abcde".find(row["correct"])
    marked = row["answer"] if "answer" in row else options[label] if options else None
    try:
        program = from_mathqa(row["linear_formula"], numbers)
    except ProgramError:
        program = None
    return MathQAProblem(
        restore_spacing(text),
        name,
        task="mathqa",
        answer=row["correct"] if marked is None else format_number(Fraction(str(marked))),
        program=program,
        category=row.get("category"),
        numbers=numbers,
        options=options,
        label=label,
    )


def _sound_problem(name: Any, row: dict[str, Any]) -> MathQAProblem:
    problem = _problem(name, row)
    if not isinstance(read_answer(problem.answer or ""), Number):
        raise SkippedRow("the options are damaged, or the marked one is not a number")
    try:
        value = execute(problem.program or "").value
    except ProgramError as error:
        raise SkippedRow("the formula cannot be run") from error
    if not within(value, problem.answer, relative=TOLERANCE):
        raise SkippedRow("the formula does not give the marked option")
    return problem


@cache
def _sound_rows(file: Path) -> Split:
    return Split().read(file, ((f"{file.stem}-{n}", row) for n, row in enumerate(read_json(file))), _sound_problem)


class MathQA(Task):
    name = "mathqa"
    licence = "Apache-2.0, per third parties"
    protocol = "MathQA subset of Jie et al.: the value within 1% of the rounded answer"
    validation_share = 0.0
    downloads: ClassVar = {
        **{name: Download(_ARCHIVE, _ARCHIVE_CHECKSUM, name) for name in ("train.json", "dev.json", "test.json")},
        _SUBSET.format("test"): Download(f"{_SUBSET_SOURCE}/data/MathQA/{_SUBSET.format('test')}", _SUBSET_CHECKSUM),
    }
    training_files: Sequence[str] = (_SUBSET.format("train"), "train.json")
    test_file = _SUBSET.format("test")

    @property
    def folder_name(self) -> str:
        return "mathqa"

    def _wordings(self, file: Path | None) -> set[str]:
        return {wording(row["Problem"]) for row in read_json(file)} if file else set()

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file(*self.training_files)
        rows = _sound_rows(file)
        partial = file.name == "train.json" and len(rows.problems) + sum(rows.skip_counts.values()) < 29837
        return Split(list(rows.problems), [file.name], {k: list(v) for k, v in rows.skipped.items()}, partial)

    def read_validation(self, folder: DataFolder) -> Split:
        """The rows of dev that have no twin in train and are not in the subset's test."""
        known = self._wordings(folder.file(*self.training_files)) | self._wordings(folder.find(_SUBSET.format("test")))
        rows = _sound_rows(folder.file("dev.json"))
        return Split([problem for problem in rows.problems if wording(problem.question) not in known], list(rows.files))

    def read_test(self, folder: DataFolder) -> Split:
        file, trained = folder.file(self.test_file), self._wordings(folder.find(*self.training_files))

        def convert(name: Any, row: dict[str, Any]) -> Problem:
            return replace(_problem(name, row), has_twin=wording(row["Problem"]) in trained)

        return Split().read(file, ((row.get("id", n), row) for n, row in enumerate(read_json(file))), convert)

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        return from_mathqa(output, getattr(problem, "numbers", ())) if is_formula(output) else None

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return within(candidate.value, problem.answer, absolute=1e-4, relative=TOLERANCE)

    def categories(self, problem: Problem) -> list[str]:
        return [*super().categories(problem), twin_category(getattr(problem, "has_twin", False))]


class MathQAOriginal(MathQA):
    name = "mathqa_original"
    protocol = "MathQA multiple choice: the option nearest to the value is the marked one"
    training_files = ("train.json",)
    test_file = "test.json"

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        value = candidate.value
        if not isinstance(problem, MathQAProblem) or not isinstance(value, Number):
            return candidate.answer == "abcde"[getattr(problem, "label", 0)]
        distances = {
            place: unsigned(value - option) for place, option in enumerate(problem.options) if option is not None
        }
        return min(distances, key=distances.__getitem__, default=None) == problem.label
