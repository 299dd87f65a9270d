"""One training run, from a recipe to a calibrated, stand-alone checkpoint."""

import copy
import logging
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from accelerate import PartialState

from ..checkpoints.adapters import lora_weights, merge_lora, save_adapter
from ..checkpoints.building import Checkpoint
from ..checkpoints.packing import Weights
from ..checkpoints.storage import read_run, read_terms, save
from ..engines.waiting import first_rank_first, on_first_rank
from ..evaluation.calibration import fit_calibration, recalibrated
from ..evaluation.report import Report, format_tally
from ..evaluation.scoring import load_split, score_model
from ..evaluation.trained_rows import TRAINED_ROWS, trained_keys
from ..places import write_json
from ..solver import Solver
from ..tasks import get_task
from .batches import PlannedBatches, plan_batches
from .curves import write_curves
from .image_tokenizer import train_image_tokenizer
from .inputs import inputs_of
from .mixture import build_mixture
from .recipe import Recipe
from .run_folder import ADAPTER, LOGS, RunFolder, locked, open_folder
from .run_record import run_record
from .starting_point import StartingPoint, prepare_for_training, starting_point
from .trainer import UniMathTrainer, training_arguments

logger = logging.getLogger(__name__)


def validate(checkpoint: Checkpoint, recipe: Recipe, data_dir: Path | None, only: str | None = None) -> list[Report]:
    """Scores a copy of the model, alone, on the validation rows of each task or of `only` one."""
    if not recipe.validation_rows:
        return []
    logger.info("Validating the trained model.")
    model, processor = checkpoint
    solver = Solver((copy.deepcopy(model), processor), recipe.training.precision, PartialState().device)
    tasks = [get_task(name) for name, mix in recipe.tasks.items() if mix.weight and only in (None, name)]
    splits = [load_split(task, "validation", data_dir, recipe.validation_rows) for task in tasks]
    return [
        score_model(solver, task, "validation", split, top10=False, alone=True)
        for task, split in zip(tasks, splits, strict=True)
        if split.problems
    ]


def _calibrate(checkpoint: Checkpoint, reports: list[Report]) -> str:
    """Returns where the calibration comes from: `fitted`, `inherited` or `none`."""
    processor = checkpoint[1]
    rows = [row for report in reports if report.task.calibrates for row in report.rows]
    fitted = fit_calibration(rows, processor.calibration)
    if fitted is None:
        fallback = "calibrated as the starting model's was" if processor.calibration else "the model's own probability"
        logger.warning("There are too few real validation rows to calibrate on, so the confidence is %s.", fallback)
    processor.calibration = fitted or processor.calibration
    for report in reports:
        report.rows = recalibrated(report.rows, processor.calibration)
        logger.info("%s validation: %s", report.task.name, format_tally(report.summary()))
    return "fitted" if fitted else "inherited" if processor.calibration else "none"


def trained_model(recipe: Recipe, trainer: UniMathTrainer, has_lora: bool) -> tuple[StartingPoint, Weights]:
    # Under FSDP this gathers the shards, to the first rank alone.
    state = trainer.accelerator.get_state_dict(trainer.model_wrapped)
    if has_lora or trainer.is_fsdp_enabled:
        state = on_first_rank(lambda: lora_weights(trainer.model, state) if has_lora else state)
    # Training changed the model for speed, so its weights go into a fresh one, in fp32.
    result = starting_point(recipe)
    if result.lora is None:
        tied = () if result.model.config.decoder_only else ("encoder", "decoder")
        shared = {f"backbone.{stack}.embed_tokens.weight": state["backbone.shared.weight"] for stack in tied}
        result.model.load_state_dict(state | shared)
    else:
        result.model = merge_lora(result.model, result.lora.rank, result.lora.alpha, state)
    return result, state


def _train_model(
    folder: RunFolder, data_dir: Path | None, earlier: dict[str, Any] | None, validated: str | None = None
) -> tuple[dict[str, Any], bool]:
    recipe = folder.recipe
    start = first_rank_first(lambda: starting_point(recipe))
    # Failing to tidy up must neither cost the trained model nor hide another error.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        dataset, uses, skipped, own_rows = first_rank_first(
            lambda: build_mixture(recipe, start.processor, data_dir, Path(scratch))
        )
        batches = PlannedBatches(dataset, plan_batches(dataset, recipe, PartialState().num_processes), start.processor)
        del dataset
        args = training_arguments(
            recipe.training, recipe.seed, folder.begin(lambda: inputs_of(recipe, batches.dataset))
        )
        model = prepare_for_training(start, recipe.training)
        trainer = UniMathTrainer(model, args, batches, recipe.training)
        complete = trainer.run()
        batches.close()
    result, state = trained_model(recipe, trainer, start.lora is not None)
    checkpoint = result.model, result.processor
    reports = validate(checkpoint, recipe, data_dir, validated)
    calibration = _calibrate(checkpoint, reports)
    used = recipe.model_copy(update={name: getattr(result.processor, name) for name in recipe.inherited})
    data = [asdict(use) for use in uses if use.rows]
    run = run_record(used, earlier, trainer, data, [report.summary() for report in reports])
    run["calibration"] = calibration
    own_rows |= trained_keys(recipe.start_from) if recipe.start_from else set()

    def write(place: Path) -> None:
        write_curves(place / LOGS, trainer.state.log_history)
        write_json(place / LOGS / "skipped.json", skipped)
        write_json(place / TRAINED_ROWS, sorted(own_rows))
        if result.base is not None:
            save_adapter(place / ADAPTER, result.base, state, result.model.config, result.processor, run)
        save(checkpoint, place, run)

    folder.finish(write, complete)
    return run, complete


def train_in(folder: RunFolder, data_dir: Path | None = None, validated: str | None = None) -> dict[str, Any]:
    """As `train`, for a caller that holds the folder's lock. With `validated`, no other task is."""
    recipe = folder.recipe
    for name in recipe.tasks:
        get_task(name)
    earlier = read_run(recipe.start_from) if recipe.start_from else None
    if recipe.start_from and (terms := read_terms(recipe.start_from)).non_commercial:
        logger.warning(
            "%s is for non-commercial use (%s), and so is a model trained from it.",
            recipe.start_from,
            terms.licence,
        )
    trains = train_image_tokenizer if recipe.trains == "vqvae" else partial(_train_model, validated=validated)
    run, complete = trains(folder, data_dir, earlier)
    if not complete:
        logger.info("The time budget is spent. The model so far is saved, and the same command trains on.")
    return run


def train(recipe: Recipe, output_dir: Path, data_dir: Path | None = None, overwrite: bool = False) -> dict[str, Any]:
    """Runs a recipe, or resumes it if `output_dir` holds its unfinished run. Returns the record of the run."""
    with locked(output_dir):
        return train_in(open_folder(output_dir, recipe, overwrite), data_dir)
