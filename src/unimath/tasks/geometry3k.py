"""Geometry3K: textbook problems whose numbers are mostly in the picture.

    Find x.   |   a triangle with 9, 12 and x on its sides   |   15

`geometry3k` gives the four choices, and is scored as Inter-GPS's own code does, less its credit for guesses: a value is
right if no choice is nearer to it than the labelled one. `geometry3k_open` gives none, and needs the value itself.
The logic forms are never read here.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..places import read_json
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import Number
from .downloads import DataFolder
from .task import SkippedRow, Split, SplitName, Task

# Choices are rounded, often after a rounded step.
TOLERANCE = 0.01
_HALF_A_TENTH = 0.05


@dataclass(frozen=True)
class DiagramProblem(Problem):
    choice_values: tuple[float | None, ...] = ()
    label: int = 0


def _value(written: object) -> float | None:
    try:
        return float(written)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return None


def _problem(with_choices: bool, name: int, folder: Path) -> DiagramProblem:
    row = read_json(folder / "data.json")
    if not row["problem_text"].strip():
        raise SkippedRow("the row has no text")
    label = "ABCD".index(row["answer"])
    values = tuple(map(_value, row["precise_value"]))
    return DiagramProblem(
        row["problem_text"],
        name,
        image=folder / "img_diagram.png",
        choices=tuple(row["choices"]) if with_choices else (),
        answer=row["choices"][label] if values[label] is None else f"{values[label]:.10g}",
        category=next(iter(row["problem_type_goal"]), None),
        choice_values=values,
        label=label,
    )


class Geometry3K(Task):
    licence = "MIT for the repository; the diagrams are from textbooks"
    official_training_rows = 2101
    instructions = "Unzip train.zip, val.zip and test.zip from https://github.com/lupantech/InterGPS (data/geometry3k)."
    folder_name = "geometry3k"

    def __init__(self, with_choices: bool = True) -> None:
        self.with_choices = with_choices
        self.name = "geometry3k" if with_choices else "geometry3k_open"
        self.protocol = (
            "no choice is nearer to the value than the labelled one; no credit for guesses"
            if with_choices
            else "without choices: the value is within 1% or 0.05 of the labelled one"
        )

    def _read(self, part: Path) -> Split:
        rows = sorted((int(row.name), row) for row in part.iterdir() if row.name.isdecimal())
        return Split().read(part, rows, partial(_problem, self.with_choices))

    def read_training(self, folder: DataFolder) -> Split:
        return self._read(folder.file("train"))

    def read_test(self, folder: DataFolder) -> Split:
        return self._read(folder.file("test"))

    def is_validation(self, problem: Problem) -> bool:
        return False

    def load(self, split: SplitName, data_dir: Path | None = None) -> Split:
        if split == "validation":
            return self._read(self.data_folder(data_dir).file("val"))
        return super().load(split, data_dir)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        assert isinstance(problem, DiagramProblem)
        wanted = problem.choice_values[problem.label]
        if wanted is None or not isinstance(candidate.value, Number):
            return candidate.choice == problem.label
        value = float(candidate.value)
        if self.with_choices:
            return all(
                abs(value - wanted) <= abs(value - other) for other in problem.choice_values if other is not None
            )
        return abs(value - wanted) <= max(_HALF_A_TENTH, TOLERANCE * abs(wanted))
