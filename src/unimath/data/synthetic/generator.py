"""The seeded stream of generated problems."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from ...files.json_lines import write_lines
from ...processing.records import Problem
from ...processing.solving_vote import NO_PROGRAM
from .calculations import CALCULATIONS, NOT_PROBLEMS
from .everyday import everyday_stories, tell_everyday
from .geometry_stories import GEOMETRY_STORIES, draw
from .headlines import headline_stories, tell_headlines
from .sheets import tell_sheet
from .stories import LABELLED_BY, draw_numbers, lines, sentence, tell
from .table_stories import TABLE_STORIES
from .vocabulary import draw_words
from .written import written_problems

_DIAGRAM_SHARE = 0.5


def _word(rng: random.Random) -> list[Problem]:
    return [rng.choice(written_problems(held_out=False)).retold(rng)]


def _arithmetic(rng: random.Random) -> list[Problem]:
    story = rng.choice(CALCULATIONS)
    return tell(story, draw_numbers(story.numbers, rng), Problem(""), rng)


def _table(rng: random.Random) -> list[Problem]:
    make, story = rng.choices(TABLE_STORIES, [len(lines(story.questions)) for _, story in TABLE_STORIES])[0]
    words = draw_words(rng)
    table, fields = make(words, rng)
    return tell(story, words | draw_numbers(story.numbers, rng) | fields, Problem("", table=table), rng)


def _geometry(rng: random.Random) -> list[Problem]:
    figure, story = rng.choice(GEOMETRY_STORIES)
    letters = dict(zip("PQRSTU", rng.choice(("ABCDEF", "ABCDEF", "BCADEF", "PQRSTU", "DEFGHK")), strict=True), O="O")
    numbers = draw_numbers(story.numbers, rng)
    image = draw(figure({name: float(value) for name, value in numbers.items()}), letters, rng)
    return tell(story, letters | numbers, Problem("", image=image if rng.random() < _DIAGRAM_SHARE else None), rng)


def _everyday(rng: random.Random) -> list[Problem]:
    return tell_everyday(rng.choice(everyday_stories()), rng)


def _headline(rng: random.Random) -> list[Problem]:
    return tell_headlines(rng.choice(headline_stories()), rng)


def _not_a_problem(rng: random.Random) -> list[Problem]:
    fields = draw_words(rng) | draw_numbers("year = 1900..2024", rng)
    return [
        Problem(sentence(rng.choice(lines(NOT_PROBLEMS)), fields, rng), program=NO_PROGRAM, labelled_by=LABELLED_BY)
    ]


KINDS: dict[str, tuple[Callable[[random.Random], list[Problem]], float]] = {
    "word": (_word, 0.62),
    "arithmetic": (_arithmetic, 0.15),
    "table": (_table, 0.11),
    "geometry": (_geometry, 0.07),
    "none": (_not_a_problem, 0.05),
}
# Only made when asked for, so that a recipe can weigh each by itself.
_ALL_KINDS = KINDS | {"everyday": (_everyday, 1.0), "headline": (_headline, 1.0), "sheet": (tell_sheet, 1.0)}


def _stream(seed: int | str, kinds: Sequence[str]) -> Iterator[Problem]:
    rng, places = random.Random(seed), count()
    while True:
        (kind,) = rng.choices(kinds, [_ALL_KINDS[kind][1] for kind in kinds])
        for problem in _ALL_KINDS[kind][0](rng):
            yield replace(problem, id=f"{kind}-{next(places)}", category=kind)


def generate_problems(size: int, seed: int | str = 0, kinds: Sequence[str] = tuple(KINDS)) -> list[Problem]:
    """The same seed gives the same problems. A diagram is the bytes of a PNG."""
    return list(islice(_stream(seed, kinds), size))


def write_problems(path: Path, size: int, seed: int = 0, kinds: Sequence[str] = tuple(KINDS)) -> None:
    """Writes problem records as JSON Lines, with the diagrams in a folder beside the file."""
    records = []
    for problem in generate_problems(size, seed, kinds):
        if problem.image is not None:
            picture = path.with_name(f"{path.stem}_images") / f"{problem.id}.png"
            picture.parent.mkdir(parents=True, exist_ok=True)
            picture.write_bytes(problem.image)
            problem = replace(problem, image=picture)
        records.append(problem.to_record(path.parent))
    write_lines(path, records)
