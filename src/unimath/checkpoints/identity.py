"""Finds a model by name, and tells by its content whether it is the same as before."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import xxhash

from ..places import RELEASED, RELEASED_WEIGHTS, checksum, read_json
from ..processing.errors import InputError

if TYPE_CHECKING:
    from .building import Checkpoint

SETTINGS_FILE = "unimath_adapter.json"
_CONTENT = ("*.safetensors", "*config.json", "tokenizer.json", SETTINGS_FILE)

ModelName = str | Path | None


def locate(model: ModelName) -> Path:
    """A folder, or a Hub id in the form of a path. No name means the released model."""
    place = RELEASED_WEIGHTS if model in (None, RELEASED) else Path(model or "").expanduser()
    looks_like_hub_id = len(place.parts) == 2 and not Path(place.parts[0]).exists() and not str(model).startswith(".")
    if not place.is_dir() and not looks_like_hub_id:
        raise InputError(f"There is no model at {place}. Give a checkpoint's folder or a Hub id such as name/model.")
    return place


def is_adapter(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).is_file()


def stored_fingerprint(model: ModelName) -> str | None:
    """None where only loading can tell: for a Hub id, or an adapter whose backbone is not pinned to a commit."""
    place = locate(model)
    if is_adapter(place):
        base = read_json(place / SETTINGS_FILE)["base"]
        if Path(base["backbone"]).is_dir() or not re.fullmatch("[0-9a-f]{40}", base["revision"] or ""):
            return None
    checksums = sorted((file.name, checksum(file)) for pattern in _CONTENT for file in place.glob(pattern))
    return xxhash.xxh3_128_hexdigest(repr(checksums).encode()) if checksums else None


def loaded_fingerprint(checkpoint: "Checkpoint") -> str:
    import torch

    model, processor = checkpoint
    config = {name: value for name, value in model.config.to_dict().items() if not name.startswith("_")}
    described = [config, processor.to_dict(), processor.tokenizer.get_vocab(), processor.tokenizer.symbol_names]
    digest = xxhash.xxh3_128(json.dumps(described, sort_keys=True, default=str).encode())
    for tensor in model.state_dict().values():
        digest.update(tensor.cpu().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()
