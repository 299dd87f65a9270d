"""Keeps a run's results as they come, so that a killed run can resume."""

import hashlib
import json
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path
from typing import Any

from ..places import fingerprint
from ..processing.errors import InputError
from ..solver import Solver
from .json_lines import append_lines, mend_last_line, read_records, write_lines
from .result_files import Record, write_results

logger = logging.getLogger(__name__)


def describe_run(source: Path, named: Sequence[Path], solver: Solver, settings: dict[str, Any]) -> dict[str, Any]:
    """Everything that decides the results. `named` are the tables and images that the rows of `source` name."""
    readable = [os.path.isfile(path) and os.access(path, os.R_OK) for path in named]
    contents = [can_read and fingerprint(path) for path, can_read in zip(named, readable, strict=True)]
    # Only below fp32 does a close call vary with the batch.
    batches = None if solver.precision == "fp32" else [solver.batch_size, solver.device]
    settings = settings | ({"reasoner": True} if solver.reasoner else {})
    return {
        "version": version("unimath-reasoner"),
        "input": fingerprint(source),
        "tables or images": hashlib.sha256(json.dumps(contents).encode()).hexdigest(),
        "model": solver.fingerprint,
        "settings": settings | asdict(solver.decoding) | {"precision": solver.precision, "batches": batches},
    }


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.partial")


class Journal:
    """The records so far, in `OUTPUT.partial`. The output itself appears only when it is whole."""

    def __init__(self, output: Path, run: dict[str, Any], restart: bool) -> None:
        self.output, self.path = output, journal_path(output)
        if self.path.exists():
            mend_last_line(self.path)
            found = next(read_records(self.path), {})
            changed = [name for name, value in json.loads(json.dumps(run)).items() if found.get(name) != value]
            if not changed:
                return
            if done := sum(1 for _ in self):
                self._give_up(done, changed, restart)
        write_lines(self.path, [run])

    def _give_up(self, done: int, changed: list[str], restart: bool) -> None:
        upgraded = "version" in changed
        cause = "another version of UniMath" if upgraded else f"other input or settings (changed: {', '.join(changed)})"
        held = f"{self.path} holds {done:,} results from a run with {cause}"
        if not restart:
            raise InputError(f"{held}. Move it away, or pass --overwrite to start again.")
        if upgraded:  # the user changed nothing, and may have passed --overwrite all along
            kept = next(path for n in count(1) if not (path := Path(f"{self.path}.{n}")).exists())
            self.path.rename(kept)
            held += f", which are kept in {kept}"
        logger.warning("%s. Starting again.", held)

    def __iter__(self) -> Iterator[Record]:
        return islice(read_records(self.path), 1, None)

    def add(self, records: list[Record]) -> None:
        append_lines(self.path, records)

    def finish(self) -> None:
        write_results(self.output, self)
        self.path.unlink()
