"""Which reasoner a checkpoint asks."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReasonerName:
    """`model` is a Hub id or a folder. `adapter` is a file from `scripts/tune_reasoner.py`."""

    model: str
    revision: str | None = None
    adapter: str | None = None

    @property
    def adapter_file(self) -> Path | None:
        return None if self.adapter is None else Path(self.adapter)
