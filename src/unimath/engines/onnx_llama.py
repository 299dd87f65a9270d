"""Converts a Llama checkpoint to an ONNX graph in 8 bits."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto
from safetensors import safe_open
from transformers import AutoConfig

from ..checkpoints.packing import Weights, with_lora
from .onnx_graph import Graph, building
from .onnx_network import GRAPH

_ROTATED_TOGETHER = 128


class _Llama:
    def __init__(self, graph: Graph, config: Any, read: Callable[[str], torch.Tensor]) -> None:
        self.graph, self.op, self.config, self.read = graph, graph.op, config, read

    def linear(self, x: str, *names: str) -> list[str]:
        return self.graph.linear(x, *map(self.read, names), rotated=_ROTATED_TOGETHER)

    def norm(self, x: str, name: str) -> str:
        return self.graph.norm(x, self.read(name), self.config.rms_norm_eps)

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

    def finish(self, x: str) -> None:
        head = "model.embed_tokens" if self.config.tie_word_embeddings else "lm_head"
        self.op("Identity", self.linear(self.norm(self.op("Gather", x, "rows"), "model.norm"), head)[0], name="logits")


def can_convert(config: Any) -> bool:
    is_llama = config.model_type == "llama" and config.rope_parameters["rope_type"] == "default"
    return is_llama and config.hidden_act == "silu" and not (config.attention_bias or config.mlp_bias)


def convert(source: Path, folder: Path, lora: Weights, progress: Callable[[range], Iterable[int]] = iter) -> None:
    """Reads the checkpoint in `source`, and writes the graph and its weights, `lora` added, into `folder`."""
    config, files = AutoConfig.from_pretrained(source), dict[str, Path]()
    for path in source.glob("*.safetensors"):
        with safe_open(path, "pt") as stored:
            files |= dict.fromkeys(stored.keys(), path)

    def read(name: str) -> torch.Tensor:
        with safe_open(files[f"{name}.weight"], "pt") as stored:
            return with_lora(name, stored.get_tensor(f"{name}.weight"), lora)

    parts, shape = range(2 * config.num_hidden_layers), [config.num_key_value_heads, None, config.head_dim]
    inputs: dict[str, Any] = dict.fromkeys(("tokens", "positions", "rows"), (np.int64, (None,)))
    inputs |= {"visible": (np.bool_, (None, None))} | {f"past{n}": (np.float32, shape) for n in parts}
    with building(folder / GRAPH, inputs, ["logits", *(f"new{n}" for n in parts)]) as graph:
        llama = _Llama(graph, config, read)
        hidden = llama.start()
        for layer in progress(range(config.num_hidden_layers)):
            hidden = llama.layer(hidden, layer)
        llama.finish(hidden)
