"""A user's own problem records, from a file or from a Hub data set named `hf:NAME`.

    {"question": "A box holds 12 eggs. How many are in 7 boxes?", "answer": "84"}

A fifth of the rows, chosen by wording, is kept for validation. The test split of a file is the whole of it.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..files.options import DEFAULT_OPTIONS, FileOptions
from ..files.problem_files import BadRow, Record, read_raw_records, read_row
from ..marking import given_answer, verdict
from ..processing.errors import InputError
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from .downloads import DataFolder
from .draft_status import holds_drafts, is_unaccepted
from .task import Split, Task

HUB_PREFIX = "hf:"


class OwnData(Task):
    licence = "the user's own"
    validation_share = 0.2

    def __init__(self, source: str, options: FileOptions = DEFAULT_OPTIONS) -> None:
        self.source, self.options = source, options
        self.on_hub = source.startswith(HUB_PREFIX)
        self.name = source if self.on_hub else Path(source).name

    def _hub_records(self, split: str) -> Iterable[Record]:
        from datasets import load_dataset  # slow to import

        name, _, configuration = self.source.removeprefix(HUB_PREFIX).partition(":")
        try:
            return load_dataset(name, configuration or None, split=split)
        except (OSError, ValueError) as error:
            raise InputError(f"The {split} split of {name} cannot be loaded: {str(error).splitlines()[0]}") from error

    def read_all(self, hub_split: str = "train") -> Split:
        records = self._hub_records(hub_split) if self.on_hub else read_raw_records(Path(self.source), self.options)
        folder = Path() if self.on_hub else Path(self.source).parent
        split = Split(files=[self.name])
        among_drafts = holds_drafts(records := list(records))
        for place, record in enumerate(records, 1):
            row = read_row(place, record, folder, self.options, for_labels=True)
            if isinstance(row, BadRow):
                split.skip(row.id, row.error)
            elif row.reading_doubt:
                split.skip(row.id, "the print may be misread")
            elif not isinstance(record, InputError) and is_unaccepted(record, among_drafts):
                split.skip(row.id, "the draft has not been accepted")
            else:
                split.problems.append(row if row.answer is None else replace(row, answer=given_answer(row)))
        return split

    def read_training(self, folder: DataFolder) -> Split:
        return self.read_all()

    def read_test(self, folder: DataFolder) -> Split:
        return self.read_all("test")

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return super().is_correct(candidate, problem) or verdict(problem, candidate.as_solution(problem)) == "agrees"
