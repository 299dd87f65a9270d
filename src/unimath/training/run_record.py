"""The record of a run, which is stored with its checkpoint and feeds the model card."""

import re
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..checkpoints.building import loaded_commit
from ..checkpoints.run_file import RUN_FORMAT, without_cells
from ..checkpoints.storage import read_terms
from ..engines.hardware import describe
from ..modeling_unimath.terms import Terms, terms_of_backbone, terms_of_data
from .recipe import Recipe
from .trainer import BudgetedTrainer


def _terms(recipe: Recipe, data: list[dict[str, Any]]) -> Terms:
    """The strictest among those of the starting weights and of the data."""
    terms = read_terms(recipe.start_from) if recipe.start_from else terms_of_backbone(recipe.backbone)
    if not recipe.start_from and recipe.model.image_encoder.startswith("resnet"):
        terms &= terms_of_backbone(recipe.model.resnet_weights)
    for use in data:
        terms &= terms_of_data(use, recipe.model_dump())
    return terms


def _short(name: str) -> str:
    """A path's last part. A Hub id stays whole."""
    return Path(name).name if Path(name).is_absolute() or Path(name).exists() else name


def without_paths(recipe: Recipe) -> dict[str, Any]:
    """The record goes where the model goes, and local paths are not for its readers."""
    settings = recipe.model_dump(mode="json")
    settings["tasks"] = {_short(name): mix for name, mix in settings["tasks"].items()}
    settings["model"]["resnet_weights"] = _short(recipe.model.resnet_weights)
    images = recipe.images if re.fullmatch(r"task:\w+", recipe.images) else Path(recipe.images).name
    names = {name: _short(settings[name]) for name in ("backbone", "start_from") if settings[name]}
    return settings | names | {"images": images}


def run_record(
    recipe: Recipe,
    earlier: dict[str, Any] | None,
    trainer: BudgetedTrainer,
    data: list[dict[str, Any]],
    scores: list[dict[str, Any]],
) -> dict[str, Any]:
    origin = earlier or {
        "backbone": recipe.start_from or recipe.backbone,
        "backbone_revision": None if recipe.start_from else loaded_commit(recipe.backbone, recipe.backbone_revision),
        "stock_backbone": recipe.start_from is None,
    }
    processes, hours = trainer.args.world_size, trainer.clock.seconds / 3600
    inherited = {*origin.get("inherited_data", []), *(use["task"] for use in origin.get("data", []))}
    stock = origin["stock_backbone"] and recipe.trains == "vqvae"
    run = {
        "format": RUN_FORMAT,
        "unimath_version": version("unimath-reasoner"),
        # A later adapter is applied to a backbone that is still the stock one, and must find it.
        "backbone": origin["backbone"] if stock else _short(origin["backbone"]),
        "backbone_revision": origin["backbone_revision"],
        "stock_backbone": stock,
        **asdict(_terms(recipe, data)),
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
    return without_cells(run)
