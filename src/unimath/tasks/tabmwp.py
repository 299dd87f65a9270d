"""TabMWP: word problems over a table.

    How much more does a kite cost than a ball?   |   kite | $8.50 / ball | $2.25   |   6.25

Scored by PromptPG's official protocol (`tabmwp_protocol`).
"""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from ..places import read_json
from ..processing.answer_comparing import match_choice
from ..processing.answer_reading import read_answer
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.tables import Table, as_table
from ..processing.values import Clock, Duration
from .downloads import DataFolder, Download
from .tabmwp_protocol import extract, is_right
from .task import Split, Task, is_held_out, twin_category, wording

_SOURCE = "https://raw.githubusercontent.com/lupantech/PromptPG/5a1a52214521590b075f545b76a4f5ce666345e3/data/tabmwp"
_CHECKSUMS = {
    "problems_train.json": "63e57d9a212740f080d4e08657d7aeda3d9f95b26c74a1bdfd9c576846d9b828",
    "problems_test.json": "c47607dad36477725087cb4e5317fe1e89a69dfed404eca430673bda36fda45c",
}
_DEV_VALIDATION_SHARE = 0.2
_CHOICES = 4


@dataclass(frozen=True)
class _TestRow(Problem):
    has_twin: bool = False


def _rebuilt_choices(answer: str, table: Table, question: str, rng: random.Random) -> tuple[str, ...]:
    """Choices for a row that lost its own: the answer, and others of its kind from the table."""
    value = read_answer(answer)
    if isinstance(value, Duration):
        others = [str(Duration(value.minutes + 15 * n)) for n in (-3, -2, -1, 1, 2, 4) if value.minutes + 15 * n > 0]
    elif isinstance(value, Clock):
        others = [cell for row in table.body for cell in row if isinstance(read_answer(cell), Clock)]
    else:
        labels = [row[0] for row in table.body]
        others = labels if any(match_choice(label, [answer]) == 0 for label in labels) else list(table.header[1:])
        named = [label for label in others if label.lower() in question.lower()]
        others = named if len(named) > 1 else others
    others = sorted({other for other in others if other and match_choice(other, [answer]) is None})
    choices = [answer, *rng.sample(others, min(len(others), _CHOICES - 1))]
    rng.shuffle(choices)
    return tuple(choices) if others else ()


def _problem(name: str, row: dict[str, Any]) -> Problem:
    table = as_table(row["table"], row.get("table_title") or "")
    choices = tuple(row.get("choices") or ())
    rng = random.Random(name)
    # Half of such rows get choices again, so that the model meets both forms.
    if "choices" in row.get("unknown_fields", ()) and row["ques_type"] == "multi_choice" and rng.random() < 0.5:
        choices = _rebuilt_choices(row["answer"], table, row["question"], rng)
    return Problem(
        row["question"],
        name,
        table=table,
        choices=choices,
        unit=row.get("unit"),
        task="tabmwp",
        answer=row["answer"],
        explanation=row.get("solution"),
        category=row.get("ans_type"),
    )


def _read(file: Path) -> Split:
    return Split().read(file, read_json(file).items(), _problem)


class TabMWP(Task):
    name = "tabmwp"
    licence = "CC BY-NC-SA 4.0"
    non_commercial = True
    protocol = "TabMWP's official answer extraction and normalisation (PromptPG)"
    official_training_rows = 23059
    validation_share = 0.09
    downloads: ClassVar = {name: Download(f"{_SOURCE}/{name}", sha256) for name, sha256 in _CHECKSUMS.items()}

    def read_training(self, folder: DataFolder) -> Split:
        """A copy of train without solutions borrows those of dev1k, of which a fifth stays for validation."""
        split = _read(folder.file("problems_train.json"))
        dev = folder.find("problems_dev1k.json")
        if dev and not any(problem.explanation for problem in split.problems):
            split.read(dev, read_json(dev).items(), lambda name, row: replace(_problem(name, row), task="tabmwp_dev"))
        return split

    def read_test(self, folder: DataFolder) -> Split:
        split = _read(folder.file("problems_test.json", "problems_test1k.json"))
        if folder.find("problems_train.json"):
            trained = {wording(row.question) for row in self.read_training(folder).problems}
            split.problems = [
                _TestRow(**vars(row), has_twin=wording(row.question) in trained) for row in split.problems
            ]
        return split

    def categories(self, problem: Problem) -> list[str]:
        twins = [twin_category(problem.has_twin)] if isinstance(problem, _TestRow) else []
        return [*super().categories(problem), *twins]

    def is_validation(self, problem: Problem) -> bool:
        labels = "".join(row[0] for row in problem.table.rows) if problem.table else ""
        share = _DEV_VALIDATION_SHARE if problem.task == "tabmwp_dev" else self.validation_share
        return is_held_out(wording(problem.question + labels), share)

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        candidate = super().read_prediction(output, problem)
        is_program = (
            candidate.program is not None
            and candidate.answer is not None
            and re.search(r"[(;+*#]|\d\s*-|\s/\s", output)
        )
        states_a_sum = isinstance(candidate.value, bool) and not problem.choices  # as `8 + 2 = 10` does
        if is_program and not states_a_sum:
            return candidate
        answer = extract(output, problem.choices)
        return Candidate(output, 1.0, answer=answer, value=read_answer(answer))

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        if candidate.answer is None or problem.answer is None:
            return False
        answer = candidate.answer.replace("-$", "-") if candidate.program else candidate.answer
        if problem.choices and answer not in problem.choices:
            answer = (
                problem.choices[candidate.choice] if candidate.choice is not None else extract(answer, problem.choices)
            )
        return is_right(answer, problem.answer, problem.unit)
