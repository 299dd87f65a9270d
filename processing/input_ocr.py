"""Reads one line of print with the recogniser that comes inside `rapidocr`.

The model's file is opened directly: rapidocr's own front end downloads a model that it misses, pads every line to 320
pixels, and does not give the runner-up.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from .input_vision import cv2, library
from .threads import threads

_MODEL = "models/PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_MAX_WIDTH = 1600


@dataclass(frozen=True)
class Print:
    """For each character read, the chance of every character of the alphabet. The rest of 1 fell outside it."""

    alphabet: str
    chances: np.ndarray  # (characters, alphabet)
    spaced: tuple[int, ...] = ()  # the characters that may have a space before them

    @property
    def text(self) -> str:
        return "".join(self.alphabet[index] for index in self.chances.argmax(1))


@cache
def recogniser() -> tuple[Any, dict[str, int]]:
    runtime = library("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = min(threads(), 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    session = runtime.InferenceSession(str(files(library("rapidocr")) / _MODEL), options, ["CPUExecutionProvider"])
    characters = [*session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    return session, {character: column for column, character in enumerate(characters, 1)}  # column 0 is the blank


def read_print(line: np.ndarray, alphabet: str) -> Print:
    """Reads `line`, grey bytes of dark print on light paper, as characters of `alphabet`. Spaces are left out."""
    session, columns = recogniser()
    width = int(np.clip(round(line.shape[1] * _HEIGHT / line.shape[0]), 16, _MAX_WIDTH))
    pixels = cv2.resize(
        line, (width, _HEIGHT), interpolation=cv2.INTER_AREA if len(line) > _HEIGHT else cv2.INTER_CUBIC
    )
    batch = np.broadcast_to(pixels.astype(np.float32) / 127.5 - 1, (1, 3, _HEIGHT, width))
    steps = session.run(None, {session.get_inputs()[0].name: np.ascontiguousarray(batch)})[0][0]  # (steps, characters)
    chances = steps[:, [columns[character] for character in alphabet]]
    best = np.where(steps[:, 0] + steps[:, columns[" "]] > 0.5, -1, chances.argmax(1))
    runs = [run for run in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1) if best[run[0]] >= 0]
    peaks = [run[chances[run].max(1).argmax()] for run in runs]
    spaced = tuple(n for n in range(1, len(peaks)) if steps[peaks[n - 1] : peaks[n], columns[" "]].max() > 0.3)
    return Print(alphabet, chances[peaks or [steps[:, 0].argmin()]], spaced)
