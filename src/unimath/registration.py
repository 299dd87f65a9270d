"""Tells transformers' Auto classes about ours, so that checkpoints load without `trust_remote_code`.

It happens as soon as transformers is imported. That may be in the midst of importing one of our own modules, so each
registers its classes only when it is whole.
"""

from importlib import import_module
from types import ModuleType

from wrapt import register_post_import_hook


def _register_model(module: ModuleType) -> None:
    from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM

    AutoConfig.register(module.UniMathConfig.model_type, module.UniMathConfig, exist_ok=True)
    for auto in (AutoModel, AutoModelForSeq2SeqLM):
        auto.register(module.UniMathConfig, module.UniMathForConditionalGeneration, exist_ok=True)


def _register_tokenizers(module: ModuleType) -> None:
    from transformers import AutoTokenizer

    from .modeling_unimath.configuration_unimath import UniMathConfig

    for tokenizer in (module.UniMathDecoderOnlyTokenizer, module.UniMathTokenizer):  # a checkpoint names its own
        AutoTokenizer.register(UniMathConfig, tokenizer, exist_ok=True)


def _register_processor(module: ModuleType) -> None:
    from transformers import AutoProcessor

    from .modeling_unimath.configuration_unimath import UniMathConfig

    AutoProcessor.register(UniMathConfig, module.UniMathProcessor, exist_ok=True)
    import_module("unimath.processing.pipeline_unimath")  # registers its task


_REGISTRATIONS = {
    "unimath.modeling_unimath.modeling_unimath": _register_model,
    "unimath.tokenization.tokenization_unimath": _register_tokenizers,
    "unimath.processing.processing_unimath": _register_processor,
}


def register_auto_classes() -> None:
    for name, register in _REGISTRATIONS.items():
        register_post_import_hook(register, name)
    register_post_import_hook(lambda _: list(map(import_module, _REGISTRATIONS)), "transformers")
