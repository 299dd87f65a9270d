"""Runs a decoder-only model in torch, for a GPU."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForCausalLM, DynamicCache, PreTrainedModel

from ..checkpoints.packing import Weights, with_lora
from .causal import Memory
from .hardware import has_fast_bf16


@contextmanager
def _running_out_of_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise MemoryError from error


@dataclass
class TorchNetwork:
    model: PreTrainedModel

    @classmethod
    @_running_out_of_memory()
    def load(cls, source: Path, device: str, lora: Weights) -> "TorchNetwork":
        dtype = torch.bfloat16 if has_fast_bf16(torch.device(device)) else torch.float32
        model = AutoModelForCausalLM.from_pretrained(
            source, dtype=dtype, device_map=device, use_safetensors=True, trust_remote_code=False
        )
        for name, weight in model.named_parameters():
            weight.data = with_lora(name.removesuffix(".weight"), weight.data, lora).to(dtype)
        return cls(model)

    def empty_memory(self) -> Memory:
        config = self.model.config
        empty = torch.zeros(config.num_key_value_heads, 0, config.head_dim).to(self.model.device, self.model.dtype)
        return [empty] * 2 * config.num_hidden_layers

    @_running_out_of_memory()
    def resized(self, part: torch.Tensor, tokens: int) -> torch.Tensor:
        return torch.nn.functional.pad(part, (0, 0, 0, tokens - part.shape[1]))

    @_running_out_of_memory()
    @torch.no_grad()
    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: np.ndarray, past: Memory, rows: Sequence[int]
    ) -> tuple[np.ndarray, Memory]:
        device, cache = self.model.device, DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer][None], past[2 * layer + 1][None], layer)
        logits = self.model(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            attention_mask=torch.from_numpy(visible)[None, None].to(device),
            cache=cache,
            logits_to_keep=torch.tensor(rows, device=device, dtype=torch.long),
        ).logits
        new = [part[0, :, -len(tokens) :].clone() for layer in cache.layers for part in (layer.keys, layer.values)]
        return logits[0].float().cpu().numpy(), new
