"""Opens a model on the fastest engine that suits it. torch is imported only to convert it, or to run it."""

import logging
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from ..checkpoints.identity import ModelName, loaded_fingerprint, stored_fingerprint
from ..places import cache_folder
from ..processing.errors import InputError
from ..processing.processing_prompts import Prompter
from ..processing.solving_engine import Engine
from .converted import key, made_once
from .int8_engine import Int8Engine

if TYPE_CHECKING:
    from ..checkpoints.building import Checkpoint

logger = logging.getLogger(__name__)

# A new form of the converted files takes a new number.
_FORMAT = 2
_KEPT = 4


class _NotConvertible(InputError):
    pass


class Running(NamedTuple):
    engine: Engine
    prompter: Prompter
    precision: Literal["fp32", "bf16", "int8"]


class Source:
    """A model's name, or a loaded pair of model and processor."""

    def __init__(self, model: "ModelName | Checkpoint") -> None:
        self.model = model

    @cached_property
    def checkpoint(self) -> "Checkpoint":
        from ..checkpoints.storage import load

        return self.model if isinstance(self.model, tuple) else load(self.model)

    @cached_property
    def fingerprint(self) -> str:
        stored = None if isinstance(self.model, tuple) else stored_fingerprint(self.model)
        return stored or loaded_fingerprint(self.checkpoint)

    def _convert(self, folder: Path) -> None:
        from .onnx_t5 import can_convert, convert

        model, processor = self.checkpoint
        if not can_convert(model.config):
            raise _NotConvertible("int8 runs only T5 backbones, with ReLU or GELU. Use fp32 or bf16.")
        logger.info("The model is being converted for this computer, which is done once.")
        convert(model.eval(), processor, folder)

    def _see(self, pixels: np.ndarray) -> np.ndarray:
        import torch

        with torch.no_grad():
            return np.asarray(self.checkpoint[0].get_image_features(torch.from_numpy(pixels))[0])

    def _in_8_bits(self) -> Running:
        folder = cache_folder("models") / key(_FORMAT, self.fingerprint)
        try:
            made_once(folder, self._convert, _KEPT)
        except OSError as error:
            logger.warning("The converted model cannot be kept (%s). Set UNIMATH_HOME to a folder with room.", error)
            folder = Path(tempfile.mkdtemp(prefix="unimath-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            self._convert(folder)
        vars(self).pop("checkpoint", None)  # It takes more memory than all the rest.
        engine = Int8Engine(folder, self._see)
        return Running(engine, engine.prompter, "int8")

    def run(self, precision: str, device: str) -> Running:
        """A loaded pair may be in training, and would have to be converted each time, so `auto` leaves it in torch."""
        if precision == "int8" or (precision == "auto" and device == "cpu" and not isinstance(self.model, tuple)):
            try:
                return self._in_8_bits()
            except _NotConvertible:
                if precision == "int8":
                    raise
        import torch

        from .hardware import has_fast_bf16
        from .torch_engine import fast_torch_engine

        bf16 = precision == "bf16" or (precision == "auto" and has_fast_bf16(torch.device(device)))
        engine = fast_torch_engine(*self.checkpoint, torch.device(device), bf16)
        return Running(engine, engine.processor, "bf16" if bf16 else "fp32")
