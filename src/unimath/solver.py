"""The solver: the writers in their order, and the engine that runs the model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from .checkpoints.identity import ModelName
from .engines.machine import default_device
from .files.worksheets import with_printed_question
from .processing.decoding_settings import Decoding
from .processing.errors import InputError
from .processing.records import Problem, Solution
from .processing.solving_parser import ParserWriter
from .processing.solving_path import Attempt, attempt_all
from .processing.solving_writers import Writer
from .processing.table_options import DEFAULT_OPTIONS
from .tokenization.text_cleaning import clean_text

# What only the model needs is imported when it does, so that written maths is answered at once.
if TYPE_CHECKING:
    import torch

    from .checkpoints.building import Checkpoint
    from .engines.choosing import Running, Source
    from .modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
    from .processing.processing_prompts import Prompter
    from .processing.processing_unimath import UniMathProcessor
    from .processing.solving_engine import Engine
    from .reasoner.writer import Reasoner

Precision = Literal["auto", "fp32", "bf16", "int8"]

# Problems are sorted by length within a window, so memory stays flat however many there are.
WINDOW = 256


class Solver:
    """Solves problems with one model.

    Args:
        model: A checkpoint's folder, a Hub id, or a loaded pair of model and processor, which is changed in place.
            The default is the released model, which is loaded when a problem first needs it.
        precision: `auto` takes int8 on a CPU. For a GPU, a loaded pair or a decoder-only model it takes bf16 where that
            is native, and else fp32. In bf16 and int8, a close call may vary with the batch.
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
        self._device, self._precision = device, precision
        self.batch_size = batch_size
        self.quick = quick or os.environ.get("UNIMATH_QUICK") == "1"
        self._name, self._overrides = model, decoding
        self._parser = ParserWriter(clean_text, Decoding(**decoding))
        if model is not None:
            self.load()

    def load(self) -> None:
        """Makes the model ready now, so that the first problem does not wait for it."""
        _ = self.engine

    @cached_property
    def device(self) -> str:
        return default_device() if self._device is None else str(self._device).replace("cpu:0", "cpu")

    @cached_property
    def _source(self) -> Source:
        from .engines.choosing import Source

        return Source(self._name)

    @cached_property
    def _running(self) -> Running:
        return self._source.run(self._precision, self.device)

    @cached_property
    def engine(self) -> Engine:
        return self._running.engine

    @property
    def prompter(self) -> Prompter:
        """The processor's settings and prompts, which the engine may have without torch."""
        return self._running.prompter

    @property
    def precision(self) -> str:
        return self._running.precision

    @property
    def fingerprint(self) -> str:
        return self._source.fingerprint

    @property
    def model(self) -> UniMathForConditionalGeneration:
        self.load()  # The engine may change it in place.
        return self._source.checkpoint[0]

    @property
    def processor(self) -> UniMathProcessor:
        return self._source.checkpoint[1]

    @cached_property
    def decoding(self) -> Decoding:
        return replace(self.prompter.decoding_settings, **self._overrides)

    @cached_property
    def reasoner(self) -> Reasoner | None:
        """It is not loaded until a problem needs it."""
        if self.quick or self.prompter.target != "program" or not (named := self.prompter.reasoner):
            return None
        from .reasoner.identity import ReasonerName
        from .reasoner.writer import Reasoner

        return Reasoner(ReasonerName(str(named["model"]), named.get("revision"), named.get("adapter")), self.device)

    def _review(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        if all(attempt.writer != "model" for attempt in attempts) or self.reasoner is None:
            return list(attempts)
        from .reasoner.cascade import Cascade

        return Cascade(self.reasoner, self.prompter.calibration, self.decoding.unsure_below)(attempts)

    def _writers(self, decoding: Decoding | None) -> Iterator[Writer]:
        # A model that is trained on the papers' targets is measured alone.
        if self._name is None or self.prompter.target == "program":
            yield self._parser
        from .processing.solving_model import ModelWriter

        yield ModelWriter(self.engine, self.prompter, decoding or self.decoding, self.batch_size)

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
