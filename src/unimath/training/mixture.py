"""Gathers a recipe's tasks into one data set on disk, and records what went into it."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from datasets import Dataset, Features, List, Value

from ..data.parts import by_parts
from ..data.program_search.cache import with_found_programs
from ..data.synthetic.substitution import substitute_numbers
from ..evaluation.trained_rows import row_key
from ..processing.errors import InputError
from ..processing.input_prompts import Target, output_style
from ..processing.processing_unimath import UniMathProcessor
from ..processing.records import Problem
from ..processing.tables import flatten
from ..tasks import SkippedRow, Split, get_task
from ..tasks.own_data import OwnData
from ..tasks.task import wording
from .examples import encode
from .recipe import Recipe, TaskMix

logger = logging.getLogger(__name__)

_IDS = List(Value("int32"))
_FEATURES = Features(
    task=Value("string"),
    id=Value("string"),
    input_ids=_IDS,
    labels=_IDS,
    rivals=List(_IDS),
    image_path=Value("string"),
    image_bytes=Value("binary"),
    input_length=Value("int32"),
    label_length=Value("int32"),
)


@dataclass
class DataUse:
    """What one task gave to a run."""

    task: str
    licence: str
    non_commercial: bool
    files: list[str]
    partial: bool
    rows: int = 0
    tokens: int = 0
    labels: list[str] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)


class Mixture(NamedTuple):
    """`skipped` has each task's row ids by reason, and `own_rows` the keys of the rows from the user's files."""

    dataset: Dataset
    uses: list[DataUse]
    skipped: dict[str, dict[str, list[str]]]
    own_rows: set[str]


def _with_fewer_twins(problems: list[Problem], most: int, seed: int) -> list[Problem]:
    twins = defaultdict(list)
    for problem in problems:
        text = f"{problem.question} {problem.context or ''} {flatten(problem.table) if problem.table else ''}"
        # Bare arithmetic has no wording to share.
        twins[wording(text) or text].append(problem)
    rng = random.Random(seed)
    return [problem for group in twins.values() for problem in rng.sample(group, min(most, len(group)))]


def _training_rows(name: str, mix: TaskMix, recipe: Recipe, target: Target, data_dir: Path | None) -> Split:
    split = get_task(name).training_rows(data_dir, mix.rows, recipe.seed)
    if mix.rows_per_wording:
        split.problems = _with_fewer_twins(split.problems, mix.rows_per_wording, recipe.seed)
    wanted = [output_style(target, problem.kind) in ("program", "slots") for problem in split.problems]
    if any(wanted):
        found = iter(with_found_programs([p for p, wants in zip(split.problems, wanted, strict=True) if wants]))
        split.problems = [next(found) if wants else p for p, wants in zip(split.problems, wanted, strict=True)]
    return split


def _records(
    name: str, split: Split, use: DataUse, recipe: Recipe, processor: UniMathProcessor
) -> Iterator[dict[str, Any]]:
    mix, rng = recipe.tasks[name], random.Random(f"{recipe.seed} {use.task}")
    sources = set()
    for problem in split.problems:
        try:
            examples = [example for part in by_parts(problem) for example in encode(part, name, mix, processor, rng)]
            if not examples:
                raise SkippedRow("the program does not answer each of the row's questions")
        except SkippedRow as reason:
            split.skip(problem.id, str(reason))
            continue
        use.rows += 1
        sources.add(problem.labelled_by or "the data set's own")
        for copy in filter(None, (substitute_numbers(problem, rng) for _ in range(mix.substitutions))):
            try:
                examples += encode(copy, name, mix, processor, rng)
            except SkippedRow:
                continue
            sources.add("copies with other numbers")
        for example in examples:
            use.tokens += len(example.input_ids) + len(example.labels)
            yield vars(example) | {"input_length": len(example.input_ids), "label_length": len(example.labels)}
    use.labels, use.skipped = sorted(sources), split.skip_counts


def _announce(use: DataUse) -> None:
    if use.rows:
        logger.info("%s: %d rows, %d tokens%s", use.task, use.rows, use.tokens, " (a partial copy)" * use.partial)
    else:
        logger.warning("%s is skipped: none of its rows can be trained on.", use.task)
    for reason, count in use.skipped.items():
        logger.info("  skipped %d: %s", count, reason)
    if use.rows and use.non_commercial:
        logger.warning("  %s is for non-commercial use (%s), and so is a model trained on it.", use.task, use.licence)


def build_mixture(recipe: Recipe, processor: UniMathProcessor, data_dir: Path | None, scratch: Path) -> Mixture:
    """The examples are memory-mapped under `scratch`."""
    splits = {
        name: _training_rows(name, mix, recipe, processor.target, data_dir)
        for name, mix in recipe.tasks.items()
        if mix.weight
    }
    tasks = {name: get_task(name) for name in splits}
    uses = {
        n: DataUse(t.name, t.licence, t.non_commercial, splits[n].files, splits[n].partial) for n, t in tasks.items()
    }

    def records() -> Iterator[dict[str, Any]]:
        for name, split in splits.items():
            yield from _records(name, split, uses[name], recipe, processor)
            _announce(uses[name])

    remaining = records()
    first = next(remaining, None)
    if first is None:
        raise InputError("There is nothing to train on. Name a task under `tasks`, and see why rows were skipped.")
    dataset = Dataset.from_generator(_Stream(first, remaining), _FEATURES, str(scratch), fingerprint="mixture")
    skipped = {tasks[name].name: split.skipped for name, split in splits.items()}
    own = {row_key(p) for name, split in splits.items() if isinstance(tasks[name], OwnData) for p in split.problems}
    return Mixture(dataset, list(uses.values()), skipped, own)


class _Stream:
    """A generator function for `datasets`, which would otherwise hash all that the generator refers to."""

    def __init__(self, first: dict[str, Any], rest: Iterator[dict[str, Any]]) -> None:
        self.first, self.rest = first, rest

    def __call__(self) -> Iterator[dict[str, Any]]:
        yield self.first
        yield from self.rest

    def __deepcopy__(self, memo: object) -> "_Stream":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, ("stream",)
