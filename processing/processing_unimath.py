"""The processor: problems in, model inputs out."""

import copy
import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any, Self, get_args

import numpy as np
import torch
from transformers import (
    AutoModel,
    BatchFeature,
    LogitsProcessorList,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    ProcessorMixin,
)
from transformers.utils import resolve_revision

from .decoding_logits import ProgramLogitsProcessor
from .decoding_settings import Decoding
from .errors import InputError, ProgramError
from .figure_syntax import is_facts, parse_facts, unparse_facts
from .input_figures import solve_facts
from .input_images import fit_square, to_pixel_values
from .input_prompts import (
    PROMPT_VERSION,
    Explanations,
    Prompt,
    Target,
)
from .processing_prompts import Prompter
from .program_syntax import LANGUAGE_VERSION, parse, unparse
from .records import Problem, Solution

IGNORED_LABEL = -100
HUB_ID = r"\w[\w.-]*/[\w.-]+"


def pad_rows(rows: Sequence[Sequence[int]], value: int, multiple: int = 1) -> torch.Tensor:
    width = -(-max(map(len, rows)) // multiple) * multiple
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])


def stacked_pixels(squares: Sequence[np.ndarray]) -> torch.Tensor:
    return to_pixel_values(torch.from_numpy(np.stack(squares)).contiguous())


def processor_settings(processor: ProcessorMixin) -> dict[str, Any]:
    return {name: value for name, value in processor.to_dict().items() if name not in ("processor_class", "auto_map")}


def is_local_reasoner(named: dict[str, Any] | None) -> bool:
    """Whether it needs a folder or an adapter on this computer."""
    if named is None:
        return False
    is_on_hub = re.fullmatch(HUB_ID, named["model"]) and not os.path.exists(named["model"])
    return bool(named.get("adapter")) or not is_on_hub


class UniMathProcessor(Prompter, ProcessorMixin):
    """Turns questions, tables, articles and diagrams into the model's input.

    ```python
    inputs = processor("Find angle B.", image)
    inputs = processor(["What is 2 + 3?", "Find angle B."], images=[None, image])
    ```

    Args:
        target: What the model writes: a `program`, the `answer` itself, or the UniMath `paper`'s target for each task.
        explanations: `none`; `joint`, in one output with the answer; or `separate`, under a prefix of their own.
        max_input_tokens: Longer input is an error.
        max_context_tokens: A longer article is cut to its most relevant sentences, and the user is told.
        decoding: The fields of `Decoding`.
        calibration: The weights that turn evidence into confidence.
        prompt_version: The form of the prompts that the model was trained on.
        language_version: The grammar that the model may write.
        reasoner: The `model`, `revision` and `adapter` that the package's solver asks when this one is in doubt.
        writes_facts: Whether the model was taught to write down the facts of a figure, for the executor to construct.
    """

    tokenizer: PreTrainedTokenizerBase

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerBase,
        target: Target = "program",
        explanations: Explanations = "none",
        image_size: int = 224,
        tokens_per_image: int = 49,
        max_input_tokens: int = 1024,
        max_context_tokens: int = 512,
        decoding: dict[str, Any] | None = None,
        calibration: dict[str, float] | None = None,
        prompt_version: int = PROMPT_VERSION,
        language_version: int = LANGUAGE_VERSION,
        reasoner: dict[str, str | None] | None = None,
        writes_facts: bool = False,
        **kwargs: Any,
    ) -> None:
        if prompt_version > PROMPT_VERSION or language_version > LANGUAGE_VERSION:
            raise InputError("This checkpoint was made by a newer UniMath. Upgrade the package.")
        if target not in get_args(Target) or explanations not in get_args(Explanations):
            raise InputError(f"target must be one of {get_args(Target)}, and explanations of {get_args(Explanations)}.")
        self.target, self.explanations = target, explanations
        self.image_size, self.tokens_per_image = image_size, tokens_per_image
        self.max_input_tokens, self.max_context_tokens = max_input_tokens, max_context_tokens
        self.decoding, self.calibration = asdict(Decoding(**(decoding or {}))), calibration
        self.prompt_version, self.language_version = prompt_version, language_version
        self.reasoner = reasoner
        self.writes_facts = writes_facts
        super().__init__(tokenizer, **kwargs)
        self._source: dict[str, Any] = {}

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """Remembers the commit that it came from, where `tokenize_image` finds the weights."""
        # Nothing of it is used here. transformers saves and fetches only the files that this one names, and the
        # import registers the pipeline's task.
        from .pipeline_unimath import TASK  # noqa: F401

        options = {key: kwargs[key] for key in ("cache_dir", "local_files_only", "token") if key in kwargs}
        revision = resolve_revision(pretrained_model_name_or_path, kwargs.pop("revision", None), **options)
        loaded = super().from_pretrained(pretrained_model_name_or_path, *args, revision=revision, **kwargs)
        source = {"revision": getattr(revision, "resolved", revision), "subfolder": kwargs.get("subfolder", "")}
        (loaded[0] if isinstance(loaded, tuple) else loaded)._source = options | source
        return loaded

    def for_publishing(self) -> Self:
        """Without a reasoner that is on this computer: its path names the user's files, and opens nowhere else."""
        if not is_local_reasoner(self.reasoner):
            return self
        # Not its adapter alone, since the confidence was fitted with that.
        warnings.warn("The reasoner is left out, since its files are on this computer only.", stacklevel=2)
        published = copy.copy(self)
        published.reasoner = None
        return published

    def save_pretrained(self, save_directory: Any, push_to_hub: bool = False, **kwargs: Any) -> Any:
        saved = self.for_publishing() if push_to_hub else self
        return ProcessorMixin.save_pretrained(saved, os.fspath(save_directory), push_to_hub, **kwargs)

    def push_to_hub(self, *args: Any, **kwargs: Any) -> Any:
        return ProcessorMixin.push_to_hub(self.for_publishing(), *args, **kwargs)

    @property
    def model_input_names(self) -> list[str]:
        return ["input_ids", "attention_mask", "pixel_values"]

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if name not in ("_lexicon", "_facts_lexicon", "_own_model")
        }

    def collate(self, prompts: Sequence[Prompt], pad_to_multiple_of: int = 1) -> BatchFeature:
        batch = {
            "input_ids": pad_rows([prompt.ids for prompt in prompts], self.tokenizer.pad_token_id, pad_to_multiple_of),
            "attention_mask": pad_rows([[1] * len(prompt.ids) for prompt in prompts], 0, pad_to_multiple_of),
        }
        if images := [prompt.image for prompt in prompts if prompt.image is not None]:
            batch["pixel_values"] = stacked_pixels(images)
        return BatchFeature(batch)

    def _prompts(self, text: Any, cut_to: int | None = None, **given: Any) -> list[Prompt]:
        if text is None:
            text = ""
        if isinstance(text, str):
            if isinstance(given["image"], list | tuple) and len(given["image"]) == 1:
                given["image"] = given["image"][0]
            return [self.prompt(Problem.from_record({"question": text, **given}), cut_to=cut_to)]
        if not len(text):
            raise InputError("There are no questions.")
        for name, values in given.items():
            if values is None or (name == "task" and isinstance(values, str)):
                given[name] = [values] * len(text)
            elif not isinstance(values, list | tuple) or len(values) != len(text):
                raise InputError(f"{len(text)} questions need a list of {len(text)} for `{name}`; use None for a gap.")
        records = [{"question": q, **{name: values[n] for name, values in given.items()}} for n, q in enumerate(text)]
        return [self.prompt(Problem.from_record(record), cut_to=cut_to) for record in records]

    def __call__(
        self,
        text: str | Sequence[str] | None = None,
        images: Any = None,
        *,
        image: Any = None,
        table: Any = None,
        choices: Any = None,
        context: Any = None,
        task: Any = None,
        text_target: str | Sequence[str] | None = None,
        return_tensors: str | None = "pt",
        padding: bool | str = True,
        pad_to_multiple_of: int | None = None,
        truncation: bool | str | None = None,
        max_length: int | None = None,
    ) -> BatchFeature:
        """Encodes one question or a list of them. For a list, each other argument is a list that may hold None.

        `text_target` adds `labels`. A batch is padded to its longest row, unless `padding` is false or
        `max_length`. `truncation` cuts the end off a long input, which is otherwise an error. Labels are never cut.
        """
        image = images if image is None else image
        length = min(max_length or self.max_input_tokens, self.max_input_tokens)
        cut_to = length if truncation and truncation != "do_not_truncate" else None
        if padding == "max_length":
            pad_to_multiple_of = max_length or length
        prompts = self._prompts(text, cut_to, image=image, table=table, choices=choices, context=context, task=task)
        for note in {note for prompt in prompts for note in prompt.notes}:
            warnings.warn(note, stacklevel=2)
        batch = dict(self.collate(prompts, pad_to_multiple_of or 1))
        if text_target is not None:
            targets = [text_target] if isinstance(text_target, str) else text_target
            batch["labels"] = pad_rows(
                [self.target_ids(*pair) for pair in zip(prompts, targets, strict=True)], IGNORED_LABEL
            )
        if return_tensors == "pt" and (padding or len(prompts) == 1):
            return BatchFeature(batch)
        rows = {name: values.tolist() for name, values in batch.items()}
        if not padding:
            rows["input_ids"] = [prompt.ids for prompt in prompts]
            rows["attention_mask"] = [[1] * len(prompt.ids) for prompt in prompts]
            if "labels" in rows:
                rows["labels"] = [[token for token in row if token != IGNORED_LABEL] for row in rows["labels"]]
        return BatchFeature(rows, tensor_type=return_tensors)

    def logits_processor(
        self,
        text: str | Sequence[str],
        *,
        table: Any = None,
        choices: Any = None,
        context: Any = None,
        task: Any = None,
        max_new_tokens: int | None = None,
    ) -> LogitsProcessorList:
        """Holds `generate(..., logits_processor=...)` to valid programs over these problems' own operands."""
        if self.target != "program":
            raise InputError("Only a model that writes programs can be constrained.")
        prompts = self._prompts(text, image=None, table=table, choices=choices, context=context, task=task)
        limit = max_new_tokens or self.decoding_settings.max_tokens
        return LogitsProcessorList([ProgramLogitsProcessor([self.guide(prompt.problem, limit) for prompt in prompts])])

    @cached_property
    def _own_model(self) -> Any:
        try:
            # This code is already running, so the checkpoint's is trusted unless the package provides the classes.
            remote = not type(self).__module__.startswith("unimath.")
            model = AutoModel.from_pretrained(self.tokenizer.name_or_path, trust_remote_code=remote, **self._source)
            return model.get_encoder("image")
        except (OSError, ValueError) as error:
            raise InputError("tokenize_image needs the VQ-VAE's weights: pass `model=`.") from error

    @torch.no_grad()
    def tokenize_image(self, image: Any, model: PreTrainedModel | None = None) -> torch.Tensor:
        """The VQ-VAE's codes for an image, (patches,), or for a list of images, (images, patches).

        The weights come from `model`, or else from the checkpoint that this processor was loaded from.
        """
        vision = self._own_model if model is None else model.get_encoder("image")
        if not hasattr(vision, "tokenize"):
            raise InputError("tokenize_image needs the VQ-VAE's weights: pass `model=`.")
        several = isinstance(image, list | tuple)
        pixels = stacked_pixels([fit_square(one, self.image_size) for one in (image if several else [image])])
        codes = vision.tokenize(pixels if model is None else pixels.to(model.device))
        return codes if several else codes[0]

    def codes_to_ids(self, codes: torch.Tensor) -> torch.Tensor:
        """The token ids of image codes. They may stand in `input_ids` in place of the placeholders and pixels."""
        return codes + self.tokenizer.convert_tokens_to_ids(self.tokenizer.image_token) + 1

    def construct(self, facts: str, image: Any = None) -> Solution:
        """Solves the facts that the model wrote under `task="facts"`, together with those that the picture shows."""
        return solve_facts(facts, image)

    def _tidy(self, text: str) -> str:
        try:
            if is_facts(text):
                return unparse_facts(parse_facts(text))
            return unparse(parse(text)) if self.target == "program" else text
        except ProgramError:
            return text

    def decode(self, token_ids: Any, *args: Any, **kwargs: Any) -> Any:
        """As the tokenizer's, but a program comes in its usual spacing."""
        decoded = self.tokenizer.decode(token_ids, *args, **kwargs)
        return self._tidy(decoded) if isinstance(decoded, str) else list(map(self._tidy, decoded))

    def batch_decode(self, sequences: Any, *args: Any, **kwargs: Any) -> list[str]:
        return list(map(self._tidy, self.tokenizer.batch_decode(sequences, *args, **kwargs)))


UniMathProcessor.register_for_auto_class()
