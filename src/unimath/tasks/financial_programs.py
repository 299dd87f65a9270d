"""Rewrites arithmetic on a financial statement's numbers as look-ups of its cells, in the preferred forms.

A small model finds it easier to name a row and a column than to count its way to their number.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_labels import column_names, per_table, told_apart
from ..processing.program_syntax import Binary, Call, Neg, Node, Num, Text, children, rewrite, walk, with_children
from ..processing.tables import Table
from ..processing.values import Number
from .notation import program_text

HUNDRED = Num("100")
YEAR = re.compile(r"(?<![\d$.])(?:199|20[0-3])\d(?!\d|\.\d)")
_COUNTS = ("1", "2", "3", "4", "5", "100", "1000", "1000000")


class Constant(Num):
    """A number that is not the table's, even if a cell holds it."""


@dataclass(frozen=True)
class Place:
    row: str
    column: str
    text: str
    value: object

    @property
    def node(self) -> Node:
        return Call("cell", tuple(map(Text, filter(None, (self.row, self.column)))))


def row_names(table: Table) -> tuple[str, ...]:
    return told_apart(table.texts(0))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}|\d+", text.lower())} - {"the", "and", "for"}


def likeness(label: str, question: str) -> float:
    """How fully the question names a label."""
    words = _stems(label)
    shared = len(words & _stems(question))
    return shared / len(words) + 0.1 * shared if words else 0.0


@per_table
def _places(table: Table) -> list[Place]:
    rows, columns = row_names(table), column_names(table)
    return [
        Place(rows[row], columns[column], table.body[row][column], value)
        for column in range(1, len(columns))
        for row, value in enumerate(table.column(column).values)
        if value is not None and table.body[row][0] and (table.header[column] or len(columns) == 2)
    ]


def places(table: Table, question: str) -> list[Place]:
    """The cells that have a row and a column name, those that the question names best coming first."""
    scores = {label: likeness(label, question) for label in (*row_names(table), *column_names(table))}
    return sorted(_places(table), key=lambda place: -scores[place.row] - scores[place.column])


def value_of(tree: Node, table: Table | None) -> object:
    try:
        return execute((tree,), table).value
    except ProgramError:
        return None


def is_close(a: object, b: object, tolerance: float = 1e-9) -> bool:
    return math.isclose(a, b, abs_tol=tolerance) if isinstance(a, Number) and isinstance(b, Number) else a == b


def _terms(node: Node) -> list[Node]:
    is_sum = isinstance(node, Binary) and node.operator == "+"
    return [term for child in children(node) for term in _terms(child)] if is_sum else [node]


def _preferred(node: Node) -> Node:
    match node:
        case Binary("/", total, Num(count)) if count == str(len(_terms(total))) != "1":
            return Call("mean", tuple(_terms(total)))
        case Binary("*", Binary("/", Binary("-", new, old), base), Num("100")) if old == base:
            return Call("growth", (old, new))
        case Binary("*", Binary("-", Binary("/", new, old), Num("1")), Num("100")):
            return Call("growth", (old, new))
    return node


def _with_cells(node: Node, cells: list[Place], keeps_sign: bool) -> Node:
    """Without `keeps_sign`, the sign of a cell is trusted to cancel, as it does in the growth of a loss."""
    number = node.operand if isinstance(node, Neg) else node
    if not isinstance(number, Num):
        parts: list[Node] = []
        for child in children(node):  # Equal amounts side by side are different cells.
            taken = [term for part in parts for term in _terms(part)]
            parts.append(_with_cells(child, [cell for cell in cells if cell.node not in taken], keeps_sign))
        if isinstance(node, Binary) and node.operator != "+" and node.right in [*map(Num, _COUNTS)]:
            is_alone = not isinstance(node.left, Num | Neg) or node.operator == "*"
            parts[1] = node.right if is_alone else parts[1]
        return with_children(node, parts)
    value = Fraction(number.text) * (1 if number is node else -1)
    found = [] if isinstance(number, Constant) else [cell for cell in cells if cell.value in (value, -value)]
    if not found:
        return node
    if found[0].value == value or not keeps_sign:
        return found[0].node
    return Call("abs", (found[0].node,)) if value > 0 else Neg(found[0].node)


def _near_the_others(tree: Node, cells: list[Place]) -> list[Place]:
    """An amount that stands in several cells is the one in line with the calculation's other amounts."""
    amounts = {Fraction(node.text) for node in walk(tree) if isinstance(node, Num) and node.text not in _COUNTS}
    found = [[cell for cell in cells if cell.value in (amount, -amount)] for amount in amounts]
    sure = [same[0] for same in found if len(same) == 1]
    return sorted(cells, key=lambda cell: not any(cell.row == one.row or cell.column == one.column for one in sure))


def _in_table_order(node: Node, order: dict[Node, int]) -> Node:
    """So that a sum or mean of the same cells is always written alike."""
    is_mean = isinstance(node, Call) and node.name == "mean"
    terms = list(children(node)) if is_mean else _terms(node)
    if len(terms) < 2 or not all(term in order for term in terms):
        return node
    terms.sort(key=order.__getitem__)
    return Call("mean", tuple(terms)) if is_mean else reduce(partial(Binary, "+"), terms)


def _whole_lines(node: Node, question: str) -> Iterator[Node]:
    """A sum or mean of cells of one row or column, as that of the whole of it."""
    name, terms = ("mean", node.arguments) if isinstance(node, Call) and node.name == "mean" else ("sum", _terms(node))
    keys = [term.arguments for term in terms if isinstance(term, Call) and term.name == "cell" and term.arguments[1:]]
    for side, line in enumerate(("row", "column")) if len(keys) == len(terms) > 1 else ():
        others = [key[1 - side] for key in keys]
        is_listed = all(isinstance(other, Text) and likeness(other.text, question) > 0.5 for other in others)
        if len({key[side] for key in keys}) == 1 and not is_listed:
            yield Call(name, (Call(line, (keys[0][side],)),))


def on_cells(tree: Node, table: Table, question: str) -> str:
    """The canonical program that calculates what `tree` does."""
    tree, wanted, cells = rewrite(tree, _preferred), value_of(tree, table), places(table, question)
    order = {cell.node: place for place, cell in enumerate(places(table, ""))}
    forms = [_with_cells(tree, _near_the_others(tree, cells), keeps_sign) for keeps_sign in (False, True)]
    forms = [rewrite(form, partial(_in_table_order, order=order)) for form in forms]
    forms = [*_whole_lines(forms[0], question), *forms]
    return program_text(next((form for form in forms if is_close(value_of(form, table), wanted)), tree))
