"""The paper's five image encoders, and the VQ-VAE that two of them form."""

from dataclasses import dataclass
from itertools import cycle, islice, product
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import ResNetConfig, ResNetModel
from transformers import initialization as init

from .configuration_unimath import IMAGE_STRIDE, UniMathConfig
from .quantizer import Codebook

_IMAGENET_MEAN, _IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# About that of a line drawing. In these units the reconstruction term is near 1, and outweighs the commitment.
_INK_VARIANCE = 0.02
_CODE_SCALE = 0.25


class ResBlock(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(channels, channels, 3, padding=1)
        self.conv2 = nn.Conv2d(channels, channels, 3, padding=1)

    def forward(self, x: Tensor) -> Tensor:
        return self.conv2(self.conv1(x).relu()).relu() + x


def _resblock_encoder(channels: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(3, channels, IMAGE_STRIDE, stride=IMAGE_STRIDE), ResBlock(channels), ResBlock(channels)
    )


def _resblock_decoder(code_width: int, channels: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(code_width, channels, 1),
        ResBlock(channels),
        ResBlock(channels),
        nn.Conv2d(channels, 3 * IMAGE_STRIDE**2, 1),
        nn.PixelShuffle(IMAGE_STRIDE),
    )


def _cosine_patterns(count: int) -> Tensor:
    """The lowest frequencies of a patch's cosine transform, in grey: (count, 3, stride, stride)."""
    steps = torch.arange(IMAGE_STRIDE, dtype=torch.float32)
    waves = functional.normalize(torch.cos(torch.pi * steps[:, None] * (steps + 0.5) / IMAGE_STRIDE), dim=1)
    pairs = sorted(product(range(IMAGE_STRIDE), repeat=2), key=lambda pair: pair[0] ** 2 + pair[1] ** 2)
    return torch.stack([waves[i].outer(waves[j]) for i, j in islice(cycle(pairs), count)])[:, None].expand(
        -1, 3, -1, -1
    )


class ResNetFeatures(nn.Module):
    def __init__(self, config: ResNetConfig, frozen: bool) -> None:
        super().__init__()
        self.resnet = ResNetModel(config)
        self.frozen = frozen

    def train(self, mode: bool = True) -> Self:
        # Batch norm keeps its ImageNet statistics: a batch may hold one diagram, and ranks must not drift apart.
        return super().train(False)

    def forward(self, pixels: Tensor) -> Tensor:
        mean, deviation = (pixels.new_tensor(values).view(3, 1, 1) for values in (_IMAGENET_MEAN, _IMAGENET_DEVIATION))
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self.frozen):
            return self.resnet((1 - pixels - mean) / deviation).last_hidden_state


@dataclass
class ImageEncoding:
    embeddings: Tensor  # (images, patches, d_model)
    losses: Tensor  # (images,): the three VQ-VAE terms, or zeros


class ImageEncoder(nn.Module):
    """Turns each image into a grid of embeddings: of discrete codes with a VQ-VAE, of plain features without."""

    def __init__(self, config: UniMathConfig) -> None:
        super().__init__()
        self.commitment_weight = config.commitment_weight
        self.patches = config.tokens_per_image
        self.features: nn.Module
        if config.image_encoder.startswith("resnet"):
            resnet = ResNetConfig(**(config.resnet or {}))
            self.features = ResNetFeatures(resnet, frozen=config.image_encoder == "resnet_frozen")
            channels = resnet.hidden_sizes[-1]
        else:
            self.features, channels = _resblock_encoder(config.image_channels), config.image_channels
        self.to_code = nn.Linear(channels, config.code_width)
        self.projection = nn.Linear(config.code_width, config.d_model)
        self.codebook: Codebook | None = None
        self.reconstructor: nn.Module | None = None
        if config.quantizes_images:
            self.codebook = Codebook(config.codebook_size, config.code_width, config.code_patience)
            if config.image_decoder:
                self.reconstructor = _resblock_decoder(config.code_width, config.image_channels)
        self.start_as_cosine_transform()

    @torch.no_grad()
    def start_as_cosine_transform(self) -> None:
        """Starts the layers around the random ResBlocks as a transform and its inverse.

        Near codes are then near patches from the first step. From a wholly random start, that takes very long.
        """
        ends = [end for end in (self.features, self.reconstructor) if isinstance(end, nn.Sequential)]
        for layer in (layer for end in ends for layer in end.modules()):
            if isinstance(layer, ResBlock):
                init.normal_(layer.conv2.weight, std=0.06 / layer.conv2.weight[0].numel() ** 0.5)
            elif isinstance(layer, nn.Conv2d) and layer.bias is not None:
                init.zeros_(layer.bias)
        init.zeros_(self.to_code.bias)
        if isinstance(self.features, nn.Sequential):
            init.copy_(self.features[0].weight, _cosine_patterns(self.to_code.in_features) / 3)
            init.copy_(self.to_code.weight, torch.eye(*self.to_code.weight.shape) * _CODE_SCALE)
        if self.reconstructor is not None:
            widen, paint = (self.reconstructor.get_parameter(f"{place}.weight") for place in (0, 3))
            init.copy_(widen, torch.eye(*widen.shape[:2])[..., None, None] / _CODE_SCALE)
            init.copy_(paint, _cosine_patterns(len(widen)).flatten(1).T[..., None, None])

    def _require_codebook(self) -> Codebook:
        if self.codebook is None:
            raise ValueError("This model's image encoder has no VQ-VAE, so it has no image codes.")
        return self.codebook

    def encode(self, pixels: Tensor) -> Tensor:
        """(images, 3, size, size) -> (images, patches, code_width)"""
        weight = self.to_code.weight
        if not len(pixels):
            return weight.new_zeros(0, self.patches, len(weight))
        return self.to_code(self.features(pixels.to(weight.dtype)).flatten(2).transpose(1, 2))

    def _embed(self, vectors: Tensor) -> Tensor:
        # The VQ-VAE settles on a scale of its own, and T5 needs a fixed one.
        return self.projection(functional.layer_norm(vectors, vectors.shape[-1:]))

    def tokenize(self, pixels: Tensor) -> Tensor:
        """(images, 3, size, size) -> (images, patches)"""
        return self._require_codebook().nearest(self.encode(pixels))

    def embed_codes(self, codes: Tensor) -> Tensor:
        return self._embed(self._require_codebook()(codes))

    def _decode(self, vectors: Tensor) -> Tensor:
        if self.reconstructor is None:
            raise ValueError("This model was built without the VQ-VAE's decoder.")
        side = round(self.patches**0.5)
        return self.reconstructor(vectors.transpose(1, 2).unflatten(2, (side, side)))

    def reconstruct(self, codes: Tensor) -> Tensor:
        """(images, patches) -> (images, 3, size, size)"""
        return self._decode(self._require_codebook()(codes))

    def forward(self, pixels: Tensor, with_loss: bool = False) -> ImageEncoding:
        z_e = self.encode(pixels)
        losses = torch.zeros(len(pixels), device=z_e.device)
        if self.codebook is None:
            return ImageEncoding(self._embed(z_e), losses)
        if self.training and with_loss:
            self.codebook.revive(z_e)
        z_q = self.codebook(self.codebook.nearest(z_e))
        # Straight through: the value is exactly z_q, and the gradient goes to z_e.
        passed = z_q.detach() + (z_e - z_e.detach())
        if with_loss and len(pixels):
            losses = _error(z_e.detach(), z_q) + self.commitment_weight * _error(z_e, z_q.detach())
            if self.reconstructor is not None:
                losses = losses + _error(pixels, self._decode(passed)) / _INK_VARIANCE
        return ImageEncoding(self._embed(passed), losses)


def _error(a: Tensor, b: Tensor) -> Tensor:
    return (a.float() - b.float()).square().flatten(1).mean(1)
