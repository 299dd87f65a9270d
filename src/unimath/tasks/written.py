"""Freely worded school problems, written by a language model. They need no download and carry no one else's licence.

    Our ferry left at 10:50 pm and took 35 minutes. When did we dock?   |   10:50 P.M. + minutes(35)

Scored by the answer's value. No validation problem is ever trained on, with any numbers.
"""

import random
from pathlib import Path

from ..data.synthetic.stories import answered, outcome
from ..data.synthetic.written import written_problems
from ..data.synthetic.written_questions import written_questions
from .downloads import DataFolder
from .task import Split, Task


def _as_written(held_out: bool) -> Split:
    problems = [written.as_written() for written in written_problems(held_out)]
    return Split([answered(problem, outcome(problem)) for problem in problems], ["written_problems"])


class Written(Task):
    name = "written"
    licence = "Apache-2.0"
    validation_share = 0.0

    def read_training(self, folder: DataFolder) -> Split:
        return _as_written(held_out=False)

    def read_validation(self, folder: DataFolder) -> Split:
        return _as_written(held_out=True)

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        """Each problem in turn, with other numbers each time."""
        rng = random.Random(seed)
        order = rng.sample(every := written_problems(held_out=False), len(every))
        return Split([order[n % len(order)].retold(rng) for n in range(count or len(order))], ["written_problems"])


class WrittenSheets(Task):
    """The same for questions on spreadsheets. No validation sheet is trained on."""

    name = "written_sheets"
    licence = "Apache-2.0"
    validation_share = 0.0

    def _split(self, held_out: bool) -> Split:
        return Split([answered(problem, outcome(problem)) for problem in written_questions(held_out)], [self.name])

    def read_training(self, folder: DataFolder) -> Split:
        return self._split(held_out=False)

    def read_validation(self, folder: DataFolder) -> Split:
        return self._split(held_out=True)
