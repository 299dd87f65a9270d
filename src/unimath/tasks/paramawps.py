"""ParaMAWPS, as extra training data: rewordings of MAWPS problems.

Mia has 9 pens and loses 4. How many are left?   |   x=(9.0-4.0)   |   5.0
"""

import re
from functools import partial
from pathlib import Path
from typing import Any

from ..files.json_lines import read_records
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.values import Scalar, format_value
from .algebra import Algebra
from .downloads import DataFolder
from .equation_notation import from_equations
from .notation import restore_spacing, within
from .svamp import Svamp
from .task import SkippedRow, Split, Task, is_held_out

_TWIN_OVERLAP = 0.5
_RELATED = ((Svamp(), "train.csv"), (Algebra(), "alg514/validset.json"))
Shingles = frozenset[tuple[str, ...]]


def _seed(name: int | str) -> int:
    """A rewording's id ends in the id of the problem that it rewords."""
    return int(name) % 10_000


def _shingles(text: str) -> Shingles:
    """Runs of four words, without the numbers."""
    words = re.findall(r"[a-z]+", text.lower())
    return frozenset(zip(words, words[1:], words[2:], words[3:], strict=False))


def _validation_texts(root: Path) -> list[Shingles]:
    """Both tasks share problems with MAWPS. One whose files are absent has no validation score to protect."""
    present = [task for task, file in _RELATED if (root / task.name / file).exists()]
    return [_shingles(problem.question) for task in present for problem in task.load("validation", root).problems]


def _numbers(text: str) -> set[Scalar]:
    return {quantity.value for quantity in find_quantities(text)}


def _has_twin(text: str, others: list[Shingles]) -> bool:
    own = _shingles(text)
    return any(len(own & other) >= _TWIN_OVERLAP * len(own | other) for other in others if not own.isdisjoint(other))


def _problem(texts: dict[int, str], twinned_seeds: set[int], name: int, row: dict[str, Any]) -> Problem:
    if _seed(name) in twinned_seeds:
        raise SkippedRow("the row rewords a validation row of another task")
    equation = re.sub(r"[A-Za-z]+", "x", row["equation"])
    program = from_equations([equation], ["x"])
    try:
        value = execute(program).value
    except ProgramError as error:
        raise SkippedRow("the equation cannot be solved") from error
    if not within(value, str(row["ans"]), absolute=0.01):
        raise SkippedRow("the equation does not give the answer")
    question = restore_spacing(row["original_text"])
    if _numbers(re.sub(r"[^\d.]", " ", equation)) & (_numbers(texts.get(_seed(name), "")) - _numbers(question)):
        raise SkippedRow("the rewording has lost a number that the equation needs")
    return Problem(question, name, task="paramawps", answer=format_value(value), program=program)


class ParaMawps(Task):
    name = "paramawps"
    licence = "CC BY-NC-SA 4.0"
    non_commercial = True
    validation_share = 0.05
    is_scored = False
    # Its seed problems are trained on as part of svamp.
    calibrates = False
    instructions = (
        "Save the rows of `ParaMAWPS` in https://github.com/Starscream-11813/Variational-Mathematical-Reasoning "
        "as JSON Lines of id, original_text, equation and ans."
    )

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file("train.jsonl")
        rows, held_out = list(read_records(file)), _validation_texts(folder.root)
        texts = {row.get("id", 0): row.get("original_text", "") for row in rows}
        twinned = {_seed(name) for name, text in texts.items() if _has_twin(text, held_out)}
        return Split().read(file, ((row["id"], row) for row in rows), partial(_problem, texts, twinned))

    def is_validation(self, problem: Problem) -> bool:
        return is_held_out(str(_seed(problem.id or 0)), self.validation_share)
