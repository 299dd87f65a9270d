"""Runs T5's decoder a token at a time, for a search that picks its own hypotheses.

It does less work than `generate`: a problem's cross-attention keys are shared by its beams, only live hypotheses
are computed, and only the rows of the output head that the search can use.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

_KEEP_UNTIL_SHARE_LIVE = 0.7


def _select_rows(layers: list[list[Tensor]], rows: Tensor) -> None:
    """One layer at a time, so that no second copy of the whole cache is held."""
    for layer in layers:
        layer[:] = [states.index_select(0, rows.to(states.device)) for states in layer]


class StepDecoder:
    def __init__(
        self,
        stack: Any,
        embed: Callable[[Tensor], Tensor],
        head: Callable[[Tensor], Tensor],
        encoded: Tensor,
        attention_mask: Tensor,
    ) -> None:
        self.stack, self.embed, self.head = stack, embed, head
        self.heads = stack.config.num_heads
        crosses = [block.layer[1].EncDecAttention for block in stack.block]
        # For each layer, keys and values: (problems, heads, input length, d_kv)
        self.memory = [[self._split(p(encoded)).contiguous() for p in (cross.k, cross.v)] for cross in crosses]
        self.memory_mask = attention_mask.bool()[:, None, None, :]
        self.problems = list(range(len(encoded)))
        # For each layer, keys and values: (hypotheses, heads, output length, d_kv)
        self.history: list[list[Tensor]] = [[] for _ in self.memory]

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def _seat(self, problems: Sequence[int]) -> tuple[list[int], int]:
        """Seats each hypothesis in a (problems, beams) grid, and frees the memory of finished problems."""
        live = sorted(set(problems))
        if len(live) <= _KEEP_UNTIL_SHARE_LIVE * len(self.problems):
            kept = [self.problems.index(problem) for problem in live]
            _select_rows(self.memory, torch.tensor(kept))
            self.memory_mask, self.problems = self.memory_mask[kept], live
        taken = dict.fromkeys(live, 0)
        beams = []
        for problem in problems:
            beams.append(taken[problem])
            taken[problem] += 1
        width, rows = max(taken.values()), {problem: row for row, problem in enumerate(self.problems)}
        return [rows[problem] * width + beam for problem, beam in zip(problems, beams, strict=True)], width

    def _attend_to_history(self, layer: Any, hidden: Tensor, past: list[Tensor], bias: Tensor) -> Tensor:
        attention, normed = layer.SelfAttention, layer.layer_norm(hidden)[:, None]
        fresh = [self._split(attention.k(normed)), self._split(attention.v(normed))]
        past[:] = [torch.cat(pair, dim=2) for pair in zip(past, fresh, strict=True)] if past else fresh
        query = self._split(attention.q(normed))
        mixed = scaled_dot_product_attention(query, past[0], past[1], bias.to(query), scale=1.0)
        return hidden + attention.o(mixed.flatten(1))

    def _attend_to_input(self, layer: Any, hidden: Tensor, memory: list[Tensor], seats: Tensor, width: int) -> Tensor:
        attention = layer.EncDecAttention
        queries = attention.q(layer.layer_norm(hidden))
        grid = queries.new_zeros(len(self.problems) * width, queries.shape[-1])
        grid[seats] = queries
        grid = self._split(grid.unflatten(0, (-1, width)))
        mixed = scaled_dot_product_attention(grid, memory[0], memory[1], self.memory_mask.to(grid.device), scale=1.0)
        return hidden + attention.o(mixed.transpose(1, 2).flatten(2).flatten(0, 1)[seats])

    def step(self, tokens: Sequence[int], parents: Sequence[int], problems: Sequence[int]) -> Tensor:
        """Next-token logits for each hypothesis: `tokens[i]` added to row `parents[i]` of the step before."""
        device = self.memory_mask.device
        places, width = self._seat(problems)
        seats, order = torch.tensor(places, device=device), torch.tensor(parents)
        length = self.history[0][0].shape[2] if self.history[0] else 0
        _select_rows(self.history, order)
        first = self.stack.block[0].layer[0].SelfAttention
        bias = first.compute_bias(1, length + 1, device=self.memory[0][0].device, past_seen_tokens=length)
        hidden = self.embed(torch.tensor(tokens, device=device))
        for block, past, memory in zip(self.stack.block, self.history, self.memory, strict=True):
            hidden = self._attend_to_history(block.layer[0], hidden.to(memory[0].device), past, bias)
            hidden = self._attend_to_input(block.layer[1], hidden, memory, seats.to(hidden.device), width)
            hidden = block.layer[2](hidden)
        return self.head(self.stack.final_layer_norm(hidden)).float()
