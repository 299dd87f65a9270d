"""A problem made ready for the model."""

from dataclasses import dataclass

import torch

from .input_prompts import Style
from .records import Problem


@dataclass(frozen=True)
class Prompt:
    """`problem` is cleaned and shortened, as the model sees it, and `notes` tell the user what was left out."""

    problem: Problem
    style: Style
    ids: list[int]
    image: torch.Tensor | None = None
    notes: tuple[str, ...] = ()
