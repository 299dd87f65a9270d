"""`init`, `train`, `reproduce` and `finetune`."""

import logging
from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml
from transformers import set_seed

from ..checkpoints.building import build
from ..checkpoints.storage import save
from ..places import RELEASED, refuse_to_overwrite
from ..processing.errors import InputError
from ..training import run
from ..training.recipe import load_recipe
from .options import file_options, print_json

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


def reproduce(arguments: Namespace) -> None:
    from ..training.reproduction import comparison_table, run_all

    folder = arguments.output_dir or Path("runs")
    results = run_all(
        arguments.recipes,
        arguments.seeds,
        _overrides(arguments),
        folder,
        arguments.data_dir,
        arguments.split,
        arguments.limit,
        arguments.overwrite,
    )
    print(comparison_table(results))


def finetune(arguments: Namespace) -> None:
    from ..training.finetuning import finetune as run_finetuning
    from ..training.finetuning import format_outcome

    overrides = _overrides(arguments)
    start = arguments.model or overrides.pop("start_from", None)
    if arguments.commercial and start:
        raise InputError("--commercial starts from the stock backbone, so it cannot go with --model.")
    if arguments.backbone and not arguments.commercial:
        raise InputError("--backbone needs --commercial; otherwise the backbone is that of the starting model.")
    folder = arguments.output_dir or Path("runs") / arguments.file.stem
    start = None if arguments.commercial else start or RELEASED
    outcome = run_finetuning(arguments.file, folder, start, overrides, file_options(arguments), arguments.overwrite)
    if arguments.json:
        print_json(outcome)
    else:
        print(format_outcome(outcome))
