"""Guards what the data and scoring commands write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unimath.tasks import Split, Task


def task_files(task: Task, split: Split, data_dir: Path | None) -> list[Path]:
    """The files that a split was read from, with the tables and images that they name."""
    from unimath.files.problem_files import named_files
    from unimath.tasks.own_data import OwnData

    if isinstance(task, OwnData):
        return [] if task.on_hub else [Path(task.source), *named_files(Path(task.source), task.options)]
    images = [problem.image for problem in split.problems if isinstance(problem.image, Path)]
    return [*(task.data_folder(data_dir).path / name for name in split.files), *images]


def model_files(name: str | None) -> list[Path]:
    """Predictions that are kept beside a checkpoint are no part of it."""
    return [path for path in Path(name).glob("*") if path.suffix != ".jsonl"] if name else []


@contextmanager
def claiming(output: Path | None, inputs: Iterable[Path], overwrite: bool) -> Iterator[None]:
    """Keeps other runs off an output file, and the file off the inputs."""
    from unimath.places import exclusive, refuse_to_overwrite, refuse_to_replace_inputs
    from unimath.processing.errors import InputError

    if output is None:
        yield
        return
    with exclusive(output):
        refuse_to_replace_inputs(output, inputs)
        if output.is_dir():
            raise InputError(f"{output} is a folder. Give the output a file's name.")
        refuse_to_overwrite(output, overwrite)
        yield
