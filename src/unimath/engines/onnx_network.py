"""Runs a converted decoder-only model on a CPU, in ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch

from .causal import Memory

GRAPH = "model.onnx"


class OnnxNetwork:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when the library loads.
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_mem_pattern = False  # No two steps have the same shapes.
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self.folder = folder
        with self._reporting():
            self.session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """ONNX Runtime's errors, for damaged files and for want of memory, have no base class of their own."""
        try:
            yield
        except Exception as error:
            raise OSError(f"ONNX Runtime failed on {self.folder}, which is safe to delete ({error})") from error

    def empty_memory(self) -> Memory:
        shapes = [given.shape for given in self.session.get_inputs() if given.name.startswith("past")]
        return [torch.zeros(heads, 0, width) for heads, _, width in shapes]

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: torch.Tensor, past: Memory, rows: Sequence[int]
    ) -> tuple[torch.Tensor, Memory]:
        lists = {"tokens": tokens, "positions": positions, "rows": rows}
        inputs = {name: np.array(values, np.int64) for name, values in lists.items()} | {"visible": visible.numpy()}
        inputs |= {f"past{n}": part.numpy() for n, part in enumerate(past)}
        with self._reporting():
            logits, *new = map(torch.from_numpy, self.session.run(None, inputs))
        return logits, new
