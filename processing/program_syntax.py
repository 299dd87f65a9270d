"""The program language's syntax: steps split by `;`, each an infix expression. `#1` is the first step's result.

48 / 2; 48 + #1
left = 14 L - 9500 mL to L; left * 2
x + y = 54; x - y = 12; x
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .errors import ProgramError
from .limits import MAX_DIGITS, MAX_PROGRAM_DEPTH, MAX_PROGRAM_LEXEMES
from .quantities import find_quantities
from .units import Unit, read_unit
from .values import Clock

LANGUAGE_VERSION = 2

COMPARISONS = ("<=", ">=", "!=", "<", ">", "=")
PRECEDENCE = dict.fromkeys(COMPARISONS, 1) | {"+": 2, "-": 2, "*": 3, "/": 3, "^": 5}
_NEGATION, _ATOM = 4, 6
NAMES = ("pi", "none")


@dataclass(frozen=True)
class Num:
    """An unsigned decimal. It keeps its spelling, since `4.50` and `09` may be wanted as they stand."""

    text: str


@dataclass(frozen=True)
class Time:
    clock: Clock


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Name:
    """`pi`, `none`, a named step or an unknown."""

    name: str


@dataclass(frozen=True)
class Ref:
    step: int


@dataclass(frozen=True)
class Neg:
    operand: "Node"


@dataclass(frozen=True)
class Binary:
    operator: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Measured:
    """`5 kg`"""

    operand: "Node"
    unit: Unit


@dataclass(frozen=True)
class Converted:
    """`... to kg`, which is a bare number."""

    operand: "Node"
    unit: Unit


Node = Num | Time | Text | Name | Ref | Neg | Binary | Call | Measured | Converted
Program = tuple[Node, ...]

_LEXEME = re.compile(
    r"""\s*(?:
        (?P<time>\d{1,2}(?:\s*:\s*\d\d){1,2}(?:\s*[AP]\s*\.?\s*M\b\s*\.?)?)
      | (?P<number>\d+(?:\s*\.\s*\d+)?)
      | "(?P<text>[^"]*)"
      | \#\s*(?P<ref>\d{1,3})
      | (?P<name>[a-z_][a-z_0-9]*)
      | (?P<symbol>[<>!]\s*=|[-+*/^<>=(),;])
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def quotable(text: str) -> str:
    """The text as it may stand between a program's quotes."""
    return " ".join(text.replace('"', "'").split())


def _lex(source: str) -> Iterator[Node | str]:
    """Yields a node for each literal, and the text of each name and symbol."""
    position, source = 0, source.strip()
    while position < len(source):
        match = _LEXEME.match(source, position)
        if match is None:
            raise ProgramError(f"The program cannot be read from {source[position:].strip()[:20]!r} on.")
        position, compact = match.end(), "".join(match[0].split())
        if match["time"]:
            found = find_quantities(compact)[0]
            if not isinstance(found.value, Clock) or found.text != compact:
                raise ProgramError(f"{compact} is not a time of day.")
            yield Time(found.value)
        elif match["number"]:
            if len(compact) > MAX_DIGITS:
                raise ProgramError(f"A number has more than {MAX_DIGITS} digits.")
            yield Num(compact)
        elif match["text"] is not None:
            yield Text(quotable(match["text"]))
        else:
            yield Ref(int(match["ref"])) if match["ref"] else compact.lower()


class _Parser:
    def __init__(self, source: str) -> None:
        self.pending: list[Node | str] = []
        for lexeme in _lex(source):
            self.pending.append(lexeme)
            if len(self.pending) > MAX_PROGRAM_LEXEMES:
                raise ProgramError(f"The program is too long; the limit is {MAX_PROGRAM_LEXEMES} symbols.")
        self.pending.reverse()
        self.steps: list[Node] = []

    def take(self, symbol: str) -> bool:
        found = bool(self.pending) and self.pending[-1] == symbol
        if found:
            self.pending.pop()
        return found

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise ProgramError(f"The program lacks a `{symbol}`.")

    def program(self) -> Program:
        self.steps.append(self.expression(1, 0))
        while self.pending:
            if not self.take(";"):
                raise ProgramError("The program has a step with something left over at its end.")
            self.steps.append(self.expression(1, 0))
        return tuple(self.steps)

    def expression(self, lowest: int, depth: int) -> Node:
        if depth > MAX_PROGRAM_DEPTH:
            raise ProgramError(f"The program is nested too deeply; the limit is {MAX_PROGRAM_DEPTH} levels.")
        left = Neg(self.expression(_NEGATION, depth + 1)) if self.take("-") else self.measured(self.atom(depth))
        while self.pending and isinstance(symbol := self.pending[-1], str):
            if lowest <= PRECEDENCE["+"] and self.take("to"):
                left = Converted(left, self.unit())
            elif PRECEDENCE.get(symbol, 0) >= lowest:
                self.pending.pop()
                left = Binary(symbol, left, self.expression(_right_precedence(symbol), depth + 1))
            else:
                break
        return left

    def unit_ahead(self) -> tuple[Unit, int] | None:
        """The longest unit that comes next, such as `g / cm ^ 3`, and how many lexemes it has."""
        ahead = [item.text if isinstance(item, Num) else str(item) for item in self.pending[:-8:-1]]
        counts = [count for count in (7, 5, 3, 1) if count <= len(ahead) and ahead[count : count + 1] != ["("]]
        counts = [count for count in counts if set(ahead[1:count:2]) <= {"/", "^"}]
        return next(((unit, count) for count in counts if (unit := read_unit("".join(ahead[:count])))), None)

    def unit(self) -> Unit:
        found = self.unit_ahead()
        if found is None:
            raise ProgramError("The program lacks a unit after `to`.")
        del self.pending[-found[1] :]
        return found[0]

    def measured(self, atom: Node) -> Node:
        is_word = self.pending and isinstance(self.pending[-1], str) and self.pending[-1].isidentifier()
        return Measured(atom, self.unit()) if is_word and self.unit_ahead() else atom

    def atom(self, depth: int) -> Node:
        if not self.pending:
            raise ProgramError("The program ends where a value should be.")
        lexeme = self.pending.pop()
        if isinstance(lexeme, Ref) and not 1 <= lexeme.step <= len(self.steps):
            raise ProgramError(f"#{lexeme.step} does not name an earlier step.")
        if not isinstance(lexeme, str):
            return lexeme
        if lexeme == "(":
            inner = self.expression(1, depth + 1)
            self.expect(")")
            return inner
        if not lexeme.isidentifier() or lexeme == "to":
            raise ProgramError(f"The program has `{lexeme[:20]}` where a value should be.")
        if not self.take("("):
            return Name(lexeme)
        arguments: list[Node] = []
        while not self.take(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.expression(1, depth + 1))
        return Call(lexeme, tuple(arguments))


def parse(source: str) -> Program:
    """Reads a program, whatever its spacing."""
    return _Parser(source).program()


def _right_precedence(operator: str) -> int:
    return _NEGATION if operator == "^" else PRECEDENCE[operator] + 1


def precedence(node: Node) -> int:
    if isinstance(node, Binary):
        return PRECEDENCE[node.operator]
    return {Neg: _NEGATION, Measured: PRECEDENCE["^"], Converted: PRECEDENCE["="]}.get(type(node), _ATOM)


def operand_precedences(node: Binary | Neg | Measured | Converted) -> tuple[int, ...]:
    """For each operand, the lowest precedence that it may have without brackets."""
    if not isinstance(node, Binary):
        return ({Neg: _NEGATION, Measured: _ATOM, Converted: PRECEDENCE["+"]}[type(node)],)
    return (_ATOM if node.operator == "^" else PRECEDENCE[node.operator], _right_precedence(node.operator))


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Binary):
        return (node.left, node.right)
    if isinstance(node, Neg | Measured | Converted):
        return (node.operand,)
    return node.arguments if isinstance(node, Call) else ()


def with_children(node: Node, new: list[Node]) -> Node:
    if isinstance(node, Binary):
        return Binary(node.operator, *new)
    if isinstance(node, Neg | Measured | Converted):
        return replace(node, operand=new[0])
    return Call(node.name, tuple(new)) if isinstance(node, Call) else node


def walk(*nodes: Node) -> Iterator[Node]:
    """Every node, operands first and from left to right."""
    for node in nodes:
        yield from walk(*children(node))
        yield node


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Applies `change` to every node, operands first."""
    return change(with_children(node, [rewrite(child, change) for child in children(node)]))


def _node_lexemes(node: Node) -> list[str]:
    match node:
        case Num(text) | Name(text):
            return [text]
        case Time(clock):
            return [str(clock)]
        case Text(text):
            return [f'"{quotable(text)}"']
        case Ref(step):
            return [f"#{step}"]
        case Call(name, arguments):
            inside = [lexeme for argument in arguments for lexeme in (",", *_node_lexemes(argument))]
            return [f"{name}(", *inside[1:], ")"]
    operands = [
        _node_lexemes(child) if precedence(child) >= lowest else ["(", *_node_lexemes(child), ")"]
        for child, lowest in zip(children(node), operand_precedences(node), strict=True)
    ]
    if isinstance(node, Measured | Converted):
        return [*operands[0], *["to"] * isinstance(node, Converted), *re.split("(?=/)", str(node.unit))]
    return ["-", *operands[0]] if isinstance(node, Neg) else [*operands[0], node.operator, *operands[1]]


def lexemes(program: Program) -> list[str]:
    """The program as the units that the model writes. A function's name and its bracket are one unit."""
    return [lexeme for step in program for lexeme in (";", *_node_lexemes(step))][1:]


def unparse(program: Program) -> str:
    """The program in its usual spacing. `parse` gives it back."""
    text, joins_next, wants_operand = "", True, True
    for lexeme in lexemes(program):
        text += lexeme if joins_next or lexeme in (",", ")", ";") or (lexeme[0] == "/" != lexeme) else f" {lexeme}"
        joins_next = lexeme.endswith("(") or (lexeme == "-" and wants_operand)
        wants_operand = lexeme.endswith("(") or lexeme in PRECEDENCE or lexeme in (",", ";")
    return text
