"""LoRA matrices in 8 bits, with a scale for each rank beside them."""

from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save

from ..places import replacing

_SCALES = ".scales"

Weights = dict[str, torch.Tensor]


def write_packed(weights: Weights, file: Path) -> None:
    packed = dict(weights)
    for name in (name for name in weights if ".lora_" in name):
        matrix = weights[name].float()
        scales = matrix.abs().amax(int(".lora_A" in name), keepdim=True).clamp(min=1e-12) / 127
        packed |= {name: (matrix / scales).round().to(torch.int8), name + _SCALES: scales}
    with replacing(file) as draft:
        draft.write_bytes(save(packed))


def read_weights(file: Path) -> Weights:
    """Packed or not."""
    weights = load_file(file)
    for name in [name for name in weights if name.endswith(_SCALES)]:
        weights[name.removesuffix(_SCALES)] = weights[name.removesuffix(_SCALES)] * weights.pop(name)
    return weights


def fits(lora: Weights, checkpoint: Path) -> bool:
    """Whether the checkpoint has a weight of the right shape for each matrix."""
    shapes: dict[str, list[int]] = {}
    for file in checkpoint.glob("*.safetensors"):
        with safe_open(file, "pt") as stored:
            shapes |= {name: stored.get_slice(name).get_shape() for name in stored.keys()}  # noqa: SIM118
    sides = {"lora_A": 1, "lora_B": 0}
    parts = ((*name.rpartition(".")[::2], matrix) for name, matrix in lora.items())
    return all(
        part in sides and shapes.get(f"{module}.weight", (0, 0))[sides[part]] == matrix.shape[sides[part]]
        for module, part, matrix in parts
    )


def with_lora(name: str, weight: torch.Tensor, lora: Weights) -> torch.Tensor:
    """The module's weight with the product of its two matrices added, if it has them. Any scale is in those."""
    if f"{name}.lora_A" not in lora:
        return weight
    return weight + lora[f"{name}.lora_B"].to(weight.device) @ lora[f"{name}.lora_A"].to(weight.device)
