"""The int8 back end, on CTranslate2. It has no mask for each step, so invalid programs are dropped afterwards."""

import copy
import tempfile
from collections.abc import Sequence
from typing import Any

import ctranslate2
import torch
from ctranslate2.converters.transformers import T5Loader

from ..checkpoints.plain_t5 import as_plain_t5
from ..processing.errors import ProgramError
from ..processing.images import to_pixel_values
from ..processing.operands import find_operands, foreign_operands
from ..processing.program_syntax import parse
from ..processing.prompt_record import Prompt
from ..processing.settings import Decoding
from ..processing.solving import Outputs, search_outputs


def convert(model: Any, tokenizer: Any, device: torch.device) -> ctranslate2.Translator:
    # CTranslate2 scales the weights in place as it quantises them, and the torch model is still needed.
    loader, plain = T5Loader(), copy.deepcopy(as_plain_t5(model))
    spec = loader.get_model_spec(plain)
    loader.set_config(spec.config, plain, tokenizer)
    loader.set_vocabulary(spec, tokenizer.convert_ids_to_tokens(range(model.config.vocab_size)))
    spec.validate()
    spec.optimize(quantization="int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        return ctranslate2.Translator(folder, device.type, compute_type="int8", intra_threads=torch.get_num_threads())


def _is_valid(output: str, prompt: Prompt) -> bool:
    try:
        return not foreign_operands(parse(output), find_operands(prompt.problem))
    except ProgramError:
        return False


class Int8Search:
    """A `Search`. A problem left with no valid program is searched again under the constraint, in torch."""

    def __init__(self, model: Any, processor: Any, device: torch.device) -> None:
        self.translator = convert(model, processor.tokenizer, device)

    def source_tokens(self, model: Any, processor: Any, prompt: Prompt) -> list[str]:
        ids = list(prompt.ids)
        if prompt.image is not None:
            codes = model.tokenize_image(to_pixel_values(prompt.image[None]))[0]
            ids[: len(codes)] = processor.codes_to_ids(codes).tolist()
        return processor.tokenizer.convert_ids_to_tokens(ids)

    def __call__(self, model: Any, processor: Any, prompts: Sequence[Prompt], decoding: Decoding) -> Outputs:
        if not model.config.quantizes_images and any(prompt.image is not None for prompt in prompts):
            return search_outputs(model, processor, prompts, decoding)
        results = self.translator.translate_batch(
            [self.source_tokens(model, processor, prompt) for prompt in prompts],
            beam_size=decoding.beams,
            num_hypotheses=decoding.beams,
            length_penalty=0,
            max_input_length=0,
            max_decoding_length=decoding.max_tokens,
            return_scores=True,
        )
        to_ids = processor.tokenizer.convert_tokens_to_ids
        outputs = [
            [(processor.output_text(to_ids(h)), s) for h, s in zip(r.hypotheses, r.scores, strict=True)]
            for r in results
        ]
        if decoding.constrained and prompts[0].style == "program":
            outputs = [
                [beam for beam in beams if _is_valid(beam[0], p)] for beams, p in zip(outputs, prompts, strict=True)
            ]
            if again := [place for place, beams in enumerate(outputs) if not beams]:
                for place, beams in zip(
                    again, search_outputs(model, processor, [prompts[n] for n in again], decoding), strict=True
                ):
                    outputs[place] = beams
        return outputs
