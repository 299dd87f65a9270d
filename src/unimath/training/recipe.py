"""Recipes: YAML files that say what to train, on what, and how."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveFloat, PositiveInt, ValidationError

from ..checkpoints.building import DEFAULT_RESNET
from ..places import PACKAGE
from ..processing.errors import InputError
from ..processing.input_prompts import PROMPT_VERSION, Explanations, Target
from ..processing.program_syntax import LANGUAGE_VERSION
from ..reasoner.identity import ReasonerName

RECIPES = PACKAGE / "recipes"
RECIPE_FORMAT = 1
_INHERITABLE = frozenset({"target", "explanations", "max_context_tokens"})


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TaskMix(_Section):
    """`weight` is how many times each row is seen in an epoch. `substitutions` adds copies with other numbers.

    `image_share` is the share of the rows that keep their image. `rows_per_wording` keeps a seeded choice of so many
    among rows that differ only in their numbers, after `rows` are drawn.
    """

    weight: NonNegativeFloat = 1.0
    rows: PositiveInt | None = None
    rows_per_wording: PositiveInt | None = None
    substitutions: int = Field(default=0, ge=0)
    explanation_share: float = Field(default=1.0, ge=0, le=1)
    require_explanation: bool = False
    image_share: float = Field(default=1.0, ge=0, le=1)


class Lora(_Section):
    rank: PositiveInt = 16
    alpha: PositiveFloat = 32


class ModelSettings(_Section):
    """These build a new model. A run with `start_from` keeps that model's."""

    symbols: Literal["none", "arithmetic", "geometric", "both"] = "geometric"
    image_encoder: Literal["resblocks_vqvae", "resnet_vqvae", "resblocks", "resnet", "resnet_frozen"] = (
        "resblocks_vqvae"
    )
    resnet_weights: str = DEFAULT_RESNET
    image_size: int = Field(default=224, gt=0, multiple_of=32)
    image_channels: int = Field(default=128, gt=0, multiple_of=4)
    codebook_size: PositiveInt = 512
    code_width: PositiveInt = 64


class Optimization(_Section):
    epochs: PositiveFloat = 4
    max_steps: PositiveInt | None = None
    minutes: PositiveFloat | None = None
    fit_schedule_to_minutes: bool = False
    learning_rate: PositiveFloat = 2e-3
    image_learning_rate_share: PositiveFloat = 0.1
    weight_decay: NonNegativeFloat = 0.0
    warmup_share: float = Field(default=0.05, ge=0, lt=1)
    max_grad_norm: PositiveFloat = 1.0
    dropout: float = Field(default=0.0, ge=0, lt=1)
    image_loss_weight: NonNegativeFloat = 1.0
    batch_size: PositiveInt = 16
    batch_tokens: PositiveInt | None = 1024
    gradient_accumulation: PositiveInt = 1
    gradient_checkpointing: bool = False
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    hard_em_after: float = Field(default=0.3, ge=0, le=1)
    save_steps: PositiveInt = 200
    logging_steps: PositiveInt = 20
    report_to: list[str] = []


class Recipe(_Section):
    format: int = Field(default=RECIPE_FORMAT, le=RECIPE_FORMAT)
    trains: Literal["model", "vqvae"] = "model"
    backbone: str = "google/flan-t5-base"
    backbone_revision: str | None = None
    start_from: str | None = None
    seed: int = Field(default=0, ge=0)
    model: ModelSettings = ModelSettings()
    target: Target = "program"
    explanations: Explanations = "none"
    max_context_tokens: PositiveInt = 512
    prompt_version: int | None = Field(default=None, ge=1, le=PROMPT_VERSION)
    language_version: int | None = Field(default=None, ge=1, le=LANGUAGE_VERSION)
    decoding: dict[str, Any] = {}
    reasoner: ReasonerName | None = None
    tasks: dict[str, TaskMix] = {}
    images: str = "task:geoqa"
    lora: Lora | None = Lora()
    training: Optimization = Optimization()
    validation_rows: int = Field(default=300, ge=0)

    @property
    def inherited(self) -> frozenset[str]:
        """The settings that are the starting model's, since the recipe does not name them."""
        return _INHERITABLE - self.model_fields_set if self.start_from else frozenset()


def recipe_names() -> list[str]:
    return sorted(file.stem for file in RECIPES.glob("*.yaml"))


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for name, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(name), Mapping)
        merged[name] = _merge(base[name], value) if nested else value
    return merged


def _read(name: str, folder: Path, extending: tuple[Path, ...] = ()) -> dict[str, Any]:
    places = (folder / name, RECIPES / f"{name}.yaml")
    file = next((place for place in places if place.is_file() and place.resolve() not in extending), None)
    if file is None:
        raise InputError(f"There is no recipe called {name}. Give a YAML file or one of {', '.join(recipe_names())}.")
    try:
        settings = yaml.safe_load(file.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(settings, dict):
        raise InputError(f"{file} must hold settings, as `name: value`.")
    if "extends" not in settings:
        return settings
    base = _read(str(settings.pop("extends")), file.parent, (*extending, file.resolve()))
    # A recipe's tasks replace those of the one that it extends, and other sections are merged.
    return _merge({**base, "tasks": {}} if "tasks" in settings else base, settings)


def load_recipe(name: str, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """A built-in recipe or a file. `overrides` has dotted names, such as `training.epochs`."""
    settings = _read(name, Path())
    for dotted, value in (overrides or {}).items():
        if dotted == "tasks":
            settings["tasks"] = {}
        for part in reversed(dotted.split(".")):
            value = {part: value}
        settings = _merge(settings, value)
    try:
        return Recipe(**settings)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise InputError(f"The recipe {name} is not valid. {faults}.") from error
