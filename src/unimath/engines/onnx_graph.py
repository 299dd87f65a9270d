"""Builds ONNX graphs whose matrices and their inputs are in 8 bits.

A few of a model's activations are thousands of times the rest, and would leave the rest no bits. So an input may first
be spread by a Hadamard rotation, which the matrix undoes (Ashkboos et al. 2024, QuaRot).
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from .onnx_session import PROBE

_PAGE = 65536  # Weights that start on a page are mapped, not copied.
_ROWS_AT_ONCE = 4096

# For each input, its type and shape.
Inputs = Mapping[str, tuple[type, Sequence[int | None]]]


def _hadamard(width: int, together: int) -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < math.gcd(width, together):
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(len(matrix))


def _quantised(matrix: torch.Tensor, rotation: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    rotated = (matrix.float().view(-1, len(rotation)) @ rotation).view(matrix.shape)
    scales = rotated.abs().amax(1).clamp(min=1e-12) / 127
    return rotated.div_(scales[:, None]).round_().to(torch.int8), scales


class Graph:
    """Takes one matrix at a time, and writes it out at once, so that converting needs little memory."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any, dtype: Any = None) -> str:
        array, name = np.asarray(value, dtype), f"constant{len(self.constants)}"
        if array.nbytes < _PAGE:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        offset = self.file.seek(-self.file.tell() % _PAGE, 1)
        self.file.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, entry in {"location": Path(self.file.name).name, "offset": offset, "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(entry))
        self.constants.append(tensor)
        return name

    def op(self, kind: str, *inputs: Any, name: str | None = None, **attributes: Any) -> str:
        name = name or f"value{len(self.nodes)}"
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def linear(self, x: str, *matrices: torch.Tensor, rotated: int = 1) -> list[str]:
        """Each token has its own scale, so that its result does not depend on the others in its step.

        So many of the input's channels are `rotated` together.
        """
        width = matrices[0].shape[1]
        rotation = _hadamard(width, rotated)
        if len(rotation) > 1:
            x = self.op("MatMul", self.op("Reshape", x, [-1, len(rotation)]), rotation)
            x = self.op("Reshape", x, [-1, width])
        size = self.op("Max", self.op("ReduceMax", self.op("Abs", x), [1]), np.float32(1e-12))
        x = self.op("QuantizeLinear", self.op("Div", x, size), "step", "zero")
        products = []
        for matrix in matrices:
            parts = [_quantised(rows, rotation) for rows in matrix.split(_ROWS_AT_ONCE)]
            weights, scales = map(torch.cat, zip(*parts, strict=True))
            inputs = x, weights.T.contiguous(), "step", scales, "zero"
            products.append(self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft"), size))
        return products

    def norm(self, x: str, weight: torch.Tensor, epsilon: float) -> str:
        return self.op("RMSNormalization", x, weight.float(), epsilon=epsilon)

    def serialised(self, inputs: Inputs, outputs: Sequence[str]) -> bytes:
        describe, code = helper.make_tensor_value_info, helper.np_dtype_to_tensor_dtype
        inputs = {**inputs, "step": (np.float32, ()), "zero": (np.uint8, ())}  # `Session` knows how many bits suit.
        given = [describe(name, code(np.dtype(kind)), shape) for name, (kind, shape) in inputs.items()]
        made = [describe(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "network", given, made, self.constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=11, opset_imports=opsets).SerializeToString()


@contextmanager
def building(path: Path, inputs: Inputs, outputs: Sequence[str]) -> Iterator[Graph]:
    """Writes the graph to `path`, and its weights beside it."""
    with path.with_suffix(".bin").open("wb") as file:
        yield (graph := Graph(file))
        probe = Graph(file)
        probe.op("Identity", *probe.linear("x", torch.ones(64, 64)), name="sums")
    path.write_bytes(graph.serialised(inputs, outputs))
    path.with_name(PROBE).write_bytes(probe.serialised({"x": (np.float32, (None, 64))}, ["sums"]))
