"""Fine-tuning on a user's own questions and answers, from the file to the report."""

import logging
import math
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from ..checkpoints.building import Checkpoint, build
from ..checkpoints.storage import load
from ..data.program_search.cache import with_found_programs
from ..engines.waiting import first_rank_first, on_first_rank
from ..evaluation.calibration import MIN_ROWS
from ..evaluation.report import format_coverage, format_tally
from ..evaluation.scoring import load_split, score_model
from ..files.options import FileOptions
from ..processing.errors import InputError, UniMathError
from ..processing.input_prompts import Target, output_style
from ..processing.records import Problem
from ..solver import Solver
from ..tasks import register_task
from ..tasks.own_data import OwnData
from .recipe import Recipe, load_recipe
from .run import train_in
from .run_folder import locked, open_folder

logger = logging.getLogger(__name__)

_LISTED_ROWS = 50
_MIN_STEPS = 30
_TIMED_ROWS = 8
# Of `--minutes`: the most that validation takes, and the least that is left to training.
_VALIDATION_SHARE = 1 / 3
_GENERATED_ROW_TOKENS, _PROGRAM_TOKENS = 60, 10
# A LoRA step costs a forward pass, a backward pass for the activations, and their overheads.
_STEP_OVER_FORWARD = 2.8


def _seconds_per_token(solver: Solver) -> float:
    ids = torch.ones(8, 64, dtype=torch.long, device=solver.device)
    timings = []
    for _ in range(3):
        started = time.perf_counter()
        with torch.inference_mode():
            solver.model(input_ids=ids, labels=ids[:, :_PROGRAM_TOKENS], loss_only=True).loss.item()
        timings.append(time.perf_counter() - started)
    return _STEP_OVER_FORWARD * min(timings) / (8 * (64 + _PROGRAM_TOKENS))


def _estimate_minutes(solver: Solver, recipe: Recipe, problems: Sequence[Problem]) -> float:
    lengths = []
    for problem in problems[:: max(1, len(problems) // 200)]:
        try:
            lengths.append(len(solver.processor.prompt(problem, load_image=False).ids) + _PROGRAM_TOKENS)
        except UniMathError:
            continue
    generated = sum(mix.rows or 0 for name, mix in recipe.tasks.items() if name == "generated")
    rows = len(problems) + generated
    mean = (len(problems) * sum(lengths) / max(1, len(lengths)) + generated * _GENERATED_ROW_TOKENS) / rows
    settings = recipe.training
    seen = settings.max_steps * settings.batch_size if settings.max_steps else settings.epochs * rows
    return min(seen * mean * _seconds_per_token(solver) / 60, settings.minutes or math.inf)


def _seconds_to_validate(solver: Solver, problems: Sequence[Problem]) -> float:
    """For each row, before training and after it."""
    solver.load()
    started, timed = time.perf_counter(), problems[:_TIMED_ROWS]
    solver.attempts_alone(timed)
    return 2 * (time.perf_counter() - started) / max(1, len(timed))


def _with_validation(recipe: Recipe, rows: int, seconds: float) -> tuple[Recipe, float]:
    """The recipe that fits training and validation into its minutes, and the minutes that validation takes."""
    rows, budget = min(rows, recipe.validation_rows), recipe.training.minutes
    if budget is None:
        return recipe, rows * seconds / 60
    rows = min(rows, max(MIN_ROWS, int(60 * budget * _VALIDATION_SHARE / seconds)))
    minutes = rows * seconds / 60
    training = recipe.training.model_copy(update={"minutes": max(budget - minutes, budget * _VALIDATION_SHARE)})
    return recipe.model_copy(update={"training": training, "validation_rows": rows}), minutes


def _recipe(
    task: OwnData, rows: int, start: Checkpoint | None, start_from: str | None, overrides: Mapping[str, Any]
) -> Recipe:
    """Generated rows teach a stock backbone the language, and keep a trained model from forgetting it."""
    settings: dict[str, Any] = {"start_from": start_from}
    if start is None:
        settings |= load_recipe("release").model_dump(include={"reasoner"})
    else:
        settings["max_context_tokens"] = start[1].max_context_tokens
    generated = max(32, rows // 4) if start is not None else max(2000, rows // 2)
    settings["tasks"] = {task.name: {}, "generated": {"rows": generated, "explanation_share": 0.05}}
    recipe = load_recipe("finetune", settings | dict(overrides))
    enough = _MIN_STEPS * recipe.training.batch_size / (rows + generated)
    return load_recipe(
        "finetune", settings | {"training.epochs": max(recipe.training.epochs, round(enough, 1))} | dict(overrides)
    )


def _nothing_to_train_on(file: Path) -> InputError:
    return InputError(
        f"No row of {file} can be trained on. Each needs a `question` and an `answer` that its numbers give."
    )


def _rows_without_program(problems: Sequence[Problem], target: Target, file: Path) -> list[str | int | None]:
    needing = [problem for problem in problems if output_style(target, problem.kind) in ("program", "slots")]
    missing = [problem.id for problem in with_found_programs(needing) if problem.program is None]
    if len(missing) == len(problems):
        raise _nothing_to_train_on(file)
    if missing:
        more = f" and {len(missing) - _LISTED_ROWS} more" if len(missing) > _LISTED_ROWS else ""
        listed = ", ".join(map(str, missing[:_LISTED_ROWS]))
        logger.warning("No program was found for the rows %s%s. They are left out.", listed, more)
    return missing


def finetune(
    file: Path,
    folder: Path,
    start_from: str | None,
    overrides: Mapping[str, Any],
    options: FileOptions,
    overwrite: bool = False,
) -> dict[str, Any]:
    """With no `start_from`, starts from the stock backbone. Returns the held-out scores before and after."""
    with locked(folder):
        task = OwnData(str(file), options)
        register_task(task)
        training, held_out = task.load("train"), load_split(task, "validation", None)
        for reason, rows in training.skipped.items():
            logger.warning("Skipped %s: %s", ", ".join(rows[:_LISTED_ROWS]), reason)
        problems = training.problems
        if not problems:
            raise _nothing_to_train_on(file)
        start = load(start_from) if start_from else None
        output = open_folder(folder, _recipe(task, len(problems), start, start_from, overrides), overwrite)
        recipe = output.recipe
        target = start[1].target if start and "target" in recipe.inherited else recipe.target
        missing = first_rank_first(lambda: _rows_without_program(problems, target, file))
        if not held_out.problems:
            logger.warning("The file has too few distinct wordings to hold any out, so accuracy cannot be measured.")

        solver = Solver(start or build(recipe.backbone, recipe.backbone_revision))
        seconds = on_first_rank(partial(_seconds_to_validate, solver, held_out.problems))
        output.recipe, validating = _with_validation(recipe, len(held_out.problems), seconds)
        held_out = load_split(task, "validation", None, output.recipe.validation_rows or None)
        minutes = _estimate_minutes(solver, output.recipe, problems) + validating
        logger.info(
            "Training on %d rows and validating on %d will take about %d min.",
            len(problems) - len(missing),
            len(held_out.problems),
            math.ceil(minutes),
        )
        logger.info("Validating the starting model.")
        before = score_model(solver, task, "validation", held_out, alone=True).summary()
        del solver, start
        run = train_in(output, validated=task.name)
        # The run has scored the same rows, to calibrate on them.
        after = (
            next(iter(run["scores"]), None)
            or score_model(Solver(folder), task, "validation", held_out, alone=True).summary()
        )
    return {
        "model": str(folder),
        "licence": run["licence"],
        "non_commercial": run["non_commercial"],
        "calibration": run["calibration"],
        "rows_without_program": missing,
        "estimated_minutes": round(minutes, 1),
        "before": before,
        "after": after,
    }


def format_outcome(outcome: dict[str, Any]) -> str:
    lines = [f"Wrote {outcome['model']}. Its programs were model-labelled, where the file gave none."]
    if outcome["after"]["count"]:
        lines += [f"Held-out accuracy {when + ':':<7} {format_tally(outcome[when])}" for when in ("before", "after")]
        lines += ["These are of the model alone. `unimath evaluate` adds the parser and the reasoner."]
        fitted = outcome["calibration"] == "fitted"
        lines += [f"Accuracy against coverage{', on the rows that also calibrated the confidence' * fitted}:"]
        lines += format_coverage(outcome["after"]["by_confidence"])
    if outcome["non_commercial"]:
        lines.append(
            f"The result is for non-commercial use ({outcome['licence']}). Pass --commercial for one that is not."
        )
    return "\n".join(lines)
