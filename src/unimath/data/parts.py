"""A text with several questions is solved part by part, so it is trained on part by part."""

from dataclasses import replace

from ..processing.errors import ProgramError
from ..processing.input_parts import split_parts
from ..processing.program_executor import execute
from ..processing.program_syntax import Call, parse, unparse
from ..processing.records import Problem
from ..processing.values import Several, format_value
from .canonical_form import canonical


def _with_own_programs(problem: Problem, parts: list[Problem], program: str) -> list[Problem]:
    *earlier, last = parse(program)
    if isinstance(last, Call) and last.name == "list" and len(last.arguments) == len(parts):
        programs = [canonical(unparse((*earlier, entry))) for entry in last.arguments]
        answers = [format_value(execute(own, problem.table).value) for own in programs]
        return [
            replace(part, program=own, answer=answer, other_programs=(), explanation=None)
            for part, own, answer in zip(parts, programs, answers, strict=True)
        ]
    value = execute(program, problem.table).value
    return [] if isinstance(value, Several) and not value.either else parts[-1:]


def by_parts(problem: Problem) -> list[Problem]:
    """The problems that a solver would be asked in place of this one, each with its own labels.

    A program that ends in a `list` with an entry for each part labels them all. One with a single result answers the
    last part. A problem with one question, or with no program that runs, is left whole.
    """
    parts = [replace(part, id=f"{problem.id}-{part.id}") for part in split_parts(problem)]
    if len(parts) < 2 or problem.program is None or problem.kind == "facts":
        return [problem]
    try:
        return _with_own_programs(problem, parts, problem.program)
    except ProgramError:
        return [problem]
