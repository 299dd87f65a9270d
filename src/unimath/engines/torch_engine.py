"""Our beam search in torch, on a model made fast."""

import torch

from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..processing.processing_unimath import UniMathProcessor
from ..processing.solving_torch import TorchEngine
from .hardware import backbone_to_bf16, fuse_activations


def fast_torch_engine(
    model: UniMathForConditionalGeneration, processor: UniMathProcessor, device: torch.device, bf16: bool = False
) -> TorchEngine:
    """Changes the model in place."""
    fuse_activations(model.eval())
    if bf16:
        backbone_to_bf16(model)
    return TorchEngine(model.to(device), processor)
