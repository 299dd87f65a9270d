"""LoRA's arithmetic with fewer passes over the activations than PEFT makes. The mathematics is the same."""

from functools import partial
from typing import Any

import torch
from torch import Tensor


class _LoraLinear(torch.autograd.Function):
    """y = x Wᵀ + s (x Aᵀ) Bᵀ, for a frozen W. The low-rank terms are accumulated into the large products."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, a: Tensor, b: Tensor, scale: float) -> Tensor:
        rows = x.reshape(-1, x.shape[-1]).to(weight.dtype)
        a, b = a.to(weight.dtype), (b * scale).to(weight.dtype)
        narrow = rows @ a.T
        ctx.save_for_backward(rows, weight, a, b, narrow)
        ctx.scale = scale
        return (rows @ weight.T).addmm_(narrow, b.T).view(*x.shape[:-1], -1)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        rows, weight, a, b, narrow = ctx.saved_tensors
        wide = gradients[0].reshape(len(rows), -1).to(weight.dtype)
        of_narrow = wide @ b
        of_x = (
            (wide @ weight).addmm_(of_narrow, a).view(*gradients[0].shape[:-1], -1) if ctx.needs_input_grad[0] else None
        )
        return of_x, None, of_narrow.T @ rows, (narrow.T @ wide).T.float() * ctx.scale, None


def _forward(layer: Any, x: Tensor) -> Tensor:
    (name,) = layer.active_adapters
    with torch.autocast(x.device.type, enabled=False):
        product = _LoraLinear.apply(
            x, layer.base_layer.weight, layer.lora_A[name].weight, layer.lora_B[name].weight, layer.scaling[name]
        )
    return product if layer.base_layer.bias is None else product + layer.base_layer.bias


def use_fast_lora(wrapped: torch.nn.Module) -> None:
    for module in wrapped.modules():
        if hasattr(module, "lora_A") and hasattr(module, "base_layer"):
            module.forward = partial(_forward, module)
