"""The int8 back end, on CTranslate2. It has no mask for each step, so invalid programs are dropped afterwards."""

import copy
import tempfile
from collections.abc import Sequence
from typing import Any

import ctranslate2
import torch
from ctranslate2.converters.transformers import T5Loader

from ..processing.decoding_settings import Decoding
from ..processing.errors import ProgramError
from ..processing.input_images import to_pixel_values
from ..processing.program_operands import find_operands, foreign_operands
from ..processing.program_syntax import parse
from ..processing.prompt_record import Prompt
from ..processing.solving_path import Batch, Outputs, search_outputs
from .plain_t5 import as_plain_t5

# A decoding step is too small to share well among cores, so batches run side by side. More workers would lack batches.
_MAX_WORKERS = 4


def convert(model: Any, tokenizer: Any, device: torch.device, workers: int = 1) -> ctranslate2.Translator:
    # CTranslate2 scales the weights in place as it quantises them, and the torch model is still needed.
    loader, plain = T5Loader(), copy.deepcopy(as_plain_t5(model))
    spec = loader.get_model_spec(plain)
    loader.set_config(spec.config, plain, tokenizer)
    loader.set_vocabulary(spec, tokenizer.convert_ids_to_tokens(range(model.config.vocab_size)))
    spec.validate()
    spec.optimize(quantization="int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        threads = {"inter_threads": workers, "intra_threads": torch.get_num_threads() // workers}
        return ctranslate2.Translator(folder, device.type, compute_type="int8", **threads)


def _is_valid(output: str, prompt: Prompt) -> bool:
    try:
        return not foreign_operands(parse(output), find_operands(prompt.problem))
    except ProgramError:
        return False


def _valid_outputs(
    model: Any, processor: Any, results: list[Any], prompts: Sequence[Prompt], decoding: Decoding
) -> Outputs:
    to_ids = processor.tokenizer.convert_tokens_to_ids
    constrained = decoding.constrains(prompts[0].style)
    outputs: Outputs = [[] for _ in prompts]
    for beams, result, prompt in zip(outputs, results, prompts, strict=False):
        for tokens, score in zip(result.hypotheses, result.scores, strict=True):
            text = processor.output_text(to_ids(tokens))
            # A program that was cut off may still parse.
            if not constrained or (len(tokens) < decoding.max_tokens and _is_valid(text, prompt)):
                beams.append((text, score))
    # A model that loops to the length limit would do so again, and slowly, in torch.
    looping = {place for place, r in enumerate(results) if min(map(len, r.hypotheses)) >= decoding.max_tokens}
    if again := [place for place, beams in enumerate(outputs) if not beams and place not in looping]:
        searched = search_outputs(model, processor, [prompts[place] for place in again], decoding)
        for place, beams in zip(again, searched, strict=True):
            outputs[place] = beams
    return outputs


class Int8Search:
    """A `Search`. A problem left with no valid program is searched again under the constraint, in torch."""

    def __init__(self, model: Any, processor: Any, device: torch.device) -> None:
        workers = min(torch.get_num_threads(), _MAX_WORKERS) if device.type == "cpu" else 1
        self.translator = convert(model, processor.tokenizer, device, workers)

    def source_tokens(self, model: Any, processor: Any, prompt: Prompt) -> list[str]:
        ids = list(prompt.ids)
        if prompt.image is not None:
            codes = model.tokenize_image(to_pixel_values(prompt.image[None]))[0]
            ids[: len(codes)] = processor.codes_to_ids(codes).tolist()
        return processor.tokenizer.convert_ids_to_tokens(ids)

    def submit(self, model: Any, processor: Any, prompts: Sequence[Prompt], decoding: Decoding) -> list[Any]:
        """A pending result for each prompt, or none where images are not tokens, which only torch can read."""
        if not model.config.quantizes_images and any(prompt.image is not None for prompt in prompts):
            return []
        return self.translator.translate_batch(
            [self.source_tokens(model, processor, prompt) for prompt in prompts],
            asynchronous=True,
            beam_size=decoding.beams,
            num_hypotheses=decoding.beams,
            length_penalty=0,
            max_input_length=0,
            max_decoding_length=decoding.max_tokens,
            return_scores=True,
        )

    def __call__(self, model: Any, processor: Any, batches: Sequence[Batch]) -> list[Outputs]:
        pending = [self.submit(model, processor, *batch) for batch in batches]
        # All are awaited first, so that torch does not compete with the workers for the cores.
        results = [[promise.result() for promise in promises] for promises in pending]
        return [_valid_outputs(model, processor, found, *batch) for found, batch in zip(results, batches, strict=True)]
