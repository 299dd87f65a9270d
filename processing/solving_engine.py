"""Engines run a model: prompts and their decoding settings in, scored outputs out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from .decoding_search import Model, beam_search
from .decoding_settings import Decoding
from .input_prompts import Prompt
from .processing_unimath import UniMathProcessor


class Output(NamedTuple):
    text: str
    log_probability: float


# Prompts of one style. For each, an engine gives its outputs, best first.
Batch = tuple[Sequence[Prompt], Decoding]
Outputs = list[list[Output]]


class Engine(Protocol):
    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        """All batches come at once, so that an engine can run them side by side."""


@dataclass
class TorchEngine:
    """Our own beam search, on a model as it is."""

    model: Model
    processor: UniMathProcessor

    def _search_batch(self, prompts: Sequence[Prompt], decoding: Decoding) -> Outputs:
        processor, constrained = self.processor, decoding.constrains(prompts[0].style)
        guides = [processor.guide(prompt.problem, decoding.max_tokens) for prompt in prompts] if constrained else None
        inputs = processor.collate(prompts).to(self.model.device)
        return [
            [
                Output(
                    guides[h.problem].source(h.state) if guides else processor.output_text(h.tokens), h.log_probability
                )
                for h in hypotheses
            ]
            for hypotheses in beam_search(
                self.model, inputs, guides, decoding.beams, decoding.max_tokens, decoding.margin
            )
        ]

    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        return [self._search_batch(*batch) for batch in batches]
