"""Converts equations as Dolphin1878 and ParaMAWPS write them: `2(a+3.0)=ab`, with one letter for each unknown."""

import re
from collections.abc import Sequence

from ..data.canonical_form import canonical
from ..processing.decoding_grammar import UNKNOWNS
from ..processing.errors import ProgramError
from .task import SkippedRow

_FUNCTION = re.compile(r"(sqrt|gcd|lcm)(?=\()")


def _explicit(source: str) -> str:
    """With every product written out, and each letter as a name that no unit or function has."""
    source = re.sub(r"(?<=\d)\.0+(?!\d)", "", "".join(source.lower().split()))
    source = _FUNCTION.sub(lambda name: name[0].upper(), source)
    if re.search(r"[a-z_]{4}", source):
        raise SkippedRow("the equations use a function that the language lacks")
    source = re.sub(r"(?<=[\da-z)])(?=[A-Za-z(])|(?<=\))(?=\d)", "*", source)
    return re.sub(r"[a-z]", r"_\g<0>", source).lower()


def from_equations(equations: Sequence[str], asked: Sequence[str]) -> str:
    """
    >>> from_equations(["2(a+3.0) = 4a"], ["a", "a+1"])
    '2 * (x + 3) = 4 * x; list(x, x + 1)'
    >>> from_equations(["X=(4.0*(5.0+3.0))"], ["x"])
    '5 + 3; 4 * #1'
    """
    steps = [*map(_explicit, equations), _explicit(asked[0] if len(asked) == 1 else f"({','.join(asked)})")]
    if len(asked) > 1:
        steps[-1] = f"list{steps[-1]}"
    if len(set(re.findall(r"_[a-z]", "".join(steps)))) > len(UNKNOWNS):
        raise SkippedRow(f"the equations have more than {len(UNKNOWNS)} unknowns")
    try:
        return canonical(";".join(steps))
    except ProgramError as error:
        raise SkippedRow("the equations cannot be read") from error
