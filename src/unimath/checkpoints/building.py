"""Makes an untrained UniMath model around a T5 backbone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, GenerationConfig, ResNetModel, T5ForConditionalGeneration
from transformers.utils import resolve_revision

from ..modeling_unimath.configuration_unimath import UniMathConfig
from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..modeling_unimath.terms import terms_of_backbone
from ..processing.errors import InputError, UniMathError
from ..processing.processing_unimath import UniMathProcessor
from ..tokenization.added_vocabulary import ADDED_SYMBOLS
from ..tokenization.tokenization_unimath import UniMathTokenizer

DEFAULT_RESNET = "microsoft/resnet-50"

Checkpoint = tuple[UniMathForConditionalGeneration, UniMathProcessor]

_RESNET_SHAPE = ("embedding_size", "hidden_sizes", "depths", "layer_type", "hidden_act", "downsample_in_first_stage")


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turns the many ways in which a model can fail to load into one line."""
    try:
        yield
    except UniMathError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().splitlines()[0].split(". ")[0].rstrip(".")
        raise InputError(
            f"The model {name} cannot be loaded: {cause}. Check the folder or Hub id; a first use needs the network."
        ) from error


@contextmanager
def _expecting_an_untied_head() -> Iterator[None]:
    """transformers takes every T5's head for tied, and warns on finding that Flan-T5 has one of its own."""

    def is_news(record: logging.LogRecord) -> bool:
        return "to lm_head.weight, but both are present" not in record.getMessage()

    logger = logging.getLogger("transformers.modeling_utils")
    logger.addFilter(is_news)
    try:
        yield
    finally:
        logger.removeFilter(is_news)


def loaded_commit(backbone: str, revision: str | None) -> str | None:
    """The commit that loading found for a branch or tag, which may move later. A folder has none."""
    found = resolve_revision(backbone, revision, local_files_only=True)
    return getattr(found, "resolved", found)


@torch.no_grad()
def _seed_added_rows(model: UniMathForConditionalGeneration, tokenizer: UniMathTokenizer, symbols: list[str]) -> None:
    for row, symbol in enumerate(symbols):
        ids = tokenizer.encode_as_text(ADDED_SYMBOLS[symbol], normalize=False)
        model.added_embeddings.weight[row] = model.backbone.shared.weight[ids].mean(0) / model.config.embedding_scale
        # Drawn towards the average row, so that the untrained model prefers the word to its symbol.
        model.added_head.weight[row] = (model.lm_head.weight[ids].mean(0) + model.lm_head.weight.mean(0)) / 2


def build(
    backbone: str,
    revision: str | None = None,
    symbol_names: str = "geometric",
    resnet_weights: str | None = DEFAULT_RESNET,
    **settings: Any,
) -> Checkpoint:
    """An untrained model, whose logits on text equal the backbone's. `settings` are fields of `UniMathConfig`."""
    with loading(backbone), _expecting_an_untied_head():
        if AutoConfig.from_pretrained(backbone, revision=revision, trust_remote_code=False).model_type != "t5":
            raise InputError(f"{backbone} is not a T5 or Flan-T5 model.")
        t5 = T5ForConditionalGeneration.from_pretrained(
            backbone, revision=revision, dtype=torch.float32, use_safetensors=True
        )
        tokenizer = UniMathTokenizer.from_pretrained(backbone, revision=revision, symbol_names=symbol_names)
    resnet, terms = None, terms_of_backbone(backbone)
    if resnet_weights and settings.get("image_encoder", "").startswith("resnet"):
        with loading(resnet_weights):
            resnet = ResNetModel.from_pretrained(resnet_weights, use_safetensors=True)
        settings["resnet"] = {name: getattr(resnet.config, name) for name in _RESNET_SHAPE}
        terms &= terms_of_backbone(resnet_weights)

    symbols = tokenizer.extend_vocabulary(
        t5.config.vocab_size, settings.get("codebook_size", UniMathConfig.codebook_size)
    )
    inherited = t5.config.to_dict()
    for name in ("model_type", "architectures", "task_specific_params", "_name_or_path"):
        inherited.pop(name, None)
    config = UniMathConfig(
        **inherited
        | {"embedding_scale": round(t5.shared.weight.std().item(), 2)}
        | settings
        | {"backbone_vocab_size": t5.config.vocab_size, "added_tokens": len(symbols), "terms": asdict(terms)}
    )
    # The backbone's weights are shared, not copied, so that only one set is ever in memory.
    with torch.device("meta"):
        model = UniMathForConditionalGeneration(config)
    state = t5.state_dict()
    head = state.pop("lm_head.weight")
    is_tied = head.data_ptr() == state["shared.weight"].data_ptr()
    model.lm_head.load_state_dict({"weight": head.clone() if is_tied else head}, assign=True)
    model.backbone.load_state_dict(state, assign=True)
    model.backbone.set_input_embeddings(model.backbone.shared)
    model.reset_new_modules()
    _seed_added_rows(model, tokenizer, symbols)
    if resnet is not None:
        model.get_submodule("vision.features.resnet").load_state_dict(resnet.state_dict())

    processor = UniMathProcessor(tokenizer, image_size=config.image_size, tokens_per_image=config.tokens_per_image)
    model.own_processor = processor
    tokenizer.model_max_length = processor.max_input_tokens
    model.generation_config = GenerationConfig(
        decoder_start_token_id=config.decoder_start_token_id,
        eos_token_id=config.eos_token_id,
        pad_token_id=config.pad_token_id,
        max_new_tokens=processor.decoding_settings.max_tokens,
    )
    return model.eval(), processor
