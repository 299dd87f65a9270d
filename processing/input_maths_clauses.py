"""Splits a question into the equations that it states, what it asks for, and the words that frame them."""

from dataclasses import dataclass, field
from itertools import pairwise

from .errors import ProgramError
from .input_maths_expressions import BLANK_NAME, names_in
from .input_maths_notation import Notation, NotRead
from .input_maths_phrases import Phrases
from .limits import MAX_PROGRAM_LEXEMES
from .program_syntax import Binary, Call, Name, Node, rewrite, walk

_RELATIONS = ("=", "<", ">", "<=", ">=")
TASKS = ("factorise", "expand", "simplify")
FRAME = ("ask", "solve", "write", "filler", "if", "in", "then", "and", ",", ";", ":", ".", "?", *TASKS)


@dataclass
class Clauses:
    """`facts` are equations and inequalities, `goals` what is asked for, and `frame` the kinds of words around them.

    `conditions` are the facts that follow an equation and `when`, or the like.
    """

    facts: list[Binary] = field(default_factory=list)
    conditions: list[Binary] = field(default_factory=list)
    goals: list[Node] = field(default_factory=list)
    frame: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    has_compound: bool = False


def read_clauses(text: str, notation: Notation) -> Clauses:
    reader = Phrases(text, notation)
    found = Clauses(kinds={token.kind for token in reader.tokens})
    found.has_compound = any((a.kind, b.kind) == ("unit", "number") for a, b in pairwise(reader.tokens))
    while reader.ahead().kind != "end":
        start = reader.place
        while reader.ahead().kind in FRAME or (reader.ahead().kind == "the" and reader.ahead(1).kind in FRAME):
            is_decimal_comma = reader.ahead().kind == "," and reader.ahead(1).tight and reader.ahead(1).kind == "number"
            if is_decimal_comma and reader.ahead(-1).kind == "number":
                raise NotRead
            found.frame.add(reader.expect("the", *FRAME).kind)
        if reader.ahead().kind == "end":
            break
        if start and reader.place == start:
            raise NotRead
        is_asked = reader.ahead(-1).kind == "ask" and reader.ahead().kind == "letter" and reader.ahead(1).kind == "="
        is_condition = bool(found.conditions or (found.facts and reader.ahead(-1).kind == "if"))
        sides, signs = [reader.expression()], []
        while sign := reader.take(*_RELATIONS):
            signs.append(sign.kind)
            is_open = sign.kind == "=" and reader.ahead().kind in ("end", ",", ";", ".", "?", "if")
            sides.append(BLANK_NAME if is_open else reader.expression())
        if signs == ["="] and BLANK_NAME in sides and BLANK_NAME.name not in names_in(sides[sides[0] == BLANK_NAME]):
            found.goals.append(sides[sides[0] == BLANK_NAME])
            found.frame.add("=")
        elif len(signs) > 1 + ("=" not in signs):
            raise NotRead
        else:
            found.facts += [Binary(sign, *pair) for sign, pair in zip(signs, pairwise(sides), strict=True)]
            found.conditions += found.facts[-1:] * bool(signs and is_condition)
            found.goals += sides[:1] * (is_asked or not signs)
    return found


def _substituted(body: Node, name: Node, value: Node) -> Node:
    node = rewrite(body, lambda part: value if part == name else part)
    if any(count > MAX_PROGRAM_LEXEMES for count, _ in enumerate(walk(node))):
        raise ProgramError(f"The program is too long; the limit is {MAX_PROGRAM_LEXEMES} symbols.")
    return node


def apply_functions(found: Clauses, names: frozenset[str]) -> None:
    """Takes out `f(x) = ...`, and writes out each `f(3)`."""
    definitions: dict[str, tuple[Node, Node]] = {}
    for fact in list(found.facts):
        match fact:
            case Binary("=", Call(name, (Name() as variable,)), body) if name in names - set(definitions):
                if any(isinstance(node, Call) and node.name in names for node in walk(body)):
                    raise NotRead
                definitions[name] = variable, body
                found.facts.remove(fact)

    def applied(node: Node) -> Node:
        if not isinstance(node, Call) or node.name not in names:
            return node
        if node.name not in definitions:
            raise NotRead
        return _substituted(definitions[node.name][1], definitions[node.name][0], node.arguments[0])

    found.goals = [rewrite(goal, applied) for goal in found.goals]
    found.facts = [Binary(f.operator, rewrite(f.left, applied), rewrite(f.right, applied)) for f in found.facts]
