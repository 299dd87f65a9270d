"""Generated problems, which need no download and carry no one else's licence.

    Maya had 14 stamps. She lost 5 of them. How many does she have now?   |   14 - 5

Validation and test rows share their templates with training, so their scores say little about real problems.
"""

from collections.abc import Sequence
from pathlib import Path

from ..data.synthetic.generator import KINDS, generate_problems
from .downloads import DataFolder
from .task import Split, SplitName, Task

_TRAINING_ROWS, _HELD_OUT_ROWS = 5000, 500


class Generated(Task):
    licence = "Apache-2.0"
    calibrates = False

    def __init__(self, name: str = "generated", kinds: Sequence[str] = tuple(KINDS)) -> None:
        self.name, self.kinds = name, kinds

    def _split(self, size: int, seed: int | str) -> Split:
        return Split(generate_problems(size, seed, self.kinds), [f"seed {seed}"])

    def read_training(self, folder: DataFolder) -> Split:
        return self._split(_TRAINING_ROWS, 0)

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        return self._split(count or _TRAINING_ROWS, seed)

    def load(self, split: SplitName, data_dir: Path | None = None) -> Split:
        return self._split(_TRAINING_ROWS, 0) if split == "train" else self._split(_HELD_OUT_ROWS, split)
