"""Tells transformers' Auto classes about ours, so that checkpoints load without `trust_remote_code`."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor, AutoTokenizer

from .files import table_files  # noqa: F401  (lets a table be a path)
from .modeling_unimath.configuration_unimath import UniMathConfig
from .modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from .processing.processing_unimath import UniMathProcessor
from .tokenization.tokenization_unimath import UniMathDecoderOnlyTokenizer, UniMathTokenizer


def register_auto_classes() -> None:
    AutoConfig.register(UniMathConfig.model_type, UniMathConfig, exist_ok=True)
    AutoModel.register(UniMathConfig, UniMathForConditionalGeneration, exist_ok=True)
    AutoModelForSeq2SeqLM.register(UniMathConfig, UniMathForConditionalGeneration, exist_ok=True)
    for tokenizer in (UniMathDecoderOnlyTokenizer, UniMathTokenizer):  # a checkpoint names its own
        AutoTokenizer.register(UniMathConfig, tokenizer, exist_ok=True)
    AutoProcessor.register(UniMathConfig, UniMathProcessor, exist_ok=True)
