"""A frozen matrix's products in 8 bits, which on x86 take half the time of fp32's."""

import torch
from torch import Tensor

# Without VNNI, x86 sums pairs of products in 16 bits, which overflow unless the inputs give up a bit.
_LEVELS = 64


def has_int8_products() -> bool:
    return torch.backends.mkldnn.is_available() and bool(torch.cpu.get_capabilities().get("avx2"))


class Int8Product:
    """`rows @ matrix.T`, with a scale for each row of either."""

    def __init__(self, matrix: Tensor) -> None:
        self.scales = matrix.abs().amax(1).clamp(min=1e-12) / 127
        self.zeros = torch.zeros(len(matrix), dtype=torch.long)
        whole = (matrix / self.scales[:, None]).round().to(torch.int8).contiguous()
        self.weights = torch.ops.onednn.qlinear_prepack(whole, None)

    def __call__(self, rows: Tensor) -> Tensor:
        steps = rows.abs().amax(1, keepdim=True).clamp_(min=1e-30) / _LEVELS
        whole = torch.addcdiv(torch.tensor(_LEVELS + 0.5), rows, steps).to(torch.uint8)
        operands = whole, 1.0, _LEVELS, self.weights, self.scales, self.zeros
        product: Tensor = torch.ops.onednn.qlinear_pointwise(*operands, None, 1.0, 0, torch.float32, "none", [], "")
        return product.mul_(steps)
