"""Fingerprints of what decides a run's result beside its recipe. They follow content, not paths."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset
from torch import Tensor
from transformers.utils import cached_file

from ..checkpoints.building import loading
from ..checkpoints.identity import SETTINGS_FILE, is_adapter, locate
from ..modeling_unimath.ranks import world_size
from ..places import fingerprint, read_json
from .recipe import Recipe

# The tokenizer is not among them, since it shows in the training data's ids.
_MODEL_FILES = ("config.json", "processor_config.json", SETTINGS_FILE, "*.safetensors")


@dataclass(frozen=True)
class Inputs:
    starting_model: str
    training_data: str
    number_of_processes: int

    def changes_from(self, other: "Inputs") -> str:
        return " and the ".join(name.replace("_", " ") for name in vars(self) if vars(self)[name] != vars(other)[name])


def _model_files(name: str, revision: str | None = None) -> list[Path]:
    folder = Path(name)
    if not folder.is_dir():
        with loading(name):
            folder = Path(cached_file(name, "config.json", revision=revision) or name).parent
    files = [file for pattern in _MODEL_FILES for file in sorted(folder.glob(pattern))]
    if is_adapter(folder):
        base = read_json(folder / SETTINGS_FILE)["base"]
        files += _model_files(base["backbone"], base["revision"])
    return files


def _starting_files(recipe: Recipe) -> list[Path]:
    if recipe.start_from:
        return _model_files(locate(recipe.start_from).as_posix())
    resnet = recipe.model.resnet_weights if recipe.model.image_encoder.startswith("resnet") else None
    return _model_files(recipe.backbone, recipe.backbone_revision) + (_model_files(resnet) if resnet else [])


def _of_examples(dataset: Dataset) -> str:
    digest = hashlib.sha256()
    for row in dataset:
        path, image = row["image_path"], row["image_bytes"] or b""
        picture = fingerprint(Path(path)) if path else hashlib.sha256(image).hexdigest()
        digest.update(json.dumps([row["task"], row["input_ids"], row["labels"], row["rivals"], picture]).encode())
    return digest.hexdigest()


def inputs_of(recipe: Recipe, data: Dataset | Tensor) -> Inputs:
    """`data` is what the model is shown: encoded examples, or the VQ-VAE's images."""
    shown = _of_examples(data) if isinstance(data, Dataset) else hashlib.sha256(data.numpy().tobytes()).hexdigest()
    return Inputs(fingerprint(*_starting_files(recipe)), shown, world_size())
