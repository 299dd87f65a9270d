"""A Llama-style network in the shape of T5, so that one model class serves both.

The "encoder" only hands on the prompt's embeddings, and the decoder reads them ahead of its own input.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, DynamicCache, EncoderDecoderCache
from transformers.modeling_outputs import BaseModelOutput, BaseModelOutputWithPastAndCrossAttentions

from .configuration_unimath import UniMathConfig


def _positions(mask: Tensor) -> Tensor:
    """Padding lies between a prompt and its output, and takes no position."""
    return (mask.long().cumsum(1) - 1).clamp(min=0)


class PromptedDecoder(nn.Module):
    """Takes the arguments of T5's decoder. The cache holds the prompt too, and the hidden states only the output."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        inputs_embeds: Tensor,
        encoder_hidden_states: Tensor,
        encoder_attention_mask: Tensor | None = None,
        attention_mask: Tensor | None = None,
        cache: Any = None,
        use_cache: bool = False,
        **recorded: Any,
    ) -> BaseModelOutputWithPastAndCrossAttentions:
        if cache is None and use_cache:
            cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        past = None if cache is None else cache.self_attention_cache
        if past is not None and not isinstance(past, DynamicCache):
            raise ValueError("A decoder-only backbone needs the default cache. Leave out `cache_implementation`.")
        prompt, (rows, length) = encoder_hidden_states, inputs_embeds.shape[:2]
        seen = 0 if past is None else past.get_seq_length()
        embeddings = inputs_embeds if seen else torch.cat([prompt, inputs_embeds], dim=1)
        mask = torch.ones(rows, seen + embeddings.shape[1], dtype=torch.long, device=embeddings.device)
        if encoder_attention_mask is not None:
            mask[:, : prompt.shape[1]] = encoder_attention_mask
        if attention_mask is not None:
            mask[:, prompt.shape[1] :] = attention_mask
        output = self.network(
            inputs_embeds=embeddings,
            attention_mask=mask,
            position_ids=_positions(mask)[:, seen:],
            cache=past,
            use_cache=use_cache,
            **recorded,
        )
        return BaseModelOutputWithPastAndCrossAttentions(
            last_hidden_state=output.last_hidden_state[:, -length:],
            cache=cache,
            hidden_states=output.hidden_states and tuple(states[:, -length:] for states in output.hidden_states),
            attentions=output.attentions and tuple(weights[:, :, -length:] for weights in output.attentions),
        )


class DecoderOnlyBackbone(nn.Module):
    """Has what the model uses of `T5Model`: `shared`, `encoder` and `decoder`."""

    def __init__(self, config: UniMathConfig) -> None:
        super().__init__()
        own = AutoConfig.for_model(**config.decoder_only or {})
        self.decoder = PromptedDecoder(AutoModel.from_config(own, trust_remote_code=False))

    @property
    def shared(self) -> Any:
        return self.decoder.network.get_input_embeddings()

    @staticmethod
    def encoder(inputs_embeds: Tensor, **unused: Any) -> BaseModelOutput:
        return BaseModelOutput(inputs_embeds)


class PromptedStepDecoder:
    """As `StepDecoder`. A problem's beams share one row of the cache, so its prompt is read once and never copied.

    Each step adds every beam's token to that row, and a mask lets a beam see only the prompt and its own ancestors.
    """

    def __init__(
        self,
        stack: PromptedDecoder,
        embed: Callable[[Tensor], Tensor],
        head: Callable[[Tensor], Tensor],
        prompts: Tensor,
        attention_mask: Tensor,
    ) -> None:
        self.network, self.embed, self.head = stack.network, embed, head
        self.cache, self.problems = DynamicCache(), list(range(len(prompts)))
        positions = _positions(attention_mask)
        self.network(inputs_embeds=prompts, attention_mask=attention_mask, position_ids=positions, cache=self.cache)
        self.visible = attention_mask.bool()  # (hypotheses, cached tokens)
        self.has_stepped = False

    def _seat(self, problems: Sequence[int]) -> tuple[list[int], list[int]]:
        """Each hypothesis's row and place in it. Frees the rows of finished problems."""
        live = sorted(set(problems))
        if live != self.problems:
            self.cache.reorder_cache(torch.tensor([self.problems.index(problem) for problem in live]))
            self.problems = live
        taken: Counter[int] = Counter()
        places = []
        for problem in problems:
            places.append(taken[problem])
            taken[problem] += 1
        return [live.index(problem) for problem in problems], places

    def step(self, tokens: Sequence[int], parents: Sequence[int], problems: Sequence[int]) -> Tensor:
        """Next-token logits for each hypothesis: `tokens[i]` added to row `parents[i]` of the step before."""
        device, (rows, places) = self.visible.device, self._seat(problems)
        width, embeddings = max(places) + 1, self.embed(torch.tensor(tokens, device=device))
        inherited = self.visible[list(parents if self.has_stepped else problems)]
        itself = torch.eye(width, dtype=torch.bool, device=device)[places]
        self.visible, self.has_stepped = torch.cat([inherited, itself], dim=1), True

        def seated(values: Tensor) -> Tensor:
            grid = values.new_zeros(len(self.problems), width, *values.shape[1:])
            grid[rows, places] = values
            return grid

        bias = embeddings.new_zeros(self.visible.shape).masked_fill(~self.visible, torch.finfo(embeddings.dtype).min)
        hidden = self.network(
            inputs_embeds=seated(embeddings),
            attention_mask=seated(bias)[:, None],
            position_ids=seated(inherited.sum(1)),
            cache=self.cache,
        ).last_hidden_state
        return self.head(hidden[rows, places]).float()
