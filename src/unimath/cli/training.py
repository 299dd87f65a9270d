"""`init`, `train`, `reproduce` and `finetune`."""

import logging
from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml
from transformers import set_seed

from ..checkpoints.building import build
from ..checkpoints.storage import save
from ..places import refuse_to_overwrite
from ..processing.errors import InputError
from ..training import run
from ..training.recipe import load_recipe
from .options import print_json

logger = logging.getLogger(__name__)

_SETTING_OF_FLAG = {
    **{name: name for name in ("backbone", "start_from", "seed", "images", "explanations")},
    **{name: f"model.{name}" for name in ("symbols", "image_encoder")},
    **{name: f"training.{name}" for name in ("epochs", "max_steps", "minutes")},
}


def _overrides(arguments: Namespace) -> dict[str, Any]:
    given = vars(arguments)
    overrides = {setting: given[flag] for flag, setting in _SETTING_OF_FLAG.items() if given.get(flag) is not None}
    if arguments.backbone:
        overrides["backbone_revision"] = None
    for assignment in arguments.set:
        name, equals, value = assignment.partition("=")
        try:
            overrides[name] = yaml.safe_load(value)
        except yaml.YAMLError:
            equals = ""
        if not equals:
            raise InputError(f"--set {assignment} must be NAME=VALUE, with the value in YAML.")
    return overrides


def init(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.folder, arguments.overwrite)
    set_seed(0)
    settings = {"image_encoder": arguments.image_encoder} if arguments.image_encoder else {}
    save(build(arguments.backbone, symbol_names=arguments.symbols or "geometric", **settings), arguments.folder)
    logger.info("Wrote an untrained checkpoint to %s.", arguments.folder)


def train(arguments: Namespace) -> None:
    folder = arguments.output_dir or Path("runs") / Path(arguments.recipe).stem
    run.train(load_recipe(arguments.recipe, _overrides(arguments)), folder, arguments.data_dir, arguments.overwrite)
    logger.info("Wrote the checkpoint to %s.", folder)
