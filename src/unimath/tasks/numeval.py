"""NumEval (NumHG): given a news article, fill the number missing from its headline.

    City Plants ____K Trees   |   "... planted 12,400 trees ..."   |   Round(Paraphrase(12,400,K),0)   |   12

Scored as SemEval-2024 Task 7 does, by exact match of the text. `tolerant` lets `4.5` equal `4.50`.
"""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..files.options import read_lines
from ..places import read_json
from ..processing.answer_comparing import same_answer
from ..processing.errors import ProgramError
from ..processing.records import Problem
from ..processing.solving_vote import Candidate, read_output
from .downloads import DataFolder
from .numeval_explanations import explain
from .numhg_notation import OPERATIONS, from_numhg, operations_in
from .rationales import ending_on
from .task import SkippedRow, Split, Task


@dataclass(frozen=True)
class Headline(Problem):
    calculation: str = ""


def _problem(name: Any, row: dict[str, Any]) -> Headline:
    answer = None if row.get("ans") is None else str(row["ans"]).strip()
    return Headline(
        row["masked headline"],
        name,
        context=row["news"],
        task="numeval",
        answer=answer,
        calculation=row.get("calculation") or "",
    )


def _key(headline: str, article: str) -> tuple[str, str]:
    return headline.strip(), "".join(article.split())[:200]


def _rationales(folder: DataFolder, split: Split) -> dict[tuple[str, str], str]:
    """The sound rationales. They are joined to training rows, so one for a dev headline is never used."""
    sound = {}
    for file in sorted((folder.path / "cot_annotations").glob("*.csv")):
        for place, row in enumerate(csv.DictReader(read_lines(file))):
            if rationale := ending_on(row["ans_sent"], row["ans"]):
                sound[_key(row["masked headline"], row["news"])] = rationale
            else:
                split.skip(f"{file.name}:{place}", "a rationale ends on another answer, and is not used")
    return sound


class NumEval(Task):
    name = "numeval"
    protocol = "NumEval accuracy: exact match of the text; format-tolerant beside it"
    official_training_rows = 21157
    validation_share = 0.06
    instructions = "Register at https://sites.google.com/view/numeval/data and download task 3.1."

    def read_training(self, folder: DataFolder) -> Split:
        file, split = folder.file("Train_Numerical_Reasoning.json"), Split()
        rationales = _rationales(folder, split)

        def convert(name: str, row: dict[str, Any]) -> Problem:
            problem = _problem(name, row)
            try:
                problem = replace(problem, program=from_numhg(problem.calculation, problem.answer))
            except ProgramError as error:
                if self.is_validation(problem):  # Scores count every row, sound or not.
                    return problem
                raise SkippedRow(str(error)) from error
            explanation = explain(problem, problem.calculation)
            return replace(
                problem, explanation=explanation or rationales.get(_key(row["masked headline"], row["news"]))
            )

        return split.read(file, ((f"train-{n}", row) for n, row in enumerate(read_json(file))), convert)

    def read_test(self, folder: DataFolder) -> Split:
        file = folder.file("Dev_Numerical_Reasoning.json")
        return Split().read(file, enumerate(read_json(file)), _problem)

    def from_own_notation(self, output: str, problem: Problem) -> str | None:
        return from_numhg(output) if re.match(rf"\s*(?:{'|'.join(OPERATIONS)})\s*\(", output) else None

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        """A bare number is taken as it is written, and `9/11` is a name, not a division."""
        if re.fullmatch(r"\s*[\d,./-]+\s*", output):
            return read_output(output, 1.0, "answer", problem)
        return super().read_prediction(output, problem)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        return candidate.answer is not None and candidate.answer == problem.answer

    def verdicts(self, chosen: Candidate, beams: Sequence[Candidate], problem: Problem) -> dict[str, bool]:
        tolerant = chosen.answer is not None and same_answer(chosen.answer, problem.answer or "")
        return {"accuracy": self.is_correct(chosen, problem), "tolerant": tolerant}

    def categories(self, problem: Problem) -> list[str]:
        return operations_in(getattr(problem, "calculation", "")) or ["unknown"]
