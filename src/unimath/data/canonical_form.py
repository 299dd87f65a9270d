"""The canonical form of a program: short steps in the order that they are worked out.

A decoder writes from left to right, so it finds `a - b; #1 * c` easier than `(a - b) * c`, where the bracket
must be opened before its contents are known. All training targets take this form.
"""

from collections import Counter

from ..processing.errors import ProgramError
from ..processing.limits import MAX_PROGRAM_LEXEMES
from ..processing.program_syntax import (
    COMPARISONS,
    Binary,
    Call,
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

TABLE_ACCESSORS = ("cell", "cells", "column", "row", "leaves")


def to_tree(program: Program) -> Node:
    """The last step as one expression, without `#` references."""
    trees: list[Node] = []
    sizes: list[int] = []
    for step in program:
        # Steps that each use the last one twice would double the tree every time.
        sizes.append(sum(sizes[node.step - 1] if isinstance(node, Ref) else 1 for node in walk(step)))
        if sizes[-1] > MAX_PROGRAM_LEXEMES:
            raise ProgramError(f"The program expands to more than {MAX_PROGRAM_LEXEMES} symbols.")
        trees.append(rewrite(step, lambda node: trees[node.step - 1] if isinstance(node, Ref) else node))
    return trees[-1]


def _is_calculation(node: Node) -> bool:
    if isinstance(node, Call):
        return node.name not in TABLE_ACCESSORS
    if isinstance(node, Neg):
        return _is_calculation(node.operand)
    return isinstance(node, Binary) and node.operator not in COMPARISONS


def to_steps(tree: Node) -> Program:
    """Gives a step of its own to whatever is bracketed, passed to a function, or used twice."""
    uses = Counter(child for node in set(walk(tree)) for child in children(node))
    steps: dict[Node, Node] = {}

    def place(node: Node, own_step: bool) -> Node:
        if node not in steps:
            if isinstance(node, Binary | Neg):
                lowest = operand_precedences(node)
                apart = [precedence(child) < low for child, low in zip(children(node), lowest, strict=True)]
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
    """
    return unparse(to_steps(to_tree(parse(source))))
