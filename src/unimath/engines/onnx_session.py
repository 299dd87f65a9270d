"""Runs one graph on a CPU, in ONNX Runtime."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from .machine import cores

# A graph beside the others, which sums 64 products of the largest bytes, each standing for 1.
PROBE = "probe.onnx"


def _levels(most: int) -> dict[str, np.ndarray]:
    """Spreads a matrix's inputs over `most` whole numbers on either side of zero."""
    return {"step": np.array(1 / most, np.float32), "zero": np.array(most, np.uint8)}


class Session:
    def __init__(self, graph: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when the library loads.
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores()
        options.enable_mem_pattern = False  # No two steps have the same shapes.
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self.graph = graph
        with self._reporting():
            start = partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
            # Without VNNI, x86 sums pairs of products in 16 bits, which overflow unless the inputs give up a bit.
            (sums,) = start(graph.with_name(PROBE)).run(None, {"x": np.ones((8, 64), np.float32)} | _levels(127))
            self._levels = _levels(127 if sums.min() > 63 else 64)
            self._session = start(graph)
        self.shapes = {given.name: given.shape for given in self._session.get_inputs()}

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """ONNX Runtime's errors, for damaged files and for want of memory, have no base class of their own."""
        try:
            yield
        except Exception as error:
            raise OSError(f"ONNX Runtime failed on {self.graph.parent}, which is safe to delete ({error})") from error

    def __call__(self, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        with self._reporting():
            return list(self._session.run(None, {**inputs, **self._levels}))
