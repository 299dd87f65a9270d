"""Runs a converted decoder-only model on a CPU, in ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .causal import Memory
from .onnx_session import Session

GRAPH = "model.onnx"


class OnnxNetwork:
    def __init__(self, folder: Path) -> None:
        self.session = Session(folder / GRAPH)

    def empty_memory(self) -> Memory:
        shapes = [shape for name, shape in self.session.shapes.items() if name.startswith("past")]
        return [np.zeros((heads, 0, width), np.float32) for heads, _, width in shapes]

    def resized(self, part: np.ndarray, tokens: int) -> np.ndarray:
        return np.pad(part[:, :tokens], ((0, 0), (0, max(0, tokens - part.shape[1])), (0, 0)))

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: np.ndarray, past: Memory, rows: Sequence[int]
    ) -> tuple[np.ndarray, Memory]:
        lists = {"tokens": tokens, "positions": positions, "rows": rows}
        inputs = {name: np.array(values, np.int64) for name, values in lists.items()} | {"visible": visible}
        logits, *new = self.session(inputs | {f"past{n}": part for n, part in enumerate(past)})
        return logits, new
