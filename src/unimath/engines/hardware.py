"""Chooses fast paths by what the machine supports."""

import ctypes
import platform
from typing import Any

import torch
from torch import nn
from transformers.activations import NewGELUActivation

from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bf16(device: torch.device) -> bool:
    """Whether bf16 is native. Emulated, it is slower than fp32; and T5 overflows in fp16."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    if capabilities.get("bf16"):  # ARM. Torch's bf16 products use it only through the Arm Compute Library.
        return torch.backends.mkldnn.is_acl_available()
    return torch.backends.mkldnn.is_available() and any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    cores, name = torch.get_num_threads(), torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return f"{cores} core{'s' * (cores > 1)} of {name}"


def reuse_freed_memory() -> None:
    """glibc hands each large tensor's pages back to the kernel, and every step then pays to fault them in again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 2**30)


class FusedNorm(nn.Module):
    """T5's layer norm, without the fp32 copies of the activations that it makes."""

    def __init__(self, norm: Any) -> None:
        super().__init__()
        self.weight, self.epsilon = norm.weight, norm.variance_epsilon

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        length = torch.linalg.vector_norm(hidden, dim=-1, keepdim=True, dtype=torch.float32)
        scale = torch.rsqrt(length.square() / hidden.shape[-1] + self.epsilon)
        return hidden * scale.to(hidden.dtype) * self.weight


def fuse_activations(model: nn.Module) -> None:
    """Swaps T5's GELU and layer norm, which are written as many small operations, for the same in few."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, NewGELUActivation):
                setattr(parent, name, nn.GELU(approximate="tanh"))
            elif hasattr(child, "variance_epsilon"):
                setattr(parent, name, FusedNorm(child))


def backbone_to_bf16(model: UniMathForConditionalGeneration) -> None:
    """The image encoder stays in fp32, so that an image's codes do not depend on the precision."""
    for weight in model.backbone.parameters():  # not the buffers: rounded rotary frequencies would shift positions
        weight.data = weight.data.bfloat16()
    model.lm_head.bfloat16()
