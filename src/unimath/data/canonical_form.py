"""The canonical form of a program: short steps in the order that they are worked out.

A decoder writes from left to right, so it finds `a - b; #1 * c` easier than `(a - b) * c`, where the bracket
must be opened before its contents are known. All training targets take this form.
"""

from collections import Counter
from itertools import islice

from ..processing.decoding_grammar import UNKNOWNS
from ..processing.errors import ProgramError
from ..processing.limits import MAX_PROGRAM_LEXEMES
from ..processing.program_syntax import (
    COMPARISONS,
    NAMES,
    PRECEDENCE,
    Binary,
    Call,
    Converted,
    Measured,
    Name,
    Neg,
    Node,
    Program,
    Ref,
    children,
    operand_precedences,
    parse,
    precedence,
    rewrite,
    unparse,
    walk,
    with_children,
)

TABLE_ACCESSORS = (
    *("cell", "cells", "column", "row", "leaves"),
    *("has", "blank", "number", "year", "month", "quarter", "weekday"),
)


def _unknowns(*nodes: Node) -> list[str]:
    return list(dict.fromkeys(node.name for node in walk(*nodes) if isinstance(node, Name) and node.name not in NAMES))


def _inlined(program: Program) -> list[Node]:
    """Each step as one expression, without `#` references and the names of steps."""
    trees: list[Node] = []
    known: dict[Node, Node] = {}
    for number, step in enumerate(program, 1):
        tree = rewrite(step, lambda node: known.get(node, node))
        match tree:
            case Binary("=", Name(name) as left, right) if name not in (*NAMES, *_unknowns(*trees)) and not _unknowns(
                right
            ):
                known[left] = tree = right
        # Steps that each use the last one twice would double the tree every time.
        if next(islice(walk(tree), MAX_PROGRAM_LEXEMES, None), None):
            raise ProgramError(f"The program expands to more than {MAX_PROGRAM_LEXEMES} symbols.")
        known[Ref(number)] = tree
        trees.append(tree)
    return trees


def to_tree(program: Program) -> Node:
    return _inlined(program)[-1]


def _is_calculation(node: Node) -> bool:
    if isinstance(node, Call):
        return node.name not in TABLE_ACCESSORS
    if isinstance(node, Neg):
        return _is_calculation(node.operand)
    return isinstance(node, Converted) or (isinstance(node, Binary) and node.operator not in COMPARISONS)


def _reads_column(node: Node) -> bool:
    return any(isinstance(inner, Call) and inner.name == "column" for inner in walk(node))


def to_steps(tree: Node) -> Program:
    """Gives a step of its own to whatever is bracketed, passed to a function, or used twice."""
    uses = Counter(child for node in set(walk(tree)) for child in children(node))
    steps: dict[Node, Node] = {}

    def place(node: Node, own_step: bool) -> Node:
        if node not in steps:
            if isinstance(node, Binary | Neg | Measured | Converted):
                lowest = operand_precedences(node)
                apart = [precedence(child) < low for child, low in zip(children(node), lowest, strict=True)]
                if node is not tree and precedence(node) == PRECEDENCE["="] and _reads_column(node):
                    apart = [
                        is_apart or _is_calculation(child)
                        for is_apart, child in zip(apart, children(node), strict=True)
                    ]
            else:
                apart = [_is_calculation(child) for child in children(node)]
            placed = with_children(node, [place(*pair) for pair in zip(children(node), apart, strict=True)])
            if not own_step and not (uses[node] > 1 and _is_calculation(node)):
                return placed
            steps[node] = placed
        return Ref(list(steps).index(node) + 1)

    place(tree, own_step=True)
    return tuple(steps.values())


def canonical(source: str) -> str:
    """
    >>> canonical("round((76-25)*3)")
    '76 - 25; #1 * 3; round(#2)'
    >>> canonical("gap = 12; big - small = gap; big + small = 54; big")
    'x - y = 12; x + y = 54; x'
    """
    trees = _inlined(parse(source))
    if not _unknowns(trees[-1]):
        return unparse(to_steps(trees[-1]))
    # An equation stays whole, as its sentence is.
    *earlier, last = trees
    kept = [*(tree for tree in earlier if _unknowns(tree) and precedence(tree) == PRECEDENCE["="]), last]
    names = _unknowns(*kept)
    letters = {
        Name(old): Name(new)
        for old, new in zip(names, UNKNOWNS if len(names) <= len(UNKNOWNS) else names, strict=False)
    }
    return unparse(
        tuple(rewrite(tree, lambda node: letters.get(node, node) if isinstance(node, Name) else node) for tree in kept)
    )
