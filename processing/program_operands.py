"""What a program may mention: the problem's own quantities, cells and labels, and known constants."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from .program_labels import column_names, short_label, told_apart
from .program_mentions import find_mentions
from .program_syntax import LANGUAGE_VERSION, Node, Num, Program, Text, Time, quotable, rewrite, walk
from .program_view import table_view
from .quantities import find_quantities
from .records import Problem
from .tables import Table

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
_PLAIN_NUMBER = re.compile(r"[-+$€£¥₹( ]*[\d,.]*[%) ]*")
# A label that repeats more often than this is a category, and names no row.
_MAX_NUMBERED_ROWS, _MAX_REPEATS = 200, 4


@dataclass(frozen=True)
class Operands:
    """`literals` are numbers and times, spelled as a program writes them. `texts` go between quotes."""

    literals: tuple[str, ...]
    texts: tuple[str, ...]


def _table_texts(problem: Problem, table: Table) -> list[str]:
    view, mentions, names = table_view(problem), find_mentions(problem.question, table), column_names(table)
    labels = [table.body[place][0] for place in view.rows]
    if len(table.body) <= _MAX_NUMBERED_ROWS:
        firsts = table.texts(0)
        numbered, repeats = told_apart(firsts), Counter(firsts)
        labels += [numbered[place] for place in view.rows if repeats[firsts[place]] <= _MAX_REPEATS]
    cells = [cell for cell in dict.fromkeys(view.cells) if not _PLAIN_NUMBER.fullmatch(cell)]
    named = [value for value in mentions.values if value.column == 0 or not _PLAIN_NUMBER.fullmatch(value.text)]
    words = Counter(word for cell in cells for word in dict.fromkeys(re.findall(r"[^\W\d_]+", cell)))
    parts = [value.phrase for value in named] + [word for word, times in words.items() if times > 1]
    whole = [*labels, *cells, *(value.text for value in named), *parts, *mentions.periods]
    # A numbered label is short already, but for its number.
    return [*(names[n] for n in view.columns), *(t if t in labels[len(view.rows) :] else short_label(t) for t in whole)]


def find_operands(problem: Problem, version: int = LANGUAGE_VERSION) -> Operands:
    """The operands of a problem whose text is already cleaned. Choices are offered as text, never as numbers.

    From version 2 of the language on, a table offers what the model sees of it and what the question names.
    """
    sources, texts, table = [problem.question, problem.context or ""], list(problem.choices), problem.table
    if table is not None and version == 1:
        sources += [table.title, *(cell for row in table.rows for cell in row)]
        texts += [*table.header, *(row[0] for row in table.body)]
    elif table is not None:
        view = table_view(problem)
        sources += [table.title, *(table.header[place] for place in view.columns), *view.cells]
        sources += [str(place + 1) for place in view.columns if not table.header[place]]
        texts += _table_texts(problem, table)
    if problem.kind == "headline":
        texts += _NUMERIC_NAME.findall(problem.context or "")
    literals = [literal for source in sources for found in find_quantities(source) for literal in found.literals]
    constants = CONSTANTS if version == 1 else (*CONSTANTS, *LATER_CONSTANTS)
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
