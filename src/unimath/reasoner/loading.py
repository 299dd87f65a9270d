"""Fetches the reasoner, converts it for the CPU, and keeps the result and its prompts' memory on disk."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil
import torch
from filelock import FileLock
from huggingface_hub import snapshot_download, try_to_load_from_cache
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from tqdm import tqdm
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from ..engines.causal import Memory, Network, TorchNetwork
from ..engines.hardware import has_fast_bf16
from ..engines.onnx_network import OnnxNetwork
from ..places import cache_folder
from .search import Vocabulary
from .token_tree import remembered

logger = logging.getLogger(__name__)

# A new form of the converted files takes a new number.
_FORMAT = 1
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
            save_file({str(n): part.half() for n, part in enumerate(memory)}, draft / "memory.safetensors")

        stored = load_file(_made_once(self.folder / f"prompt-{_digest(tokens)}", write) / "memory.safetensors")
        return [stored.pop(str(n)).float() for n in range(len(stored))]


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def _made_once(folder: Path, write: Callable[[Path], None]) -> Path:
    """The folder appears only when it is whole. A second run waits for the first, and clears what a killed one left."""
    draft = folder.with_name(f"{folder.name}.partial")
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    write(draft)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    return folder


def free_memory() -> int:
    """psutil sees the whole machine, also from inside a container with a limit."""
    free, group = psutil.virtual_memory().available, Path("/sys/fs/cgroup")
    with suppress(OSError, ValueError):
        held = int(dict(map(str.split, (group / "memory.stat").read_text().splitlines()))["anon"])
        free = min(free, int((group / "memory.max").read_text()) - held)
    return int(free)


def _require(what: str, needed: float, free: float) -> None:
    if needed > free:
        raise Unavailable(f"It needs {needed / _GB:.1f} GB of {what}, and {free / _GB:.1f} GB are free.")


def _require_disk(folder: Path, needed: float) -> None:
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    _require(f"disk at {existing}", needed, shutil.disk_usage(existing).free)


def _size(source: Path) -> int:
    return sum(file.stat().st_size for file in source.glob("*.safetensors"))


def _require_memory(size: int, device: torch.device) -> None:
    if device.type == "cuda":
        _require("the GPU's memory", 1.5 * size, torch.cuda.mem_get_info(device)[0])
    else:
        _require("memory", _IN_MEMORY * size, free_memory())


def _fetched(model: str, revision: str | None, device: torch.device) -> Path:
    if Path(model).is_dir():
        return Path(model)
    wanted = ("model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json")
    cached = [try_to_load_from_cache(model, name, revision=revision) for name in wanted]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    download = partial(snapshot_download, model, revision=revision, allow_patterns=_FILES)
    try:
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


def _convert(source: Path, draft: Path) -> None:
    from ..engines.onnx_llama import can_convert, convert  # slow to import, and needed once

    if not can_convert(AutoConfig.from_pretrained(source)):
        raise Unavailable("On a CPU it must be a plain Llama model.")
    _require_disk(draft, _ON_DISK * _size(source))
    logger.warning("The reasoner is being converted for this computer, once, into %s.", draft.parent)
    convert(source, draft, partial(tqdm, desc="converting", unit="layer", disable=None, leave=False))


@contextmanager
def reporting_shortage() -> Iterator[None]:
    try:
        yield
    except (MemoryError, torch.OutOfMemoryError) as error:
        raise Unavailable("The memory ran out.") from error
    except (OSError, SafetensorError) as error:
        raise Unavailable(f"It failed: {' '.join(str(error).split())}.") from error


def load_reasoner(model: str, revision: str | None, device: torch.device) -> Loaded:
    """Raises `Unavailable`. No remote code is run."""
    with reporting_shortage():
        source = _fetched(model, revision, device)
        _require_memory(_size(source), device)
        vocabulary = Vocabulary(AutoTokenizer.from_pretrained(source, trust_remote_code=False))
        if device.type != "cpu":
            dtype = torch.bfloat16 if has_fast_bf16(device) else torch.float32
            network = AutoModelForCausalLM.from_pretrained(
                source, dtype=dtype, device_map=device, use_safetensors=True, trust_remote_code=False
            )
            return Loaded(TorchNetwork(network), vocabulary)
        # In the Hub's cache a file's real name is the hash of its content.
        stamps = [(file.resolve().name, file.stat().st_size) for file in sorted(source.glob("*.safetensors"))]
        changed = [file.stat().st_mtime_ns for file in sorted(source.glob("*.safetensors"))] * Path(model).is_dir()
        name = f"{Path(model).name}-{_digest((_FORMAT, revision, stamps, changed))}"
        folder = _made_once(cache_folder("reasoner") / name, partial(_convert, source))
        return Loaded(OnnxNetwork(folder), vocabulary, folder)
