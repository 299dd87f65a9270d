"""DROP, as extra training data for headlines: its questions with a numeric answer, recast as a blank.

How many yards was the longest field goal? ____   |   "... a 43-yard field goal ..."   |   43
"""

import random
import re
from typing import Any, ClassVar

from ..places import read_json
from ..processing.records import BLANK, Problem
from .downloads import DataFolder, Download
from .task import SkippedRow, Split, Task

_ARCHIVE = "https://s3-us-west-2.amazonaws.com/allennlp/datasets/drop/drop_dataset.zip"
_CHECKSUM = "39d2278a29fd729de301b111a45f434c24834f40df8f4ff116d864589e3249d6"
SAMPLE_SIZE, SAMPLE_SEED = 20_000, 43


def _problem(name: str, row: tuple[str, dict[str, Any]]) -> Problem:
    passage, pair = row
    number = str(pair["answer"]["number"]).strip()
    if not re.fullmatch(r"-?[\d,]*\.?\d+", number):
        raise SkippedRow("the answer is not a number")
    return Problem(f"{pair['question'].strip()} {BLANK}", name, context=passage, task="drop", answer=number)


class Drop(Task):
    name = "drop"
    licence = "CC BY-SA 4.0"
    official_training_rows = 77_400
    validation_share = 0.0
    is_scored = False
    downloads: ClassVar = {
        "drop_dataset_train.json": Download(_ARCHIVE, _CHECKSUM, "drop_dataset/drop_dataset_train.json")
    }

    def read_training(self, folder: DataFolder) -> Split:
        split = Split()
        for file in sorted(folder.path.glob("drop_dataset_*.json")) or [folder.file("drop_dataset_train.json")]:
            passages = read_json(file).values()
            pairs = (
                (pair["query_id"], (passage["passage"], pair)) for passage in passages for pair in passage["qa_pairs"]
            )
            split.read(file, pairs, _problem)
        kept = set(random.Random(SAMPLE_SEED).sample(range(len(split.problems)), min(SAMPLE_SIZE, len(split.problems))))
        for place in set(range(len(split.problems))) - kept:
            split.skip(split.problems[place].id, f"the row is outside the sample of {SAMPLE_SIZE:,}")
        split.problems = [split.problems[place] for place in sorted(kept)]
        return split
