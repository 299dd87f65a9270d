"""What a program may mention: the problem's own quantities, cells and labels, and known constants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from .program_syntax import Node, Num, Program, Text, Time, quotable, rewrite, walk
from .quantities import find_quantities
from .records import Problem

# Small counts, calendar and clock, angles, powers of ten, simple shares, unit conversions and centuries.
CONSTANTS = (
    *map(str, range(13)),
    *("16", "24", "25", "30", "32", "45", "52", "60", "90", "180", "360", "365", "3600"),
    *("100", "1000", "10000", "1000000", "1000000000"),
    *("0.1", "0.25", "0.33", "0.5", "0.618", "0.75"),
    *("0.2778", "0.3937", "0.4535", "0.6", "1.6", "2.2046", "2.54", "3.6"),
    *("1900", "2000"),
)

LATER_CONSTANTS = ("13", "14", "15", "20", "26", "28", "31", "36", "50")
# Names such as 9/11 and 7-11 fill a headline's blank as text.
_NUMERIC_NAME = re.compile(r"(?<![\d/-])\d{1,4}[/-]\d{1,4}(?![\d/-])")


@dataclass(frozen=True)
class Operands:
    """`literals` are numbers and times, spelled as a program writes them. `texts` go between quotes."""

    literals: tuple[str, ...]
    texts: tuple[str, ...]


def find_operands(problem: Problem, constants: Sequence[str] = (*CONSTANTS, *LATER_CONSTANTS)) -> Operands:
    """The operands of a problem whose text is already cleaned. Choices are offered as text, never as numbers."""
    sources, texts = [problem.question, problem.context or ""], list(problem.choices)
    if problem.table is not None:
        sources += [problem.table.title, *(cell for row in problem.table.rows for cell in row)]
        texts += [*problem.table.header, *(row[0] for row in problem.table.body)]
    if problem.kind == "headline":
        texts += _NUMERIC_NAME.findall(problem.context or "")
    literals = [literal for source in sources for found in find_quantities(source) for literal in found.literals]
    texts = [quotable(text) for text in texts if text.strip()]
    return Operands(tuple(dict.fromkeys([*literals, *constants])), tuple(dict.fromkeys(texts)))


def respell(program: Program, operands: Operands) -> Program:
    """Spells each number as the problem does, `4.50` for `4.5`, so that the model can copy it."""
    spellings = {Fraction(literal): literal for literal in reversed(operands.literals) if ":" not in literal}

    def as_in_problem(node: Node) -> Node:
        if isinstance(node, Num) and node.text not in operands.literals:
            return Num(spellings.get(Fraction(node.text), node.text))
        return node

    return tuple(rewrite(step, as_in_problem) for step in program)


def foreign_operands(program: Program, operands: Operands) -> list[str]:
    """What the program mentions but the problem does not offer. Constrained decoding cannot write these."""
    foreign = []
    for node in walk(*respell(program, operands)):
        if isinstance(node, Num | Time):
            literal = node.text if isinstance(node, Num) else str(node.clock)
            foreign += [] if literal in operands.literals else [literal]
        elif isinstance(node, Text) and quotable(node.text) not in operands.texts:
            foreign.append(node.text)
    return foreign
