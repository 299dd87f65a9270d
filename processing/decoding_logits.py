"""The constraint, for transformers' `generate`."""

from collections.abc import Sequence

import torch
from transformers import LogitsProcessor

from .decoding_constraint import ProgramGuide, State
from .decoding_grammar import END


class ProgramLogitsProcessor(LogitsProcessor):
    """It has one guide for each row of the batch."""

    def __init__(self, guides: Sequence[ProgramGuide]) -> None:
        self.guides = guides
        self.states: dict[tuple[int, tuple[int, ...]], State] = {}

    def _state(self, row: int, tokens: tuple[int, ...]) -> State:
        if (row, tokens) not in self.states:
            guide = self.guides[row]
            state = guide.follow(self._state(row, tokens[:-1]), tokens[-1], len(tokens)) if tokens else guide.start()
            self.states[row, tokens] = state
        return self.states[row, tokens]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        beams = len(input_ids) // len(self.guides)
        mask = torch.full_like(scores, -torch.inf)
        for beam, (_, *tokens) in enumerate(input_ids.tolist()):
            guide = self.guides[beam // beams]
            mask[beam, guide.allowed(self._state(beam // beams, tuple(tokens))) or guide.lexicon.tokens(END)] = 0
        return scores + mask
