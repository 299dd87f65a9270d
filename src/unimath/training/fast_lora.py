"""LoRA's arithmetic with fewer passes over the activations than PEFT makes, and the frozen products in 8 bits."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from .int8_products import Int8Product


class _Frozen:
    """A frozen layer's products. In floating point it reads the weight each time, as the Trainer may shard it."""

    def __init__(self, layer: Any, int8: bool, has_outliers: bool = False) -> None:
        self.layer = layer
        self._forwards = Int8Product(layer.weight.detach()) if int8 and not has_outliers else None
        self._backwards = Int8Product(layer.weight.detach().T) if int8 else None

    def forwards(self, rows: Tensor) -> Tensor:
        return self._forwards(rows) if self._forwards else rows @ self.layer.weight.T

    def backwards(self, rows: Tensor) -> Tensor:
        return self._backwards(rows) if self._backwards else rows @ self.layer.weight


class _FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, frozen: _Frozen) -> Tensor:
        ctx.frozen = frozen
        return frozen.forwards(rows)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return ctx.frozen.backwards(gradients[0]), None


class _LoraLinear(torch.autograd.Function):
    """y = x Wᵀ + s (x Aᵀ) Bᵀ, for a frozen W. The low-rank terms are accumulated into the large products."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, frozen: _Frozen, a: Tensor, b: Tensor, scale: float) -> Tensor:
        dtype = frozen.layer.weight.dtype
        rows = x.reshape(-1, x.shape[-1]).to(dtype)
        a, b = a.to(dtype), (b * scale).to(dtype)
        narrow = rows @ a.T
        ctx.save_for_backward(rows, a, b, narrow)
        ctx.frozen, ctx.scale = frozen, scale
        return frozen.forwards(rows).addmm_(narrow, b.T).view(*x.shape[:-1], -1)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        rows, a, b, narrow = ctx.saved_tensors
        wide = gradients[0].reshape(len(rows), -1).to(rows.dtype)
        of_narrow, of_x = wide @ b, None
        if ctx.needs_input_grad[0]:
            of_x = ctx.frozen.backwards(wide).addmm_(of_narrow, a).view(*gradients[0].shape[:-1], -1)
        return of_x, None, of_narrow.T @ rows, (narrow.T @ wide).T.float() * ctx.scale, None


def _forward(layer: Any, frozen: _Frozen, x: Tensor) -> Tensor:
    (name,) = layer.active_adapters
    with torch.autocast(x.device.type, enabled=False):
        product = _LoraLinear.apply(
            x, frozen, layer.lora_A[name].weight, layer.lora_B[name].weight, layer.scaling[name]
        )
    return product if layer.base_layer.bias is None else product + layer.base_layer.bias


def _head_forward(frozen: _Frozen, x: Tensor) -> Tensor:
    return _FrozenLinear.apply(x.reshape(-1, x.shape[-1]), frozen).view(*x.shape[:-1], -1)


def use_fast_lora(wrapped: Any, int8: bool = False) -> None:
    """Without `int8`, the mathematics is PEFT's."""
    for name, module in wrapped.named_modules():
        if hasattr(module, "lora_A") and hasattr(module, "base_layer"):
            # A few of the inputs of T5's `wo` dwarf the rest, which 8 bits cannot hold.
            module.forward = partial(_forward, module, _Frozen(module.base_layer, int8, name.endswith(".wo")))
    if int8:
        wrapped.lm_head.forward = partial(_head_forward, _Frozen(wrapped.lm_head, int8))
