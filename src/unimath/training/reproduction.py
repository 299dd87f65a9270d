"""Runs recipes over seeds, and sets the scores beside the papers'."""

import statistics
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from accelerate import PartialState

from ..checkpoints.storage import read_run
from ..engines.waiting import on_first_rank
from ..evaluation.scoring import load_split, score_model
from ..processing.errors import InputError
from ..solver import Solver
from ..tasks import get_task
from ..tasks.task import SplitName
from .inputs import inputs_of
from .mixture import build_mixture
from .recipe import Recipe, load_recipe
from .run import train_in
from .run_folder import finished_inputs, is_finished, locked, open_folder
from .run_record import without_paths
from .starting_point import starting_point

_UNIMATH_TASKS = ("svamp", "geoqa", "tabmwp", "mathqa", "unigeo_proving")
# By backbone, and by whether the model was trained jointly.
_UNIMATH = {
    ("t5-base", False): (29.8, 43.7, 62.7, 82.3, 82.7),
    ("flan-t5-base", False): (30.5, 45.1, 64.5, 82.0, 83.0),
    ("t5-base", True): (37.3, 49.6, 65.4, 83.3, 82.9),
    ("flan-t5-base", True): (41.8, 50.0, 66.5, 82.7, 83.0),
}
_NUMDECODERS_SIZES = ("flan-t5-small", "flan-t5-base", "flan-t5-large")
_NUMDECODERS = {"numhg": (83, 89, 91), "numhg_drop": (84, 88, 90), "numhg_cot": (58, 83, 88)}


@dataclass(frozen=True)
class Result:
    recipe: str
    task: str
    accuracy: float
    published: float | None
    partial: bool


def published_score(name: str, recipe: Recipe, backbone: str, task: str) -> float | None:
    """The papers' figure for this recipe's row of their main tables, if they have one."""
    size = Path(backbone).name
    if name in _NUMDECODERS and size in _NUMDECODERS_SIZES:
        return _NUMDECODERS[name][_NUMDECODERS_SIZES.index(size)]
    row = _UNIMATH.get((size, name == "paper" or recipe.start_from is not None))
    return row[_UNIMATH_TASKS.index(task)] if row and name.startswith("paper") and task in _UNIMATH_TASKS else None


def _finished_run(place: Path, recipe: Recipe, data_dir: Path | None) -> dict[str, Any] | None:
    run = read_run(place) if is_finished(place) else None
    if run is None or run["recipe"] != without_paths(recipe) | {name: run["recipe"][name] for name in recipe.inherited}:
        return None
    if (earlier := finished_inputs(place)) and recipe.trains == "model":
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            processor = starting_point(recipe).processor
            now = inputs_of(recipe, build_mixture(recipe, processor, data_dir, Path(scratch)).dataset)
        # Scoring may use any number of processes.
        if changes := replace(now, number_of_processes=earlier.number_of_processes).changes_from(earlier):
            raise InputError(
                f"The {changes} changed since {place} was trained. Choose another place, or pass --overwrite."
            )
    return run


def run_all(
    names: Sequence[str],
    seeds: Sequence[int],
    overrides: Mapping[str, Any],
    folder: Path,
    data_dir: Path | None,
    split: SplitName = "test",
    limit: int | None = None,
    overwrite: bool = False,
) -> list[Result]:
    """A finished run of the same settings, data and starting model is scored again but not trained again."""
    recipes = [(Path(name).stem, load_recipe(name, {**overrides, "seed": seed})) for name in names for seed in seeds]
    places = [folder / name / f"seed-{recipe.seed}" for name, recipe in recipes]
    results = []
    with locked(*places):
        for (name, recipe), place in zip(recipes, places, strict=True):
            run = None if overwrite else on_first_rank(partial(_finished_run, place, recipe, data_dir))
            run = run or train_in(open_folder(place, recipe, overwrite), data_dir)
            solver, trained = Solver(place, device=PartialState().device), {use["task"]: use for use in run["data"]}
            for task in (task for task in map(get_task, recipe.tasks) if task.is_scored and task.name in trained):
                rows = load_split(task, split, data_dir, limit)
                accuracy = score_model(solver, task, split, rows, top10=False, alone=True).accuracy
                in_part = trained[task.name]["partial"] or rows.partial or limit is not None or split != "test"
                published = published_score(name, recipe, run["backbone"], task.name)
                results.append(Result(name, task.name, 100 * accuracy, published, in_part))
    return results


def comparison_table(results: Sequence[Result]) -> str:
    groups = defaultdict(list)
    for result in results:
        groups[result.recipe, result.task].append(result)
    lines = ["| Recipe | Task | Seeds | Ours | The paper |", "| --- | --- | --- | --- | --- |"]
    for (recipe, task), runs in groups.items():
        scores = [run.accuracy for run in runs]
        spread = f" ± {statistics.stdev(scores):.1f}" if len(scores) > 1 else ""
        ours = f"{statistics.mean(scores):.1f}{spread}{' *' if runs[0].partial else ''}"
        lines.append(f"| {recipe} | {task} | {len(runs)} | {ours} | {runs[0].published or '-'} |")
    if any(result.partial for result in results):
        lines += ["", "\\* Partial data, in training or in scoring: not like for like with the paper."]
    return "\n".join(lines)
