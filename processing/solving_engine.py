"""Engines run a model: prompts and their decoding settings in, scored outputs out."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .decoding_search import Decoder, beam_search
from .decoding_settings import Decoding
from .input_prompts import Prompt
from .processing_prompts import Prompter


class Output(NamedTuple):
    text: str
    log_probability: float


# Prompts of one style. For each, an engine gives its outputs, best first.
Batch = tuple[Sequence[Prompt], Decoding]
Outputs = list[list[Output]]


class Engine(Protocol):
    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        """All batches come at once, so that an engine can run them side by side."""


def search_batch(decoder: Decoder, prompter: Prompter, prompts: Sequence[Prompt], decoding: Decoding) -> Outputs:
    """Our beam search, for an engine that gives it a decoder."""
    constrained = decoding.constrains(prompts[0].style)
    guides = [prompter.guide(prompt.problem, decoding.max_tokens) for prompt in prompts] if constrained else None
    return [
        [
            Output(guides[h.problem].source(h.state) if guides else prompter.output_text(h.tokens), h.log_probability)
            for h in hypotheses
        ]
        for hypotheses in beam_search(decoder, guides, decoding.beams, decoding.max_tokens, decoding.margin)
    ]
