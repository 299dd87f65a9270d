"""The record of a run, which is stored with its checkpoint and feeds the model card."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..runtime.hardware import describe
from .recipe import Recipe
from .trainer import BudgetedTrainer

RUN_FORMAT = 1


def _licence(data: list[dict[str, Any]], earlier: dict[str, Any]) -> str:
    """A Hub licence tag for the weights, after the strictest terms among the data."""
    terms = " ".join([earlier.get("licence", ""), *(use["licence"] for use in data)]).lower().replace(" ", "-")
    for tag in ("cc-by-nc-sa-4.0", "cc-by-nc-4.0"):
        if tag in terms:
            return tag
    permissive = all(use["licence"].startswith(("MIT", "Apache")) for use in data)
    return "apache-2.0" if permissive and earlier.get("licence", "apache-2.0") == "apache-2.0" else "other"


def without_paths(recipe: Recipe) -> dict[str, Any]:
    """The record is published with the model, and local paths mean nothing to its readers."""

    def short(name: str) -> str:
        return Path(name).name if Path(name).is_absolute() else name

    settings = recipe.model_dump(mode="json")
    settings["tasks"] = {short(name): mix for name, mix in settings["tasks"].items()}
    return settings | {name: short(settings[name]) for name in ("backbone", "start_from", "images") if settings[name]}


def run_record(
    recipe: Recipe,
    earlier: dict[str, Any] | None,
    trainer: BudgetedTrainer,
    data: list[dict[str, Any]],
    scores: list[dict[str, Any]],
) -> dict[str, Any]:
    origin = earlier or {
        "backbone": recipe.start_from or recipe.backbone,
        "backbone_revision": recipe.backbone_revision,
        "stock_backbone": recipe.start_from is None,
    }
    processes, hours = trainer.args.world_size, trainer.clock.seconds / 3600
    inherited = {*origin.get("inherited_data", []), *(use["task"] for use in origin.get("data", []))}
    return {
        "format": RUN_FORMAT,
        "unimath_version": version("unimath-reasoner"),
        "backbone": origin["backbone"],
        "backbone_revision": origin["backbone_revision"],
        "stock_backbone": origin["stock_backbone"] and recipe.trains == "vqvae",
        "licence": _licence(data, origin),
        "non_commercial": origin.get("non_commercial", False) or any(use["non_commercial"] for use in data),
        "steps": trainer.state.global_step,
        "hours": round(hours, 4),
        "total_hours": round(hours + origin.get("total_hours", 0), 4),
        "processes": processes,
        "hardware": describe(trainer.args.device) + (f", in {processes} processes" if processes > 1 else ""),
        "recipe": without_paths(recipe),
        "data": data,
        "inherited_data": sorted(inherited),
        "scores": scores,
    }
