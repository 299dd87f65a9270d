"""Opens a model by name, and writes a stand-alone Hub checkpoint."""

import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError
from transformers import PreTrainedConfig

from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..modeling_unimath.terms import RUN_FILE, Terms, terms_of_run
from ..places import refuse_to_overwrite, write_json
from ..processing.errors import InputError
from ..processing.processing_unimath import UniMathProcessor
from .adapters import adapter_terms, merge_lora, open_adapter
from .building import Checkpoint, loading
from .identity import ModelName, is_adapter, locate
from .model_card import write_model_card
from .run_file import Run, for_publishing, read_run_file

_PROCESSOR_FILES = ("tokenizer.json", "tokenizer_config.json", "processor_config.json")


def load(model: ModelName = None) -> Checkpoint:
    """Opens a checkpoint, a Hub id, an adapter or the released model, in fp32. No remote code is run."""
    place = locate(model)
    name = place.as_posix()
    with loading(name):
        if is_adapter(place):
            read_run(model)  # refuses a newer one
            (untrained, processor), base, weights = open_adapter(place)
            return merge_lora(untrained, base.rank, base.alpha, weights), processor
        if PreTrainedConfig.get_config_dict(name)[0].get("model_type") != "unimath":
            raise InputError(f"{name} is not a UniMath checkpoint. Make one with `unimath init` or `unimath train`.")
        read_run(model)
        if place.is_dir() and (missing := [file for file in _PROCESSOR_FILES if not (place / file).is_file()]):
            raise InputError(
                f"{name} has no {' or '.join(missing)}. Write the tokenizer there with `processor.save_pretrained`."
            )
        processor = UniMathProcessor.from_pretrained(name, trust_remote_code=False)
        loaded = UniMathForConditionalGeneration.from_pretrained(name, dtype=torch.float32, use_safetensors=True)
        loaded.own_processor = processor
        return loaded, processor


def read_run(model: ModelName) -> Run | None:
    """The record of the run that trained a model, if it has one."""
    place = locate(model)
    if place.is_dir():
        return read_run_file(place / RUN_FILE) if (place / RUN_FILE).is_file() else None
    with loading(place.as_posix()):
        try:
            return read_run_file(Path(hf_hub_download(place.as_posix(), RUN_FILE)))
        except EntryNotFoundError:
            return None


def read_terms(model: ModelName) -> Terms:
    """The terms that `load` would give the model, without loading it."""
    place = locate(model)
    if is_adapter(place):
        return adapter_terms(place)
    with loading(place.as_posix()):
        stored = PreTrainedConfig.get_config_dict(place.as_posix())[0].get("terms")
    if stored:
        return Terms(**stored)
    return terms_of_run(run) if (run := read_run(model)) else Terms()


def save(checkpoint: Checkpoint, folder: Path, run: Run | None = None) -> None:
    """Writes weights, code, processor and model card. Every file appears whole, and the run's record last."""
    model, processor = checkpoint
    if run is not None:
        model.set_terms(terms_of_run(run))
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=".saving-", dir=folder))
    try:
        model.save_pretrained(staging)
        processor.save_pretrained(staging)
        calibrated, decoder_only = bool(processor.calibration), bool(model.config.decoder_only)
        write_model_card(staging / "README.md", run and for_publishing(run), model.terms, calibrated, decoder_only)
        if run is None:
            (folder / RUN_FILE).unlink(missing_ok=True)
        else:
            write_json(staging / RUN_FILE, run)
        for file in sorted(staging.iterdir(), key=lambda file: (file.name == RUN_FILE, file.name == "config.json")):
            file.replace(folder / file.name)
    finally:
        shutil.rmtree(staging)


def export(folder: Path, model: ModelName = None, overwrite: bool = False) -> None:
    """Writes every file anew, so nothing else that lies beside the model is published."""
    refuse_to_overwrite(folder, overwrite)
    (loaded, processor), run = load(model), read_run(model)
    run = run and for_publishing(run) | asdict(loaded.terms & terms_of_run(run))
    save((loaded, processor.for_publishing()), folder, run)
