"""Makes an untrained UniMath model around a backbone: a T5, or a decoder-only model."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    GenerationConfig,
    PreTrainedModel,
    ResNetModel,
    T5ForConditionalGeneration,
)
from transformers.utils import resolve_revision

from ..modeling_unimath.configuration_unimath import UniMathConfig
from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..modeling_unimath.terms import terms_of_backbone
from ..processing.errors import InputError, UniMathError
from ..processing.processing_unimath import UniMathProcessor
from ..tokenization.tokenization_unimath import UniMathDecoderOnlyTokenizer, UniMathTokenizer

DEFAULT_RESNET = "microsoft/resnet-50"
# Their layers have Llama's names, and their logits are the output head's, with no scale or cap.
DECODER_ONLY_TYPES = ("llama", "mistral", "qwen2", "qwen3")

Checkpoint = tuple[UniMathForConditionalGeneration, UniMathProcessor]
Tokenizer = UniMathTokenizer | UniMathDecoderOnlyTokenizer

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
def _seed_added_rows(model: UniMathForConditionalGeneration, tokenizer: Tokenizer, added: dict[str, str]) -> None:
    for row, words in enumerate(added.values()):
        ids = tokenizer.encode_as_text(words, normalize=False)
        model.added_embeddings.weight[row] = model.backbone.shared.weight[ids].mean(0) / model.config.embedding_scale
        # Drawn towards the average row, so that the untrained model prefers the word to its symbol.
        model.added_head.weight[row] = (model.lm_head.weight[ids].mean(0) + model.lm_head.weight.mean(0)) / 2


def _open_backbone(name: str, revision: str | None, symbol_names: str) -> tuple[PreTrainedModel, Tokenizer]:
    """The pretrained model, and our tokenizer for it."""
    with loading(name), _expecting_an_untied_head():
        kind = AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False).model_type
        if kind not in ("t5", *DECODER_ONLY_TYPES):
            raise InputError(
                f"{name} is not a T5 or a Llama-style model ({', '.join(DECODER_ONLY_TYPES)}): its type is {kind}."
            )
        loader = T5ForConditionalGeneration if kind == "t5" else AutoModelForCausalLM
        source = loader.from_pretrained(name, revision=revision, dtype=torch.float32, use_safetensors=True)
        if kind == "t5":
            return source, UniMathTokenizer.from_pretrained(name, revision=revision, symbol_names=symbol_names)
        tokenizer = UniMathDecoderOnlyTokenizer.from_pretrained(
            name, revision=revision, symbol_names=symbol_names, padding_side="right"
        )
    if tokenizer.eos_token is None or len(tokenizer) > source.config.vocab_size:
        raise InputError(f"The tokenizer of {name} must have an end token, and no more tokens than the model has rows.")
    tokenizer.pad_token, tokenizer.chat_template = tokenizer.pad_token or tokenizer.eos_token, None
    return source, tokenizer


def _inherited_settings(source: PreTrainedModel, tokenizer: Tokenizer) -> dict[str, Any]:
    own = source.config.to_dict()
    for name in ("architectures", "task_specific_params", "_name_or_path"):
        own.pop(name, None)
    if own["model_type"] == "t5":
        return {name: value for name, value in own.items() if name != "model_type"}
    return {
        "decoder_only": own | {"dtype": None, "auto_map": {}},
        "d_model": own["hidden_size"],
        "num_layers": own["num_hidden_layers"],
        "tie_word_embeddings": False,  # which tells T5's configuration not to scale the outputs
        "decoder_start_token_id": own["vocab_size"],  # the one added token
        "eos_token_id": tokenizer.eos_token_id,
        "pad_token_id": tokenizer.pad_token_id,
    }


def _around(source: PreTrainedModel, config: UniMathConfig) -> UniMathForConditionalGeneration:
    """The backbone's weights are shared, not copied, so that only one set is ever in memory."""
    with torch.device("meta"):
        model = UniMathForConditionalGeneration(config)
    state = source.state_dict()
    head = state.pop("lm_head.weight")
    is_tied = head.data_ptr() == source.get_input_embeddings().weight.data_ptr()
    model.lm_head.load_state_dict({"weight": head.clone() if is_tied else head}, assign=True)
    if config.decoder_only:
        model.backbone.decoder.network = source.base_model
    else:
        model.backbone.load_state_dict(state, assign=True)
        model.backbone.set_input_embeddings(model.backbone.shared)
    model.reset_new_modules()
    return model


def build(
    backbone: str,
    revision: str | None = None,
    symbol_names: str = "geometric",
    resnet_weights: str | None = DEFAULT_RESNET,
    **settings: Any,
) -> Checkpoint:
    """An untrained model, whose logits on text equal the backbone's. `settings` are fields of `UniMathConfig`."""
    source, tokenizer = _open_backbone(backbone, revision, symbol_names)
    resnet, terms = None, terms_of_backbone(backbone)
    if resnet_weights and settings.get("image_encoder", "").startswith("resnet"):
        with loading(resnet_weights):
            resnet = ResNetModel.from_pretrained(resnet_weights, use_safetensors=True)
        settings["resnet"] = {name: getattr(resnet.config, name) for name in _RESNET_SHAPE}
        terms &= terms_of_backbone(resnet_weights)

    rows = source.config.vocab_size
    added = tokenizer.extend_vocabulary(rows, settings.get("codebook_size", UniMathConfig.codebook_size))
    config = UniMathConfig(
        **_inherited_settings(source, tokenizer)
        | {"embedding_scale": max(0.01, round(source.get_input_embeddings().weight.std().item(), 2))}
        | settings
        | {"backbone_vocab_size": rows, "added_tokens": len(added), "terms": asdict(terms)}
    )
    if tokenizer.convert_tokens_to_ids(tokenizer.image_token) != config.image_token_id:
        raise InputError(f"{backbone} cannot be a backbone: its tokenizer already has a token that UniMath adds.")
    model = _around(source, config)
    _seed_added_rows(model, tokenizer, added)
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
