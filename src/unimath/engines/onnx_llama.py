"""Converts a Llama checkpoint to an ONNX graph whose matrices and their inputs are in 8 bits.

A few of such a model's activations are thousands of times the rest, and would leave the rest no bits. So each input is
first spread by a Hadamard rotation, which the matrix undoes (Ashkboos et al. 2024, QuaRot).
"""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from transformers import AutoConfig

from .onnx_network import GRAPH

WEIGHTS = "weights.bin"
_ROTATED_TOGETHER = 128
_PAGE = 65536  # Weights that start on a page are mapped, not copied.
_ROWS_AT_ONCE = 4096


def _hadamard(width: int) -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < math.gcd(width, _ROTATED_TOGETHER):
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(len(matrix))


def _quantised(matrix: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    rotation = _hadamard(matrix.shape[1])
    rotated = (matrix.float().view(-1, len(rotation)) @ rotation).view(matrix.shape)
    scales = rotated.abs().amax(1).clamp(min=1e-12) / 127
    return rotated.div_(scales[:, None]).round_().to(torch.int8), scales


class _Graph:
    """Takes one matrix at a time, and writes it out at once, so that converting needs little memory."""

    def __init__(self, config: Any, read: Callable[[str], torch.Tensor], file: BinaryIO) -> None:
        self.config, self.read, self.file = config, read, file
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
        for key, entry in {"location": WEIGHTS, "offset": offset, "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(entry))
        self.constants.append(tensor)
        return name

    def op(self, kind: str, *inputs: Any, name: str | None = None, **attributes: Any) -> str:
        name = name or f"value{len(self.nodes)}"
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def linear(self, x: str, *names: str) -> list[str]:
        """Each token has its own scale, so that its result does not depend on the others in its step."""
        matrices = [self.read(name) for name in names]
        width, step, zero = matrices[0].shape[1], np.float32(1 / 127), np.uint8(128)
        rotation = _hadamard(width)
        x = self.op("Reshape", self.op("MatMul", self.op("Reshape", x, [-1, len(rotation)]), rotation), [-1, width])
        size = self.op("Max", self.op("ReduceMax", self.op("Abs", x), [1]), np.float32(1e-12))
        x = self.op("QuantizeLinear", self.op("Div", x, size), step, zero)
        products = []
        for matrix in matrices:
            weights, scales = map(torch.cat, zip(*map(_quantised, matrix.split(_ROWS_AT_ONCE)), strict=True))
            inputs = x, weights.T.contiguous(), step, scales, zero
            products.append(self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft"), size))
        return products

    def norm(self, x: str, name: str) -> str:
        return self.op("RMSNormalization", x, self.read(name).float(), epsilon=self.config.rms_norm_eps)

    def heads(self, x: str, name: str | None = None, turned: bool = True) -> str:
        """(tokens, heads × width) to (heads, tokens, width)."""
        width = self.config.head_dim
        x = self.op("Reshape", x, [0, -1, width])
        if turned:
            swapped = self.op(
                "Concat", *(self.op("Slice", x, [a], [a + width // 2], [2]) for a in (width // 2, 0)), axis=2
            )
            x = self.op("Add", self.op("Mul", x, "cos"), self.op("Mul", swapped, "sin"))
        return self.op("Transpose", x, perm=[1, 0, 2], name=name)

    def attention(self, x: str, layer: int) -> str:
        """The past is read where it lies. Joining it to the new keys would copy it all at every step."""
        config, lead = self.config, f"model.layers.{layer}.self_attn"
        query, key, value = self.linear(x, *(f"{lead}.{part}_proj" for part in "qkv"))
        keys = f"past{2 * layer}", self.heads(key, f"new{2 * layer}")
        values = f"past{2 * layer + 1}", self.heads(value, f"new{2 * layer + 1}", turned=False)
        groups, width = config.num_key_value_heads, config.head_dim
        query = self.op("Reshape", self.heads(query), [groups, -1, width])
        scores = [self.op("FusedMatMul", query, k, transB=1, alpha=width**-0.5, domain="com.microsoft") for k in keys]
        shares = self.op("Softmax", self.op("Add", self.op("Concat", *scores, axis=2), "bias"))
        parts = self.op("Slice", shares, [0], "known", [2]), self.op("Slice", shares, "known", [2**31], [2])
        mixed = self.op("Add", *(self.op("MatMul", *pair) for pair in zip(parts, values, strict=True)))
        mixed = self.op("Transpose", self.op("Reshape", mixed, [config.num_attention_heads, -1, width]), perm=[1, 0, 2])
        return self.linear(mixed, f"{lead}.o_proj")[0]

    def layer(self, x: str, layer: int) -> str:
        lead = f"model.layers.{layer}"
        x = self.op("Add", x, self.attention(self.norm(x, f"{lead}.input_layernorm"), layer))
        normed = self.norm(x, f"{lead}.post_attention_layernorm")
        gate, up = self.linear(normed, f"{lead}.mlp.gate_proj", f"{lead}.mlp.up_proj")
        inner = self.op("Mul", self.op("Mul", gate, self.op("Sigmoid", gate)), up)
        return self.op("Add", x, self.linear(inner, f"{lead}.mlp.down_proj")[0])

    def start(self) -> str:
        config, width = self.config, self.config.head_dim
        rates = config.rope_parameters["rope_theta"] ** -(np.arange(0, width, 2) / width)
        places = self.op("Reshape", self.op("Cast", "positions", to=TensorProto.FLOAT), [-1, 1, 1])
        angles = self.op("Mul", places, np.tile(rates, 2).astype(np.float32))
        self.op("Cos", angles, name="cos")
        self.op("Mul", self.op("Sin", angles), np.repeat(np.array([-1, 1], np.float32), width // 2), name="sin")
        self.op("Shape", "past0", start=1, end=2, name="known")
        bias = self.op("Where", "visible", np.float32(0), np.float32(-np.inf))
        self.op("Tile", bias, [config.num_attention_heads // config.num_key_value_heads, 1], name="bias")
        embedded = self.op("Gather", self.read("model.embed_tokens").half(), "tokens")
        return self.op("Cast", embedded, to=TensorProto.FLOAT)

    def finish(self, x: str) -> onnx.ModelProto:
        config, describe = self.config, helper.make_tensor_value_info
        head = "model.embed_tokens" if config.tie_word_embeddings else "lm_head"
        self.op("Identity", self.linear(self.norm(self.op("Gather", x, "rows"), "model.norm"), head)[0], name="logits")
        parts, shape = range(2 * config.num_hidden_layers), [config.num_key_value_heads, None, config.head_dim]
        inputs = [describe(name, TensorProto.INT64, [None]) for name in ("tokens", "positions", "rows")]
        inputs += [describe("visible", TensorProto.BOOL, [None, None])]
        inputs += [describe(f"past{n}", TensorProto.FLOAT, shape) for n in parts]
        outputs = [describe(name, TensorProto.FLOAT, None) for name in ("logits", *(f"new{n}" for n in parts))]
        graph = helper.make_graph(self.nodes, "llama", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=11, opset_imports=opsets)


def can_convert(config: Any) -> bool:
    is_llama = config.model_type == "llama" and config.rope_parameters["rope_type"] == "default"
    return is_llama and config.hidden_act == "silu" and not (config.attention_bias or config.mlp_bias)


def convert(source: Path, folder: Path, progress: Callable[[range], Iterable[int]] = iter) -> None:
    """Reads the checkpoint in `source`, and writes the graph and its weights into `folder`."""
    config, files = AutoConfig.from_pretrained(source), dict[str, Path]()
    for path in source.glob("*.safetensors"):
        with safe_open(path, "pt") as stored:
            files |= dict.fromkeys(stored.keys(), path)

    def read(name: str) -> torch.Tensor:
        with safe_open(files[f"{name}.weight"], "pt") as stored:
            return stored.get_tensor(f"{name}.weight")

    with (folder / WEIGHTS).open("wb") as file:
        graph = _Graph(config, read, file)
        hidden = graph.start()
        for layer in progress(range(config.num_hidden_layers)):
            hidden = graph.layer(hidden, layer)
        (folder / GRAPH).write_bytes(graph.finish(hidden).SerializeToString())
