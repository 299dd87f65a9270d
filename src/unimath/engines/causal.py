"""What runs a decoder-only model: new tokens and what each may see in, logits and new keys and values out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch
from transformers import DynamicCache

# Each layer's keys and then its values, as (heads, tokens, head width).
Memory = list[torch.Tensor]


class Network(Protocol):
    def empty_memory(self) -> Memory: ...

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: torch.Tensor, past: Memory, rows: Sequence[int]
    ) -> tuple[torch.Tensor, Memory]:
        """`visible` is (tokens, past and new tokens). Gives the logits of the `rows`, and the new tokens' memory."""


@dataclass
class TorchNetwork:
    """A transformers model as it is, for a GPU."""

    model: Any

    def empty_memory(self) -> Memory:
        config = self.model.config
        empty = torch.zeros(config.num_key_value_heads, 0, config.head_dim).to(self.model.device, self.model.dtype)
        return [empty] * 2 * config.num_hidden_layers

    @torch.no_grad()
    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: torch.Tensor, past: Memory, rows: Sequence[int]
    ) -> tuple[torch.Tensor, Memory]:
        device, cache = self.model.device, DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer][None], past[2 * layer + 1][None], layer)
        logits = self.model(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            attention_mask=visible[None, None].to(device),
            cache=cache,
            logits_to_keep=torch.tensor(rows, device=device, dtype=torch.long),
        ).logits
        new = [part[0, :, -len(tokens) :].clone() for layer in cache.layers for part in (layer.keys, layer.values)]
        return logits[0].float().cpu(), new
