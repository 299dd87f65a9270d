"""Takes a finished working through the constraint, to tell what the reasoner writes from what the executor does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..processing.errors import ProgramError
from ..processing.records import Problem
from .grammar import Grammar


class Turn(NamedTuple):
    written: str
    forced: str


def replay(problem: Problem, lines: Iterable[str]) -> tuple[list[Turn], str]:
    """Also gives the program. A result after `=` is replaced by the executor's. Raises `ProgramError`."""
    grammar, turns = Grammar(problem), list[Turn]()
    state = grammar.start()
    for line in lines:
        written = ""
        for character in f"{line}\n":
            if (after := grammar.follow(state, character)) is None:
                raise ProgramError(f"The constraint refuses {character!r} after {written!r}.")
            state, written = after, written + character
            if state.forced or state.program is not None:
                break
        turns.append(Turn(written, state.forced))
        if state.program is not None:
            return turns, state.program
        state = replace(state, forced="")
    raise ProgramError("The working has no answer.")
