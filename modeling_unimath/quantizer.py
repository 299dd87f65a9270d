"""The VQ-VAE's codebook."""

import torch
from torch import Tensor, nn

from .ranks import concatenate_over_ranks

# A code gets a gradient only when it is used, so it must take longer steps than the encoder to keep up with it.
_GAIN = 10.0


class Codebook(nn.Module):
    idle: Tensor

    def __init__(self, size: int, width: int, patience: int) -> None:
        super().__init__()
        self.patience = patience
        self.weight = nn.Parameter(0.01 * torch.randn(size, width))
        # Revival moves a code through this buffer. FSDP would discard a write to the parameter in a forward pass.
        self.shift = nn.Buffer(torch.zeros(size, width))
        # Images seen since each code was used. All start dead, so that the first images seed them.
        self.idle = nn.Buffer(torch.full((size,), patience))

    def forward(self, codes: Tensor | slice) -> Tensor:
        return self.vectors()[codes]

    def vectors(self) -> Tensor:
        return _GAIN * self.weight + self.shift

    @torch.no_grad()
    def distances(self, features: Tensor) -> Tensor:
        """Squared distances (..., size). They are found in fp32, since bf16 would make codes vary with the batch."""
        with torch.autocast(features.device.type, enabled=False):
            # Only a call of the module brings offloaded weights back from the disk.
            features, vectors = features.float(), self(slice(None)).float()
            return features.square().sum(-1, keepdim=True) - 2 * features @ vectors.T + vectors.square().sum(-1)

    def nearest(self, features: Tensor) -> Tensor:
        return self.distances(features).argmin(-1)

    @torch.no_grad()
    def revive(self, features: Tensor) -> None:
        """Moves dead codes onto the features (images, patches, width) that the codebook fits worst.

        All ranks pool their features and nothing is random, so their codebooks stay equal.
        """
        pooled = concatenate_over_ranks(features.float())
        if not len(pooled):
            return
        patches = pooled.flatten(0, 1)
        errors, used = self.distances(patches).min(-1)
        self.idle += len(pooled)
        self.idle[used] = 0
        for code in (self.idle > self.patience).nonzero().flatten()[: len(patches) // 4].tolist():
            worst = patches[errors.argmax()]
            self.shift[code] = worst - _GAIN * self.weight[code]
            self.idle[code] = 0
            errors = torch.minimum(errors, (patches - worst).square().sum(-1))
