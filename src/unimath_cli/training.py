"""`init`, `train`, `reproduce` and `finetune`."""

import logging
from argparse import Namespace
from pathlib import Path
from typing import Any

from .commands import command, flag, option, positive
from .options import DATA_DIR, FILE_OPTIONS, JSON, LIMIT, MODEL, OVERWRITE, file_options, print_json

logger = logging.getLogger("unimath")

_SETTING_OF_FLAG = {
    **{name: name for name in ("backbone", "start_from", "seed", "images", "explanations")},
    **{name: f"model.{name}" for name in ("symbols", "image_encoder")},
    **{name: f"training.{name}" for name in ("epochs", "max_steps", "minutes")},
}
_RECIPE_SWITCHES = (
    DATA_DIR,
    option("--output-dir", "default: runs/NAME; an unfinished run there resumes", type=Path, metavar="D"),
    option("--backbone", metavar="NAME"),
    option("--start-from", "a checkpoint, an adapter, or `released`", metavar="M"),
    option("--epochs", type=float),
    option("--max-steps", type=positive, metavar="N"),
    option("--minutes", "stop and save after this much training", type=float),
    option("--set", "any setting, such as lora.rank=8", action="append", default=[], metavar="NAME=VALUE"),
    OVERWRITE,
)
_MODEL_SWITCHES = (
    option("--symbols", choices=("none", "arithmetic", "geometric", "both")),
    option("--image-encoder", choices=("resblocks_vqvae", "resnet_vqvae", "resblocks", "resnet", "resnet_frozen")),
)
_ALL_SWITCHES = (*_RECIPE_SWITCHES, *_MODEL_SWITCHES, option("--explanations", choices=("none", "joint", "separate")))


def _overrides(arguments: Namespace) -> dict[str, Any]:
    import yaml

    from unimath.processing.errors import InputError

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


@command(
    option("folder", type=Path, metavar="DIR"),
    option("--backbone", default="google/flan-t5-base", metavar="NAME"),
    *_MODEL_SWITCHES,
    OVERWRITE,
)
def init(arguments: Namespace) -> None:
    """Make an untrained checkpoint."""
    from transformers import set_seed

    from unimath.checkpoints.building import build
    from unimath.checkpoints.storage import save
    from unimath.places import refuse_to_overwrite

    refuse_to_overwrite(arguments.folder, arguments.overwrite)
    set_seed(0)
    settings = {"image_encoder": arguments.image_encoder} if arguments.image_encoder else {}
    save(build(arguments.backbone, symbol_names=arguments.symbols or "geometric", **settings), arguments.folder)
    logger.info("Wrote an untrained checkpoint to %s.", arguments.folder)


@command(
    option("recipe", "a built-in recipe's name, or a YAML file"),
    option("--seed", type=int),
    option("--images", "the folder of images for the vqvae recipe", metavar="DIR"),
    *_ALL_SWITCHES,
)
def train(arguments: Namespace) -> None:
    """Train by a recipe."""
    from unimath.training import run
    from unimath.training.recipe import load_recipe

    folder = arguments.output_dir or Path("runs") / Path(arguments.recipe).stem
    run.train(load_recipe(arguments.recipe, _overrides(arguments)), folder, arguments.data_dir, arguments.overwrite)
    logger.info("Wrote the checkpoint to %s.", folder)


@command(
    option("recipes", nargs="+", metavar="RECIPE"),
    option("--seeds", nargs="+", type=int, default=[0], metavar="N"),
    option("--split", choices=("validation", "test"), default="test"),
    LIMIT,
    *_ALL_SWITCHES,
)
def reproduce(arguments: Namespace) -> None:
    """Run recipes over seeds and print our table beside the paper's."""
    from unimath.training.reproduction import comparison_table, run_all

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


@command(
    option("file", type=Path, metavar="FILE"),
    flag("--commercial", "start from the stock backbone and generated data"),
    *(MODEL, *_RECIPE_SWITCHES, FILE_OPTIONS, JSON),
)
def finetune(arguments: Namespace) -> None:
    """Fine-tune on your own questions and answers."""
    from unimath.places import RELEASED
    from unimath.processing.errors import InputError
    from unimath.training.finetuning import finetune as run_finetuning
    from unimath.training.finetuning import format_outcome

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
