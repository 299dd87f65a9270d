"""Scores a model or a file of predictions on a task."""

import logging
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..engines.waiting import on_every_rank, rank
from ..modeling_unimath.ranks import world_size
from ..processing.errors import InputError
from ..processing.records import Problem
from ..processing.solving_path import Attempt
from ..processing.solving_vote import Candidate
from ..solver import Solver
from ..tasks import Split, Task
from ..tasks.task import SplitName
from .report import Report, Scored

logger = logging.getLogger(__name__)

TOP = 10
_WINDOW = 96
NO_OUTPUT = Candidate("", 0.0, error="There is no prediction.")


def load_split(task: Task, split: SplitName, data_dir: Path | None, limit: int | None = None) -> Split:
    """With `limit`, a fixed random sample, in the order of the file."""
    rows = task.load(split, data_dir)
    for problem in rows.problems:
        if problem.answer is None:
            rows.skip(problem.id, "the row has no answer")
    problems = [problem for problem in rows.problems if problem.answer is not None]
    kept = random.Random(0).sample(range(len(problems)), len(problems))[:limit]
    rows.problems = [problems[place] for place in sorted(kept)]
    return rows


def shuffle_images(problems: Sequence[Problem]) -> list[Problem]:
    """Gives each problem that has a diagram another problem's, to show what the diagram is worth."""
    places = [place for place, problem in enumerate(problems) if problem.image is not None]
    random.Random(0).shuffle(places)
    images = {place: problems[places[n - 1]].image for n, place in enumerate(places)}
    return [replace(problem, image=images.get(place)) for place, problem in enumerate(problems)]


def _score_window(solver: Solver, task: Task, problems: list[Problem], top10: bool, alone: bool) -> list[Scored]:
    attempts = solver.attempts_alone(problems) if alone else solver.attempts(problems)
    helped = [n for n, one in enumerate(attempts) if one.is_reviewed or set(one.solution.solved_by) - {"model"}]
    again = dict(zip(helped, solver.attempts_alone([problems[n] for n in helped]) if helped else (), strict=True))
    own = wide = [again.get(n, attempt) for n, attempt in enumerate(attempts)]
    if top10 and (solver.decoding.choice_beams != TOP or not all(problem.choices for problem in problems)):
        wide = solver.attempts_alone(problems, replace(solver.decoding, beams=TOP, choice_beams=TOP, margin=math.inf))
    return [_score_attempt(task, *row) for row in zip(problems, attempts, own, wide, strict=True)]


def _score_attempt(task: Task, problem: Problem, attempt: Attempt, own: Attempt, wide: Attempt) -> Scored:
    """Measures of beams are the model's own. Its best is the ordinary search's, and the rest are the wide one's."""
    best = own.candidates[:1]
    beams = [*best, *(candidate for candidate in wide.candidates if candidate.output != best[0].output)][:TOP]
    verdicts, alone = (task.verdicts(one.chosen or NO_OUTPUT, beams, problem) for one in (attempt, own))
    outputs = [beam.program or beam.output for beam in beams]
    return Scored(problem, attempt.solution, outputs, verdicts, attempt.evidence, alone=alone["accuracy"])


def _score_share(solver: Solver, task: Task, name: str, own: list[Problem], top10: bool, alone: bool) -> list[Scored]:
    rows: list[Scored] = []
    hidden = True if rank() else None
    with tqdm(total=len(own), desc=f"{task.name} {name}", unit="problem", disable=hidden, leave=False) as bar:
        for start in range(0, len(own), _WINDOW):
            rows += _score_window(solver, task, own[start : start + _WINDOW], top10 and task.reports_top10, alone)
            bar.update(len(rows) - bar.n)
            if bar.disable and len(own) > _WINDOW:  # A log has no room for a bar.
                logger.info("%s %s: %d of %d", task.name, name, len(rows), len(own))
    return rows


def score_model(solver: Solver, task: Task, name: str, split: Split, top10: bool = True, alone: bool = False) -> Report:
    """With `alone`, no other writer takes part.

    Under `accelerate launch` each rank takes a share, and every rank gets the whole report.
    """
    ranks = world_size()
    shares = on_every_rank(lambda: _score_share(solver, task, name, split.problems[rank() :: ranks], top10, alone))
    rows = [shares[place % ranks][place // ranks] for place in range(len(split.problems))]
    if not top10:
        rows = [replace(row, verdicts={k: v for k, v in row.verdicts.items() if k != "top10"}) for row in rows]
    settings = {"target": solver.prompter.target, "precision": solver.precision, **asdict(solver.decoding)}
    settings["reasoner"] = solver.reasoner.named.model if solver.reasoner and not alone else None
    return Report(task, name, split, rows, settings)


def score_predictions(predictions: Mapping[str, Mapping[str, Any]], task: Task, name: str, split: Split) -> Report:
    """Scores prediction records by id. A problem without one counts as wrong."""
    ids = {str(problem.id) for problem in split.problems}
    if not ids & predictions.keys():
        example = next(iter(split.problems)).id if split.problems else None
        raise InputError(f"No prediction has an id of the {name} split of {task.name}; those look like {example!r}.")
    rows = []
    for problem in split.problems:
        record = predictions.get(str(problem.id), {})
        outputs = task.outputs_of(record.get("output"))
        chosen = task.read_prediction(outputs[0], problem) if outputs else NO_OUTPUT
        outputs = record.get("beams") or outputs
        beams = [task.read_prediction(output, problem) for output in outputs[:TOP]]
        solution = replace(chosen.as_solution(problem), confidence=record.get("confidence") or 0.0)
        rows.append(Scored(problem, solution, outputs, task.verdicts(chosen, beams, problem)))
    counts = {"missing": len(ids - predictions.keys()), "unknown_ids": len(predictions.keys() - ids)}
    return Report(task, name, split, rows, counts)
