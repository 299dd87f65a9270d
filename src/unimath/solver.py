"""The solver: the writers in their order, and the engine that runs the model."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Literal

import torch

from .checkpoints.building import Checkpoint
from .checkpoints.storage import ModelName, load
from .engines.hardware import best_device, has_fast_bf16
from .engines.torch_engine import fast_torch_engine
from .files.worksheets import with_printed_question
from .modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from .processing.decoding_settings import Decoding
from .processing.errors import InputError
from .processing.processing_unimath import UniMathProcessor
from .processing.records import Problem, Solution
from .processing.solving_engine import Engine
from .processing.solving_model import ModelWriter
from .processing.solving_parser import ParserWriter
from .processing.solving_path import Attempt, attempt_all
from .processing.solving_writers import Writer
from .processing.table_options import DEFAULT_OPTIONS
from .reasoner.cascade import Cascade, is_for_reasoner
from .reasoner.writer import Reasoner
from .tokenization.text_cleaning import clean_text

Precision = Literal["auto", "fp32", "bf16", "int8"]

# Problems are sorted by length within a window, so memory stays flat however many there are.
WINDOW = 256


class Solver:
    """Solves problems with one model.

    Args:
        model: A checkpoint's folder, a Hub id, or a loaded pair of model and processor, which is changed in place.
            The default is the released model, which is loaded when a problem first needs it.
        precision: `auto` takes bf16 where it is native. In bf16 and int8, a close call may vary with the batch.
        quick: Never ask the checkpoint's reasoner. The environment's `UNIMATH_QUICK=1` does the same.
        decoding: Overrides for the fields of the checkpoint's `Decoding`.
    """

    def __init__(
        self,
        model: ModelName | Checkpoint = None,
        precision: Precision = "auto",
        device: str | torch.device | None = None,
        batch_size: int = 32,
        quick: bool = False,
        **decoding: Any,
    ) -> None:
        if batch_size < 1:
            raise InputError("The batch size must be at least 1.")
        self.device = best_device() if device is None else torch.device(device)
        self.precision = ("bf16" if has_fast_bf16(self.device) else "fp32") if precision == "auto" else precision
        self.batch_size = batch_size
        self.quick = quick or os.environ.get("UNIMATH_QUICK") == "1"
        self._source, self._overrides = model, decoding
        self._parser = ParserWriter(clean_text, Decoding(**decoding))
        if model is not None:
            self.load()

    def load(self) -> None:
        """Makes the model ready now, so that the first problem does not wait for it."""
        _ = self.engine

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        return self._source if isinstance(self._source, tuple) else load(self._source)

    @property
    def model(self) -> UniMathForConditionalGeneration:
        self.load()  # The engine changes it in place.
        return self._checkpoint[0]

    @property
    def processor(self) -> UniMathProcessor:
        return self._checkpoint[1]

    @cached_property
    def decoding(self) -> Decoding:
        return replace(self.processor.decoding_settings, **self._overrides)

    @cached_property
    def engine(self) -> Engine:
        if self.precision == "int8":
            from .engines.ctranslate import Int8Engine  # needs the `fast` extra

            return Int8Engine(*self._checkpoint, self.device)
        return fast_torch_engine(*self._checkpoint, self.device, bf16=self.precision == "bf16")

    @cached_property
    def reasoner(self) -> Reasoner | None:
        """It is not loaded until a problem needs it."""
        named = None if self.quick or self.processor.target != "program" else self.processor.reasoner
        return Reasoner(str(named["model"]), named.get("revision"), self.device) if named else None

    def _review(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        if not any(map(is_for_reasoner, attempts)) or self.reasoner is None:
            return list(attempts)
        return Cascade(self.reasoner, self.processor.calibration, self.decoding.unsure_below)(attempts)

    def _writers(self, decoding: Decoding | None) -> Iterator[Writer]:
        # A model that is trained on the papers' targets is measured alone.
        if self._source is None or self.processor.target == "program":
            yield self._parser
        yield ModelWriter(self.engine, self.processor, decoding or self.decoding, self.batch_size)

    def attempts(
        self, problems: Sequence[Problem], explain: bool = False, decoding: Decoding | None = None, quick: bool = False
    ) -> list[Attempt]:
        return attempt_all(problems, self._writers(decoding), explain, list if quick else self._review)

    def attempts_alone(self, problems: Sequence[Problem], decoding: Decoding | None = None) -> list[Attempt]:
        """The model's own, with neither parser nor reasoner."""
        return attempt_all(problems, (w for w in self._writers(decoding) if w is not self._parser))

    def solve_all(self, problems: Iterable[Problem], explain: bool = False) -> Iterator[Solution]:
        """Solutions in the order of the problems. One that cannot be solved has an `error`."""
        remaining = iter(problems)
        while window := list(islice(remaining, WINDOW)):
            yield from (attempt.solution for attempt in self.attempts(window, explain))

    def solve(self, question: str, explain: bool = False, **fields: Any) -> Solution:
        """Solves one problem. `fields` are `table`, `image`, `context`, `choices`, `task` and `id`.

        A table may need `sheet`, `dates`, `decimal` or `encoding`. Input that cannot be used raises `InputError`.
        """
        options = {name: fields.pop(name) for name in asdict(DEFAULT_OPTIONS) if name in fields}
        if unknown := fields.keys() - {"table", "image", "context", "choices", "task", "id"}:
            raise TypeError(f"solve() does not take {', '.join(sorted(unknown))}.")
        problem = Problem.from_record(with_printed_question({"question": question, **fields}), **options)
        problem.check()
        (attempt,) = self.attempts([problem], explain)
        if attempt.fault:
            raise attempt.fault
        return attempt.solution


@lru_cache(maxsize=1)
def _solver(model: ModelName, quick: bool) -> Solver:
    return Solver(model, quick=quick)


def solve(
    question: str, *, model: ModelName = None, explain: bool = False, quick: bool = False, **fields: Any
) -> Solution:
    """Solves one problem, with the released model unless `model` names another. The model stays loaded.

    `fields` are `table`, `image`, `context`, `choices` and `task`, and the options of `Solver.solve`.
    """
    return _solver(model, quick).solve(question, explain, **fields)
