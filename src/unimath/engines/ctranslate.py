"""The int8 engine, on CTranslate2. It has no mask for each step, so invalid programs are dropped afterwards."""

import copy
import tempfile
from collections.abc import Sequence

import ctranslate2
import torch
from ctranslate2.converters.transformers import T5Loader

from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..processing.decoding_grammar import Language
from ..processing.decoding_settings import Decoding
from ..processing.errors import ProgramError
from ..processing.figure_syntax import NO_FACTS, is_facts, parse_facts, unparse_facts
from ..processing.input_images import to_pixel_values
from ..processing.input_prompts import Prompt
from ..processing.processing_unimath import UniMathProcessor
from ..processing.program_syntax import parse
from ..processing.solving_engine import Batch, Output, Outputs
from ..tokenization.tokenization_unimath import UniMathTokenizer
from .plain_t5 import as_plain_t5
from .torch_engine import fast_torch_engine

# A decoding step is too small to share well among cores, so batches run side by side. More workers would lack batches.
_MAX_WORKERS = 4


def convert(
    model: UniMathForConditionalGeneration, tokenizer: UniMathTokenizer, device: torch.device, workers: int = 1
) -> ctranslate2.Translator:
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


def _is_valid(output: str, prompt: Prompt, language: Language) -> bool:
    try:
        if prompt.style == "facts":
            return output == NO_FACTS or is_facts(unparse_facts(parse_facts(output)))
        return language.can_write(parse(output), prompt.problem)
    except ProgramError:
        return False


class Int8Engine:
    """A problem left with no valid program is searched again under the constraint, in torch."""

    def __init__(
        self, model: UniMathForConditionalGeneration, processor: UniMathProcessor, device: torch.device
    ) -> None:
        workers = min(torch.get_num_threads(), _MAX_WORKERS) if device.type == "cpu" else 1
        self.model, self.processor = model, processor
        self.translator = convert(model.eval(), processor.tokenizer, device, workers)
        self.fallback = fast_torch_engine(model, processor, device)

    def _source_tokens(self, prompt: Prompt) -> list[str]:
        ids = list(prompt.ids)
        if prompt.image is not None:
            codes = self.model.tokenize_image(to_pixel_values(prompt.image[None]))[0]
            ids[: len(codes)] = self.processor.codes_to_ids(codes).tolist()
        return self.processor.tokenizer.convert_ids_to_tokens(ids)

    def _submit(self, prompts: Sequence[Prompt], decoding: Decoding) -> list[ctranslate2.AsyncTranslationResult]:
        """A pending result for each prompt, or none where images are not tokens, which only torch can read."""
        if not self.model.config.quantizes_images and any(prompt.image is not None for prompt in prompts):
            return []
        return self.translator.translate_batch(
            list(map(self._source_tokens, prompts)),
            asynchronous=True,
            beam_size=decoding.beams,
            num_hypotheses=decoding.beams,
            length_penalty=0,
            max_input_length=0,
            max_decoding_length=decoding.max_tokens,
            return_scores=True,
        )

    def _valid_outputs(
        self, results: list[ctranslate2.TranslationResult], prompts: Sequence[Prompt], decoding: Decoding
    ) -> Outputs:
        constrained = decoding.constrains(prompts[0].style)
        outputs: Outputs = [[] for _ in prompts]
        for beams, result, prompt in zip(outputs, results, prompts, strict=False):
            for tokens, score in zip(result.hypotheses, result.scores, strict=True):
                text = self.processor.output_text(self.processor.tokenizer.convert_tokens_to_ids(tokens))
                # A program that was cut off may still parse.
                if not constrained or (
                    len(tokens) < decoding.max_tokens and _is_valid(text, prompt, self.processor.language)
                ):
                    beams.append(Output(text, score))
        # A model that loops to the length limit would do so again, and slowly, in torch.
        looping = {place for place, r in enumerate(results) if min(map(len, r.hypotheses)) >= decoding.max_tokens}
        if again := [place for place, beams in enumerate(outputs) if not beams and place not in looping]:
            (searched,) = self.fallback.search([([prompts[place] for place in again], decoding)])
            for place, beams in zip(again, searched, strict=True):
                outputs[place] = beams
        return outputs

    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        pending = [self._submit(*batch) for batch in batches]
        # All are awaited first, so that torch does not compete with the workers for the cores.
        results = [[promise.result() for promise in promises] for promises in pending]
        return [self._valid_outputs(found, *batch) for found, batch in zip(results, batches, strict=True)]
