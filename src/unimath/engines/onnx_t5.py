"""Converts a UniMath model with a T5 backbone to the files that `int8_engine` runs.

Tokens pass through the matrices as one flat list, with no padding. Only attention seats them in a grid, a row for each
problem: `grid` gives each seat's token, and `seats` each token's seat.
"""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from ..modeling_unimath.image_encoders import ImageEncoder
from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..places import write_json
from ..processing.processing_unimath import UniMathProcessor, processor_settings
from .onnx_graph import Graph, building

_ROTATED_TOGETHER = 32
_PLACES = {"hidden": (np.float32, (None,) * 2), "grid": (np.int64, (None,) * 2), "seats": (np.int64, (None,))}
_STATES = (np.float32, (None,) * 4)


class _T5:
    def __init__(self, graph: Graph, config: Any) -> None:
        self.graph, self.op, self.config = graph, graph.op, config

    def norm(self, x: str, norm: Any) -> str:
        return self.graph.norm(x, norm.weight, self.config.layer_norm_epsilon)

    def linear(self, x: str, *layers: Any, rotated: int = 1) -> list[str]:
        return self.graph.linear(x, *(layer.weight for layer in layers), rotated=rotated)

    def seated(self, x: str, turned: bool = False, name: str | None = None) -> str:
        """(tokens, heads × width) to (problems, heads, seats, width), or with the last two `turned`."""
        x = self.op("Gather", self.op("Reshape", x, [0, -1, self.config.d_kv]), "grid")
        return self.op("Transpose", x, perm=[0, 2, 3, 1] if turned else [0, 2, 1, 3], name=name)

    def unseated(self, x: str, turned: bool = False) -> str:
        x = self.op("Transpose", x, perm=[0, 3, 1, 2] if turned else [0, 2, 1, 3])
        return self.op("Gather", self.op("Reshape", x, [-1, self.config.num_heads * self.config.d_kv]), "seats")

    def shares(self, scores: str, bias: str) -> str:
        return self.op("Softmax", self.op("Add", scores, bias))

    def added(self, x: str, update: str, layer: Any, rotated: int = 1) -> str:
        return self.op("Add", x, self.linear(update, layer, rotated=rotated)[0])

    def feed_forward(self, x: str, layer: Any) -> str:
        dense, normed = layer.DenseReluDense, self.norm(x, layer.layer_norm)
        gate, *gated = self.linear(normed, *((dense.wi_0, dense.wi_1) if self.config.is_gated_act else (dense.wi,)))
        is_relu = self.config.dense_act_fn == "relu"
        inner = self.op("Relu", gate) if is_relu else self.op("FastGelu", gate, domain="com.microsoft")
        return self.added(x, self.op("Mul", inner, *gated) if gated else inner, dense.wo, _ROTATED_TOGETHER)

    def encode(self, backbone: Any) -> None:
        """Gives the keys and values that each layer of the decoder attends to."""
        x = "hidden"
        for attending, feeding in (block.layer for block in backbone.encoder.block):
            own = attending.SelfAttention
            queries, keys, values = self.linear(self.norm(x, attending.layer_norm), own.q, own.k, own.v)
            shares = self.shares(self.op("MatMul", self.seated(queries), self.seated(keys, turned=True)), "input_bias")
            mixed = self.unseated(self.op("MatMul", shares, self.seated(values)))
            x = self.feed_forward(self.added(x, mixed, own.o), feeding)
        crosses = [block.layer[1].EncDecAttention for block in backbone.decoder.block]
        x = self.norm(x, backbone.encoder.final_layer_norm)
        for n, part in enumerate(self.linear(x, *(layer for cross in crosses for layer in (cross.k, cross.v)))):
            self.seated(part, turned=n % 2 == 1, name=f"memory{n}")

    def attend_to_history(self, x: str, layer: Any, number: int) -> str:
        own, shape = layer.SelfAttention, [0, self.config.num_heads, 1, -1]
        parts = self.linear(self.norm(x, layer.layer_norm), own.q, own.k, own.v)
        queries, *fresh = (self.op("Reshape", part, shape) for part in parts)
        keys, values = (
            self.op("Concat", self.op("Gather", f"past{n}", "parents"), part, axis=2, name=f"history{n}")
            for n, part in enumerate(fresh, 2 * number)
        )
        scores = self.op("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
        mixed = self.op("MatMul", self.shares(scores, "history_bias"), values)
        return self.added(x, self.op("Reshape", mixed, [0, -1]), own.o)

    def attend_to_input(self, x: str, layer: Any, number: int) -> str:
        """The large operand comes first in each product, where it is read in place. The second is copied."""
        cross, turn = layer.EncDecAttention, partial(self.op, "Transpose", perm=[0, 1, 3, 2])
        (queries,) = self.linear(self.norm(x, layer.layer_norm), cross.q)
        scores = turn(self.op("MatMul", f"memory{2 * number}", self.seated(queries, turned=True)))
        mixed = self.op("MatMul", f"memory{2 * number + 1}", turn(self.shares(scores, "input_bias")))
        return self.added(x, self.unseated(mixed, turned=True), cross.o)

    def step(self, decoder: Any) -> None:
        """Gives (tokens, hypotheses) logits."""
        x = "hidden"
        for n, (recalling, reading, feeding) in enumerate(block.layer for block in decoder.block):
            x = self.feed_forward(self.attend_to_input(self.attend_to_history(x, recalling, n), reading, n), feeding)
        scale = self.config.d_model**-0.5 if self.config.scale_decoder_outputs else 1.0
        self.op("Gemm", "head", self.norm(x, decoder.final_layer_norm), transB=1, alpha=scale, name="logits")


def _see(graph: Graph, vision: ImageEncoder, scale: float) -> None:
    """One image's pixels to its embeddings, in fp32, so that its codes are those that torch finds."""
    op, (patches, *blocks) = graph.op, list[Any](vision.features.children())

    def convolve(x: str, layer: Any) -> str:
        return op("Conv", x, layer.weight, layer.bias, strides=layer.stride, pads=layer.padding * 2)

    x = convolve("pixels", patches)
    for block in blocks:
        x = op("Add", x, op("Relu", convolve(op("Relu", convolve(x, block.conv1)), block.conv2)))
    x = op("Gemm", op("Flatten", x, axis=2), vision.to_code.weight, vision.to_code.bias, transA=1, transB=1)
    if vision.codebook is not None:
        vectors = vision.codebook.vectors()
        distances = op("Gemm", x, -2 * vectors, vectors.square().sum(1), transB=1)
        x = op("Gather", vectors, op("ArgMin", distances, axis=1, keepdims=0))
    x, projection = op("LayerNormalization", x, torch.ones(vision.to_code.out_features)), vision.projection
    op("Gemm", x, scale * projection.weight, scale * projection.bias, transB=1, name="embeddings")


def _bias_by_distance(stack: Any, reach: int) -> np.ndarray:
    """(heads, distances), for keys from `reach` before the query to as many after. Further ones count as those."""
    bias = stack.block[0].layer[0].SelfAttention.compute_bias(1, 2 * reach + 1, past_seen_tokens=reach)
    return np.asarray(bias[0, :, 0].float())


def can_convert(config: Any) -> bool:
    return not config.decoder_only and config.dense_act_fn in ("relu", "gelu_new")


@torch.no_grad()
def convert(model: UniMathForConditionalGeneration, processor: UniMathProcessor, folder: Path) -> None:
    config, backbone = model.config, model.backbone
    memory, past, history = (
        [f"{name}{n}" for n in range(2 * config.num_decoder_layers)] for name in ("memory", "past", "history")
    )
    inputs = _PLACES | {"input_bias": _STATES}
    with building(folder / "encoder.onnx", inputs, memory) as graph:
        _T5(graph, config).encode(backbone)
    inputs |= dict.fromkeys([*memory, "history_bias"], _STATES)
    inputs |= dict.fromkeys(past, (np.float32, (None, config.num_heads, None, config.d_kv)))
    inputs |= {"parents": _PLACES["seats"], "head": _PLACES["hidden"]}
    with building(folder / "decoder.onnx", inputs, ["logits", *history]) as graph:
        _T5(graph, config).step(backbone.decoder)
    if isinstance(model.vision.features, nn.Sequential):
        with building(folder / "vision.onnx", {"pixels": _STATES}, ["embeddings"]) as graph:
            _see(graph, model.vision, config.embedding_scale)

    reach = config.relative_attention_max_distance
    tables: dict[str, Any] = {
        "embeddings": model.embed_tokens(torch.arange(config.first_code_id)).half(),
        "head": torch.cat([model.lm_head.weight, model.added_head.weight]).half(),
        "encoder_bias": _bias_by_distance(backbone.encoder, reach),
        "decoder_bias": _bias_by_distance(backbone.decoder, reach),
    }
    for name, table in tables.items():
        np.save(folder / f"{name}.npy", table)
    processor.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    settings = {"start_token": config.decoder_start_token_id, "end_token": config.eos_token_id}
    settings |= {"symbol_names": processor.tokenizer.symbol_names, "processor": processor_settings(processor)}
    write_json(folder / "settings.json", settings)
