"""UniGeo-Proving: complete a geometry proof, as a sequence of reasons, elements and relations.

    Given A B ∥ C D . Complete the proof that ... (Elements: ∠ A E F , ∠ E F D , )   |   R_22 E_0 congruent E_1

Scored as UniGeo's own code does, by exact match of the best sequence, and of any of the best ten.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..files.json_lines import read_records
from ..processing.records import Problem
from ..processing.solving_vote import Candidate, read_output
from .downloads import DataFolder
from .task import Split, Task
from .unigeo_pickles import UNIGEO_INSTRUCTIONS, read_pickle

# Without the official files, every fifth row of the official test split is the test, and the rest train.
_RESPLIT = 5


def _problem(diagrams: dict[int, Path], name: int, row: dict[str, Any]) -> Problem:
    image = row["img"] if "img" in row else diagrams.get(name)
    proof = " ".join(row["proving_sequence"])
    return Problem(row["input_text"], name, image=image, task="proof", answer=proof, category=row.get("problem_type"))


class UniGeoProving(Task):
    name = "unigeo_proving"
    protocol = "UniGeo top-1: the best proof sequence matches exactly; top-10 beside it"
    official_training_rows = 8096
    reports_top10 = True
    instructions = UNIGEO_INSTRUCTIONS

    def _read(self, folder: DataFolder, official: Sequence[str], is_test: bool) -> Split:
        file, split = folder.file(official[0], "test.jsonl"), Split()
        if file.suffix == ".pk":
            for found in filter(None, map(folder.find, official)):
                split.read(found, ((row["id"], row) for row in read_pickle(found)), partial(_problem, {}))
            return split
        joined = folder.find("with_diagrams.jsonl")
        diagrams = {row["test_id"]: folder.path / row["image"] for row in read_records(joined)} if joined else {}
        rows = ((row["id"], row) for row in read_records(file) if (row["id"] % _RESPLIT == 0) == is_test)
        split.read(file, rows, partial(_problem, diagrams))
        split.files, split.partial = [f"{file.name} (a re-split, not comparable with the paper)"], True
        return split

    def read_training(self, folder: DataFolder) -> Split:
        return self._read(folder, ("proving_train.pk", "proving_val.pk"), is_test=False)

    def read_test(self, folder: DataFolder) -> Split:
        return self._read(folder, ("proving_test.pk",), is_test=True)

    def outputs_of(self, prediction: Any) -> list[str]:
        """A proof may come as a list of its tokens."""
        if isinstance(prediction, list) and all(isinstance(token, str) and " " not in token for token in prediction):
            prediction = [prediction]
        listed = prediction if isinstance(prediction, list) else [prediction]
        return super().outputs_of([" ".join(output) if isinstance(output, list) else output for output in listed])

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        return read_output(output, 1.0, "proof", problem)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return "".join(candidate.output.split()) == "".join((problem.answer or "?").split())

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        right = [self.is_correct(beam, problem) for beam in beams]
        return {"accuracy": any(right[:1]), "top10": any(right)}
