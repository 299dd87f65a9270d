"""Fetches the reasoner, converts it for the CPU, and keeps the result and its prompts' memory on disk."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from huggingface_hub import try_to_load_from_cache
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from ..engines.causal import Memory, Network
from ..engines.converted import key, made_once
from ..engines.machine import free_memory
from ..engines.onnx_network import OnnxNetwork
from ..places import cache_folder, fingerprint
from .identity import ReasonerName
from .search import Vocabulary
from .token_tree import remembered

if TYPE_CHECKING:
    from ..checkpoints.packing import Weights

logger = logging.getLogger(__name__)

# A new form of the converted files takes a new number.
_FORMAT = 3
_KEPT_MODELS, _KEPT_PROMPTS = 2, 4
_FILES = ["config.json", "tokenizer*.json", "special_tokens_map.json", "model*.safetensors*"]
# Bytes for each byte of the 16-bit checkpoint: the converted files with the prompts' memory, and all of it in use.
_ON_DISK, _IN_MEMORY = 0.7, 0.9
_GB = 1e9


class Unavailable(Exception):
    """The reasoner cannot run here now. The message says why."""


@dataclass(frozen=True)
class Loaded:
    network: Network
    vocabulary: Vocabulary
    folder: Path | None = None

    def memory_of(self, prompt: str) -> Memory:
        """A prompt takes a CPU many seconds to read, and a moment to load."""
        tokens = self.vocabulary.encode(prompt)
        if self.folder is None:
            return remembered(self.network, tokens)

        def write(draft: Path) -> None:
            logger.info("The reasoner is reading its examples, which it does once.")
            memory = remembered(self.network, tokens)
            save_file({str(n): part.astype(np.float16) for n, part in enumerate(memory)}, draft / "memory.safetensors")

        stored = load_file(
            made_once(self.folder / "prompts" / key(tokens), write, _KEPT_PROMPTS) / "memory.safetensors"
        )
        return [stored.pop(str(n)).astype(np.float32) for n in range(len(stored))]


def _require(what: str, needed: float, free: float) -> None:
    if needed > free:
        raise Unavailable(f"It needs {needed / _GB:.1f} GB of {what}, and {free / _GB:.1f} GB are free.")


def _require_disk(folder: Path, needed: float) -> None:
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    _require(f"disk at {existing}", needed, shutil.disk_usage(existing).free)


def _size(source: Path) -> int:
    return sum(file.stat().st_size for file in source.glob("*.safetensors"))


def _require_memory(size: int, device: str) -> None:
    if device.startswith("cuda"):
        import torch

        _require("the GPU's memory", 1.5 * size, torch.cuda.mem_get_info(device)[0])
    else:
        _require("memory", _IN_MEMORY * size, free_memory())


def fetched(model: str, revision: str | None, device: str) -> Path:
    if Path(model).is_dir():
        return Path(model)
    wanted = ("model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json")
    cached = [try_to_load_from_cache(model, name, revision=revision) for name in wanted]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    download = partial(snapshot_download, model, revision=revision, allow_patterns=_FILES)
    try:
        with disable_progress_bars():
            files: Sequence = download(dry_run=True)
        size, lacking = (sum(f.file_size for f in files if f.will_download or every) for every in (True, False))
        _require_memory(size, device)
        _require_disk(Path(files[0].local_path), lacking + _ON_DISK * size)
        logger.warning(
            "This problem is hard, so the reasoner is being downloaded, once: %s, %.1f GB. "
            "--quick (quick=True) answers without it.",
            *(model, lacking / _GB),
        )
        return Path(download())
    except Unavailable:
        raise
    except Exception as error:  # The Hub's client raises errors of several libraries, with no common base.
        raise Unavailable(f"{model} could not be downloaded ({type(error).__name__}).") from error


def _lora(adapter: Path | None, source: Path) -> "Weights":
    from ..checkpoints.packing import fits, read_weights

    if not fits(lora := read_weights(adapter) if adapter else {}, source):
        raise Unavailable(f"The adapter {adapter} is for another model.")
    return lora


def _convert(source: Path, adapter: Path | None, draft: Path) -> None:
    from transformers import AutoConfig  # slow to import, and needed once

    from ..engines.onnx_llama import can_convert, convert

    if not can_convert(AutoConfig.from_pretrained(source)):
        raise Unavailable("On a CPU it must be a plain Llama model.")
    _require_disk(draft, _ON_DISK * _size(source))
    logger.warning("The reasoner is being converted for this computer, once, into %s.", draft.parent)
    convert(
        source, draft, _lora(adapter, source), partial(tqdm, desc="converting", unit="layer", disable=None, leave=False)
    )


@contextmanager
def reporting_shortage() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise Unavailable("The memory ran out.") from error
    except (OSError, SafetensorError) as error:
        raise Unavailable(f"It failed: {' '.join(str(error).split())}.") from error


def load_reasoner(named: ReasonerName, device: str) -> Loaded:
    """Raises `Unavailable`. No remote code is run."""
    model, revision, adapter = named.model, named.revision, named.adapter_file
    with reporting_shortage():
        tuning = [fingerprint(adapter)] if adapter else []
        source = fetched(model, revision, device)
        _require_memory(_size(source), device)
        if not (source / "tokenizer.json").is_file():
            raise Unavailable(f"{model} has no tokenizer.json.")
        vocabulary = Vocabulary(source)
        if device != "cpu":
            from ..engines.torch_network import TorchNetwork

            return Loaded(TorchNetwork.load(source, device, _lora(adapter, source)), vocabulary)
        # In the Hub's cache a file's real name is the hash of its content.
        stamps = [(file.resolve().name, file.stat().st_size) for file in sorted(source.glob("*.safetensors"))]
        changed = [file.stat().st_mtime_ns for file in sorted(source.glob("*.safetensors"))] * Path(model).is_dir()
        name = f"{Path(model).name}-{key(_FORMAT, revision, stamps, changed, *tuning)}"
        folder = made_once(cache_folder("reasoner") / name, partial(_convert, source, adapter), _KEPT_MODELS)
        return Loaded(OnnxNetwork(folder), vocabulary, folder)
