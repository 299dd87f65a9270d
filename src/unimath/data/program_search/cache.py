"""Keeps found programs on disk, so that each run on the same rows need not search again."""

import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...places import cache_folder, read_json, write_json
from ...processing.program_syntax import LANGUAGE_VERSION
from ...processing.records import Problem
from .search import LABELLED_BY, label

logger = logging.getLogger(__name__)

# These use the search, and have no say in what it finds.
_BYSTANDERS = ("__init__", "audit", "cache", "choosing")


def _fingerprint(problems: Sequence[Problem]) -> str:
    """Of what the search reads of the rows, and of its own code, so that a change to either searches again."""
    digest = hashlib.sha256(str(LANGUAGE_VERSION).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(b"" if source.stem in _BYSTANDERS else source.read_bytes())
    for row in problems:
        table = row.table and [row.table.rows, row.table.has_header, row.table.title]
        digest.update(json.dumps([row.question, row.answer, row.choices, row.context, row.kind, table]).encode())
    return digest.hexdigest()[:32]


def with_found_programs(problems: Sequence[Problem]) -> list[Problem]:
    """The problems, with programs for as many of those without one as the search can reach."""
    places = [place for place, problem in enumerate(problems) if problem.program is None and problem.answer is not None]
    result = list(problems)
    if not places:
        return result
    missing = [problems[place] for place in places]
    file = cache_folder("programs") / f"{_fingerprint(missing)}.json"
    if not file.is_file():
        logger.info("Searching for programs for %d rows that have only an answer.", len(missing))
        write_json(file, [[problem.program, *problem.other_programs] for problem in label(missing)])
    for place, (program, *rivals) in zip(places, read_json(file), strict=True):
        if program is not None:
            result[place] = replace(
                problems[place], program=program, other_programs=tuple(rivals), labelled_by=LABELLED_BY
            )
    return result
