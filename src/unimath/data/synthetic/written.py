"""Freely worded problems for grades 2 to 9, written one by one by a language model.

Each line of a file in `written_problems/` is `question => program => answer|second answer`. A number marked `{48|60}`
has a second value, for which the writer gave the second answer. A program that is right by chance fails on that.
"""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path

from ...processing.records import Problem
from ...processing.solving_vote import Candidate
from ...processing.values import decimal_places, format_decimal
from ..canonical_form import canonical
from .stories import answered, outcome

LABELLED_BY = "model-written: problems and programs by a language model, checked by the executor"
FOLDER = Path(__file__).with_name("written_problems")

_MARKED = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
_NUMBER = re.compile(r"(?<![#\d.:^])(?:\d+(?::\d\d)+|\d+(?:\.\d+)?)")
_TRIES, HELD_OUT_ONE_IN = 12, 16


def _character(candidate: Candidate) -> list[object]:
    """What other numbers must keep for the story to make sense: each result's sign and kind, and what is true."""
    results = [re.split("[=≈?] ", step)[-1] for step in candidate.steps if " rounds to " not in step]
    return [
        re.sub(r"(?<![.\d])0(?![.\d])|(\d+)", lambda n: "1" if n[1] else "0", re.sub(r"\.\d{3,}", "/1", text))
        for text in results
    ]


def _like(first: str, second: str, rng: random.Random) -> str:
    """A number of about the size and the roundness of these two. What is no plain number is one of them."""
    if not all(re.fullmatch(r"[\d,]+(?:\.\d+)?", text) for text in (first, second)):
        return rng.choice((first, second))
    low, high = sorted(Fraction(text.replace(",", "")) for text in (first, second))
    grain = next(
        g
        for g in map(Fraction, ("1000", "100", "10", "5", "1", "0.5", "0.05", "0.01", "0.001", "1e-9"))
        if not (low % g or high % g)
    )
    value = grain * rng.randint(max(int(low * 3 / 4 / grain), 1 + (grain == 1)), max(2, int(high * 5 / 4 / grain)))
    places = max(len(first.partition(".")[2]), decimal_places(value) or 0)
    return f"{int(value):,}" if "," in first and not places else format_decimal(value, places)


@dataclass(frozen=True)
class Written:
    id: str
    question: str
    program: str
    answers: tuple[str, ...]

    @property
    def marks(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(_MARKED.findall(self.question)))

    def told(self, numbers: Sequence[str]) -> Problem:
        """With these in the marked places."""
        chosen = dict(zip(self.marks, numbers, strict=True))
        swaps = {
            old: new
            for (first, _), number in reversed(chosen.items())
            for old, new in zip(*(_NUMBER.findall(text.replace(",", "")) for text in (first, number)), strict=False)
        }
        program = _NUMBER.sub(lambda number: swaps.get(number[0], number[0]), self.program)
        question = _MARKED.sub(lambda mark: chosen[mark[1], mark[2]], self.question)
        return Problem(
            question, self.id, program=canonical(program), category=self.id.partition(":")[0], labelled_by=LABELLED_BY
        )

    def as_written(self, which: int = 0) -> Problem:
        """With the first or the second numbers, and the writer's answer."""
        return replace(self.told([mark[which] for mark in self.marks]), answer=self.answers[-which])

    @cached_property
    def _characters(self) -> list[list[object]]:
        return [_character(outcome(self.as_written(which))) for which in (0, 1)]

    def retold(self, rng: random.Random) -> Problem:
        """With other numbers, if any can be found that keep the story sensible. Choices fit only the writer's."""
        for _ in range(0 if "(B)" in self.question or not self.marks else _TRIES):
            numbers = [_like(*mark, rng) for mark in self.marks]
            if len(set(numbers)) == len(numbers):
                found = outcome(problem := self.told(numbers))
                if found.answer and _character(found) in self._characters:
                    return answered(problem, found)
        problem = self.as_written(rng.randrange(2))
        return answered(problem, outcome(problem))

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.question.encode()) % HELD_OUT_ONE_IN == 0


def read_written(file: Path) -> Iterator[Written]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            question, program, answers = line.rsplit(" => ", 2)
            yield Written(f"{file.stem}:{number}", question, program, tuple(map(str.strip, answers.split("|"))))


@cache
def written_problems(held_out: bool) -> tuple[Written, ...]:
    """Those kept for validation, or the others."""
    every = (written for file in sorted(FOLDER.glob("*.txt")) for written in read_written(file))
    return tuple(written for written in every if written.is_held_out == held_out)
