"""What a data set must provide to be trained on and scored."""

import hashlib
import random
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Literal

from ..processing.answer_comparing import reaches_answer
from ..processing.errors import InputError, ProgramError, UniMathError
from ..processing.records import Problem
from ..processing.solving_vote import Candidate, read_output
from ..tokenization.text_cleaning import clean_text
from .downloads import DataFolder, Download

SplitName = Literal["train", "validation", "test"]


class SkippedRow(UniMathError):
    """A row that cannot be used. Its message is the reason, worded so that like rows share it."""


@dataclass
class Split:
    """Problems, with the files that they came from and the rows that were left out."""

    problems: list[Problem] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=dict)
    partial: bool = False
    # How many rows of a training split's files went to validation.
    held_out: int = 0

    def skip(self, row: object, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(str(row))

    @property
    def skip_counts(self) -> dict[str, int]:
        return dict(Counter({reason: len(rows) for reason, rows in self.skipped.items()}).most_common())

    def read(self, file: Path, rows: Iterable[tuple[Any, Any]], convert: Callable[[Any, Any], Problem]) -> "Split":
        """Adds a file's rows, which are pairs of an id and a record."""
        self.files.append(file.name)
        for name, row in rows:
            try:
                self.problems.append(convert(name, row))
            except UniMathError as error:
                self.skip(name, str(error))
            except (KeyError, TypeError) as error:
                raise InputError(f"{file}: row {name} is not in this data set's format ({error!r}).") from error
        return self


def twin_category(has_twin: bool) -> str:
    return f"with{'' if has_twin else 'out'} a twin in train"


def wording(text: str) -> str:
    """The letters alone. Problems that differ only in their numbers are twins, and must share a split."""
    return re.sub(r"[^a-z]", "", text.lower())


def is_held_out(key: str, share: float) -> bool:
    return int.from_bytes(hashlib.sha256(key.encode(errors="replace")).digest()[:4]) < share * 2**32


class Task(ABC):
    """A data set. A subclass reads its files, and overrides the scoring where the set has its own protocol."""

    name: str
    licence = "not stated"
    non_commercial = False
    protocol = "the answer's value, to the precision of the label"
    # The number of training rows in the official release, by which a partial copy is told.
    official_training_rows = 0
    validation_share = 0.1
    is_scored = True
    reports_top10 = False
    # Whether its validation rows are real enough to calibrate the confidence on.
    calibrates = True
    # The files that have a public address, by name.
    downloads: ClassVar[Mapping[str, Download]] = {}
    instructions = ""

    @property
    def folder_name(self) -> str:
        return self.name

    @abstractmethod
    def read_training(self, folder: DataFolder) -> Split:
        """All rows that may be trained on. `validation_share` of them are held out."""

    def read_validation(self, folder: DataFolder) -> Split:
        """A set with validation files of its own reads them here, and sets `validation_share` to 0."""
        return replace(self._part(folder, validation=True), skipped={}, held_out=0)

    def read_test(self, folder: DataFolder) -> Split:
        raise InputError(f"{self.name} has no test set. Use --split validation.")

    def is_validation(self, problem: Problem) -> bool:
        # Bare arithmetic has no wording to share.
        return is_held_out(wording(problem.context or problem.question) or problem.question, self.validation_share)

    def data_folder(self, data_dir: Path | None) -> DataFolder:
        return DataFolder(data_dir, self.folder_name, self.downloads, self.instructions)

    def _part(self, folder: DataFolder, validation: bool) -> Split:
        rows = self.read_training(folder)
        rows.partial |= len(rows.problems) + sum(rows.skip_counts.values()) < self.official_training_rows
        kept = [problem for problem in rows.problems if self.is_validation(problem) == validation]
        return replace(rows, problems=kept, held_out=len(rows.problems) - len(kept))

    def load(self, split: SplitName, data_dir: Path | None = None) -> Split:
        folder = self.data_folder(data_dir)
        if split == "train":
            return self._part(folder, validation=False)
        return self.read_test(folder) if split == "test" else self.read_validation(folder)

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        """The training split, or a seeded sample of `count` rows of it."""
        rows = self.load("train", data_dir)
        if count is not None and count < len(rows.problems):
            rows.problems = random.Random(seed).sample(rows.problems, count)
        return rows

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        """The output as a program of ours, if it is in the data set's own notation."""
        return None

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        """Reads an output in the data set's notation, as a program of ours, or else as an answer in words."""
        cleaned = problem.map_text(clean_text)
        try:
            program = self.from_own_notation(output, problem)
        except (ProgramError, SkippedRow) as error:
            return Candidate(output, 1.0, error=str(error))
        if program is not None:
            return read_output(program, 1.0, "program", cleaned)
        as_program = read_output(output, 1.0, "slots", cleaned)
        # Words and `5 cm` parse as programs too.
        is_calculation = as_program.program is not None and (
            as_program.steps or re.search(r'[(";#*+^]|N_|\bpi\b', output)
        )
        return as_program if is_calculation else read_output(output, 1.0, "answer", cleaned)

    def outputs_of(self, prediction: Any) -> list[str]:
        """A prediction's outputs, best first."""
        listed = prediction if isinstance(prediction, list) else [prediction]
        return [str(output) for output in listed if output is not None]

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return bool(
            candidate.answer and problem.answer and reaches_answer(candidate.result, clean_text(problem.answer))
        )

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        """`accuracy`, and any other measure. `chosen` won the vote among `beams`, which are best first."""
        return {"accuracy": self.is_correct(chosen, problem)}

    def categories(self, problem: Problem) -> list[str]:
        """The lines of the report's breakdown that a problem counts in."""
        return [problem.category or problem.kind]
