"""The engine that runs a torch model as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import torch
from transformers import PreTrainedConfig

from .decoding_search import Decoder, Step
from .input_prompts import Prompt
from .processing_unimath import UniMathProcessor
from .solving_engine import Batch, Outputs, search_batch


class Stepper(Protocol):
    def step(self, tokens: Sequence[int], parents: Sequence[int], problems: Sequence[int]) -> torch.Tensor: ...


class Model(Protocol):
    """What the search needs of a model, whose class lies in another folder of Hub code."""

    config: PreTrainedConfig
    device: torch.device

    def start_decoding(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        pixel_values: torch.Tensor | None = None,
        vocabulary: Sequence[int] | None = None,
    ) -> Stepper: ...


@dataclass
class TorchEngine:
    model: Model
    processor: UniMathProcessor

    def decoder(self, prompts: Sequence[Prompt]) -> Decoder:
        def begin(vocabulary: Sequence[int] | None) -> Step:
            inputs = self.processor.collate(prompts).to(self.model.device)
            stepper = self.model.start_decoding(**inputs, vocabulary=vocabulary)
            return lambda *hypotheses: stepper.step(*hypotheses).detach().cpu().numpy()

        config = self.model.config
        return Decoder(begin, len(prompts), config.decoder_start_token_id, config.eos_token_id)

    @torch.inference_mode()
    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        return [search_batch(self.decoder(prompts), self.processor, prompts, decoding) for prompts, decoding in batches]
