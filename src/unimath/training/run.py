"""One training run, from a recipe to a calibrated, stand-alone checkpoint."""

import copy
import logging
import shutil
import tempfile
from pathlib import Path
from typing import Any

from accelerate import PartialState
from accelerate.utils import broadcast_object_list

from ..checkpoints.adapters import lora_weights, merge_lora, save_adapter
from ..checkpoints.building import Checkpoint
from ..checkpoints.storage import RUN_FILE, read_run, save
from ..evaluation.calibration import fit_calibration, recalibrated
from ..evaluation.report import Report, format_tally
from ..evaluation.scoring import load_split, score_model
from ..places import write_json
from ..processing.errors import InputError, UniMathError
from ..runtime.hardware import best_device
from ..runtime.solver import Solver
from ..tasks import get_task
from .batches import PlannedBatches, plan_batches
from .image_tokenizer import train_image_tokenizer
from .mixture import build_mixture, data_records
from .recipe import Recipe
from .run_folder import ADAPTER, CHECKPOINTS, LOGS, as_started, claim, write_curves
from .run_record import run_record
from .starting_point import prepare_for_training, starting_point
from .trainer import UniMathTrainer, training_arguments, uses_bf16

logger = logging.getLogger(__name__)


def _claim_on_all_ranks(state: PartialState, folder: Path, recipe: Recipe, overwrite: bool) -> None:
    refusal = [""]
    if state.is_main_process:
        try:
            claim(folder, recipe, overwrite)
        except UniMathError as error:
            refusal = [str(error)]
    if broadcast_object_list(refusal)[0]:
        raise InputError(refusal[0])


def validate(checkpoint: Checkpoint, recipe: Recipe, data_dir: Path | None) -> list[Report]:
    """Scores a copy of the model on each task's validation rows."""
    if not recipe.validation_rows:
        return []
    model, processor = checkpoint
    solver = Solver((copy.deepcopy(model), processor), recipe.training.precision, PartialState().device)
    tasks = [get_task(name) for name, mix in recipe.tasks.items() if mix.weight]
    splits = [load_split(task, "validation", data_dir, recipe.validation_rows) for task in tasks]
    return [
        score_model(solver, task, "validation", split, top10=False)
        for task, split in zip(tasks, splits, strict=True)
        if split.problems
    ]


def _calibrate(checkpoint: Checkpoint, reports: list[Report]) -> None:
    processor = checkpoint[1]
    fitted = fit_calibration([row for report in reports if report.task.calibrates for row in report.rows])
    if fitted is None:
        fallback = "calibrated as the starting model's was" if processor.calibration else "the model's own probability"
        logger.warning("There are too few real validation rows to calibrate on, so the confidence is %s.", fallback)
    processor.calibration = fitted or processor.calibration
    for report in reports:
        report.rows = recalibrated(report.rows, processor.calibration)
        logger.info("%s validation: %s", report.task.name, format_tally(report.summary()))


def _train_model(
    recipe: Recipe, folder: Path, data_dir: Path | None, earlier: dict[str, Any] | None
) -> tuple[dict[str, Any], bool]:
    args = training_arguments(recipe.training, recipe.seed, folder / CHECKPOINTS)
    start = starting_point(recipe)
    with tempfile.TemporaryDirectory() as scratch:
        with args.main_process_first(desc="preparing data"):
            dataset, uses, skipped = build_mixture(recipe, start.processor, data_dir, Path(scratch))
        batches = PlannedBatches(dataset, plan_batches(dataset, recipe, args.world_size), start.processor)
        model = prepare_for_training(start, recipe.training.dropout, uses_bf16(recipe.training))
        trainer = UniMathTrainer(model, args, batches, recipe.training)
        complete = trainer.run()
    # Under FSDP this gathers the shards, to the first rank alone.
    state = trainer.accelerator.get_state_dict(trainer.model_wrapped)
    if start.lora is not None and args.should_save:
        state = lora_weights(model, state)
    if trainer.is_fsdp_enabled or start.lora is not None:
        state = broadcast_object_list([state if args.should_save else None])[0]

    # Training changed the model for speed, so its weights go into a fresh one, in fp32.
    result = starting_point(recipe)
    if result.lora is None:
        result.model.load_state_dict(state)
    else:
        result.model = merge_lora(result.model, result.lora.rank, result.lora.alpha, state)
    checkpoint = result.model, result.processor
    reports = validate(checkpoint, recipe, data_dir)
    _calibrate(checkpoint, reports)
    run = run_record(recipe, earlier, trainer, data_records(uses), [report.summary() for report in reports])
    if args.should_save:
        write_curves(folder, trainer.state.log_history)
        write_json(folder / LOGS / "skipped.json", skipped)
        if result.base is not None:
            save_adapter(folder / ADAPTER, result.base, state, result.model.config, result.processor)
            write_json(folder / ADAPTER / RUN_FILE, run)
        save(checkpoint, folder, run)
    return run, complete


def train(recipe: Recipe, output_dir: Path, data_dir: Path | None = None, overwrite: bool = False) -> dict[str, Any]:
    """Runs a recipe, or resumes it if `output_dir` holds its unfinished run. Returns the record of the run."""
    state = PartialState(cpu=best_device().type == "cpu")
    for name in recipe.tasks:
        get_task(name)
    earlier = read_run(recipe.start_from) if recipe.start_from else None
    if earlier and earlier["non_commercial"]:
        logger.warning(
            "%s is for non-commercial use (%s), and so is a model trained from it.",
            recipe.start_from,
            earlier["licence"],
        )
    recipe = recipe if overwrite else as_started(output_dir, recipe)
    _claim_on_all_ranks(state, output_dir, recipe, overwrite)
    run, complete = (train_image_tokenizer if recipe.trains == "vqvae" else _train_model)(
        recipe, output_dir, data_dir, earlier
    )
    if not complete:
        logger.info("The time budget is spent. The model so far is saved, and the same command trains on.")
    elif state.is_main_process:
        shutil.rmtree(output_dir / CHECKPOINTS)
    state.wait_for_everyone()
    return run
