"""The workings that the reasoner is tuned on. Only data that allows commercial use is among them."""

import hashlib
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..data.canonical_form import to_tree
from ..data.gsm8k_workings import lines_of_rationale
from ..files.json_lines import read_records
from ..places import PACKAGE
from ..processing.errors import UniMathError
from ..processing.processing_prompts import Prompter
from ..processing.program_syntax import parse, unparse
from ..processing.records import Problem
from ..processing.solving_vote import read_output
from ..reasoner.grammar import ANSWER
from ..reasoner.prompts import problem_text
from ..reasoner.replay import Turn, replay
from ..tasks import get_task

logger = logging.getLogger(__name__)

_WORKINGS = PACKAGE / "data" / "workings"
# For each task, the rows to draw, if not all.
_TABLE_TASKS = {"written_sheets": None, "tatqa": None, "finqa": None, "generated_sheets": 800, "generated": 3000}
TASKS = ("gsm8k", "written", "mathqa", *_TABLE_TASKS)


@dataclass(frozen=True)
class Lesson:
    task: str
    text: str
    turns: list[Turn]


def key_of(problem: Problem) -> str:
    return hashlib.sha256(problem.question.encode()).hexdigest()[:7]


def stored_workings(task: str) -> dict[str, str]:
    return dict(re.findall(r"(?m)^(\w+) (.+)", (_WORKINGS / f"{task}.txt").read_text(encoding="utf-8")))


def _workings(name: str, data_dir: Path | None) -> Iterator[tuple[Problem, list[str]]]:
    """Of training rows alone."""
    task = get_task(name)
    if name in _TABLE_TASKS:
        for problem in task.training_rows(data_dir, _TABLE_TASKS[name], 0).problems:
            if problem.table and problem.program:
                yield problem, [f"{ANSWER}: {unparse((to_tree(parse(problem.program)),))}"]
    elif name == "gsm8k":
        rationales = {
            row["question"]: row["answer"] for row in read_records(task.data_folder(data_dir).file("train.jsonl"))
        }
        for problem in task.load("train", data_dir).problems:
            yield problem, lines_of_rationale(rationales[problem.question], problem.question)
    else:
        stored = stored_workings(name)
        for problem in task.load("train", data_dir).problems:
            if working := stored.pop(key_of(problem), None):
                yield problem, working.split(" | ")


def lessons_of(name: str, prompter: Prompter, data_dir: Path | None) -> list[Lesson]:
    """Those that pass the constraint and give the row's answer. `prompter` shortens a problem as the solver would."""
    task, workings, lessons = get_task(name), list(_workings(name, data_dir)), []
    for problem, lines in workings:
        try:
            shown = prompter.prompt(problem).problem
            turns, program = replay(shown, lines)
        except UniMathError:
            continue
        if task.is_correct(read_output(program, 1.0, "program", shown), problem):
            lessons.append(Lesson(name, problem_text(shown), turns))
    logger.info("%s: %d of %d workings hold", name, len(lessons), len(workings))
    return lessons
