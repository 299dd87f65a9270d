"""A run's output folder: whether it may be used or resumed, and the records left in it."""

import csv
import shutil
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..checkpoints.storage import RUN_FILE
from ..places import read_json, refuse_to_overwrite, replacing, write_json
from ..processing.errors import InputError
from .recipe import Recipe

CHECKPOINTS, ADAPTER, LOGS = "checkpoints", "adapter", "logs"
_MARKER = "recipe.json"


def _identity(recipe: Recipe) -> dict[str, Any]:
    """What must not change across a restart. The budget and the logging may."""
    free = {"training": {"minutes", "save_steps", "logging_steps", "report_to"}, "validation_rows": True}
    return recipe.model_dump(mode="json", exclude=free)  # type: ignore[arg-type]


def _stored_identity(marker: Path) -> dict[str, Any]:
    """With the settings that were added since it was written. Before `prompt_version`, there was only the first."""
    try:
        return _identity(Recipe(**{"prompt_version": 1, **read_json(marker)}))
    except ValidationError:  # from a newer release
        return {}


def as_started(folder: Path, recipe: Recipe) -> Recipe:
    """The recipe, with the prompts that its unfinished run in `folder` began with."""
    marker, first = folder / CHECKPOINTS / _MARKER, recipe.model_copy(update={"prompt_version": 1})
    began_on_first = marker.is_file() and _stored_identity(marker) == _identity(first)
    return first if recipe.prompt_version is None and began_on_first else recipe


def claim(folder: Path, recipe: Recipe, overwrite: bool) -> None:
    """Allows an empty folder, or an unfinished run of the same recipe, which then resumes."""
    marker = folder / CHECKPOINTS / _MARKER
    if recipe.start_from and Path(recipe.start_from).resolve().is_relative_to(folder.resolve()):
        raise InputError("A run cannot write over the model that it starts from. Choose another --output-dir.")
    if marker.is_file() and not overwrite:
        if _stored_identity(marker) == _identity(recipe):
            return
        if any(marker.parent.glob("step-*")):
            raise InputError(
                f"{folder} holds an unfinished run of another recipe. Choose another place, or pass --overwrite."
            )
    if not marker.is_file():
        refuse_to_overwrite(folder, overwrite)
    for name in (CHECKPOINTS, ADAPTER, LOGS):
        shutil.rmtree(folder / name, ignore_errors=True)
    write_json(marker, _identity(recipe))


def is_finished(folder: Path) -> bool:
    return (folder / RUN_FILE).is_file() and not (folder / CHECKPOINTS).exists()


def write_curves(folder: Path, history: list[dict[str, float]]) -> None:
    from matplotlib.figure import Figure  # slow to import

    points = [point for point in history if "loss" in point]
    names = list(dict.fromkeys(name for point in points for name in point))
    with replacing(folder / LOGS / "curves.csv") as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, names)
        writer.writeheader()
        writer.writerows(points)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name in (name for name in names if name.startswith("loss")):
        axes.plot(
            *zip(*((point["step"], point[name]) for point in points if name in point), strict=True),
            label=name.replace("$", r"\$"),
        )
    axes.set(xlabel="step", ylabel="loss", yscale="log")
    if points:
        axes.legend()
    figure.savefig(folder / LOGS / "curves.png")
