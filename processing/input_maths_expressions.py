"""The grammar of an expression in symbols. From loose to tight: sum, product, `of`, implied product, power, atom."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial, reduce

from .errors import ProgramError
from .input_maths_notation import FRACTION, ROOT, Notation, NotRead
from .input_maths_tokens import ONE, Token, tokens
from .limits import MAX_PROGRAM_DEPTH
from .program_syntax import Binary, Call, Measured, Name, Neg, Node, Num, walk
from .units import Unit

# A percentage is a division by this very object, which tells it from a hundred that was typed.
HUNDRED, BLANK_NAME = Num("100"), Name("blank")
NUMBERS = ("number", "fraction", "mixed")
_CLOSING = {"(": ")", "[": "]", "⟦": "⟧"}
_IMPLIES_TIMES = ("letter", "function", "pi", "√", ROOT, FRACTION, *_CLOSING)
_END = Token("end", "")


def percentage(node: Node) -> Node | None:
    """How many percent it is, if it is written in percentages alone."""
    match node:
        case Binary("/", count, hundred) if hundred is HUNDRED:
            return count
        case Binary("+" | "-" as symbol, left, right) if (b := percentage(right)) and (a := percentage(left)):
            return Binary(symbol, a, b)
    return None


def names_in(*nodes: Node) -> list[str]:
    return list(dict.fromkeys(node.name for node in walk(*nodes) if isinstance(node, Name) and node.name != "pi"))


def is_whole(node: Node) -> bool:
    return isinstance(node, Num) and "." not in node.text


def changed_by(symbol: str, start: Node, change: Node) -> Node:
    """A percentage is a share of the start."""
    if percentage(change) and not percentage(start):
        return Binary("*", start, Binary(symbol, ONE, change))
    return Binary(symbol, start, change)


def joined(symbol: str, nodes: Sequence[Node]) -> Node:
    return reduce(partial(Binary, symbol), nodes)


def units_in(node: Node) -> list[Unit]:
    return [part.unit for part in walk(node) if isinstance(part, Measured)]


class Symbols:
    def __init__(self, text: str, notation: Notation) -> None:
        self.tokens, self.notation = tokens(text, notation), notation
        self.place = self.depth = self.open_bars = 0

    def ahead(self, count: int = 0) -> Token:
        return self.tokens[self.place + count] if 0 <= self.place + count < len(self.tokens) else _END

    def take(self, *kinds: str) -> Token | None:
        token = self.ahead()
        self.place += token.kind in kinds
        return token if token.kind in kinds else None

    def expect(self, *kinds: str) -> Token:
        if token := self.take(*kinds):
            return token
        raise NotRead

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_PROGRAM_DEPTH:
            raise ProgramError(f"The question is nested too deeply; the limit is {MAX_PROGRAM_DEPTH} levels.")
        yield
        self.depth -= 1

    def expression(self) -> Node:
        return self.sum()

    def sum(self, first: Node | None = None) -> Node:
        left = self.product(first)
        while token := self.take("+", "-", "up by", "down by", "add", "subtract"):
            symbol, right = "+" if token.kind in ("+", "up by", "add") else "-", self.product()
            if token.kind.endswith("by"):
                left = self.grown(symbol, left, right)
                continue
            is_share = False
            if percentage(right) and not percentage(left):
                is_small = isinstance(left, Num) and Fraction(left.text) <= 1
                is_amount = not is_small and not (isinstance(left, Binary) and left.operator == "/")
                is_share = isinstance(left, Measured) or self.notation.usual("percentage") == is_amount
            left = changed_by(symbol, left, right) if is_share else Binary(symbol, left, right)
        return left

    def grown(self, symbol: str, start: Node, change: Node) -> Node:
        """Increased or decreased. `by a third` is most often by a third of the start."""
        if percentage(start):
            raise NotRead  # 20% up by 10% may be 22% or 30%.
        match start, change:
            case Num() | Measured(), Binary("/", Num(top), Num(bottom)) if Fraction(top) < Fraction(bottom):
                if percentage(change) or self.notation.usual("share"):
                    return Binary("*", start, Binary(symbol, ONE, change))
        return changed_by(symbol, start, change)

    def product(self, first: Node | None = None) -> Node:
        left = first or self.portion()
        while True:
            if self.take("*"):
                left = Binary("*", left, self.portion())
            elif self.take("into"):
                right = self.portion()
                is_larger = isinstance(left, Num) and isinstance(right, Num) and float(left.text) > float(right.text)
                left = Binary("/", *((left, right) if is_larger and self.notation.usual("into") else (right, left)))
            elif self.ahead().kind == "/" or self._colon_divides():
                left = self._divided(left, self.expect("/", ":"))
            else:
                return left

    def _colon_divides(self) -> bool:
        """Not as in `12:30`, or `Solve for x: ...`."""
        colon, after = self.ahead(), self.ahead(1)
        may_be_time = colon.tight and len(after.text) == 2 and after.text < "60"
        ends_request = self.ahead(-1).kind == "letter" and self.ahead(-2).kind in ("if", "ask", "solve", "and", ",")
        return colon.kind == ":" and colon.tight == after.tight and not may_be_time and not ends_request

    def _divided(self, left: Node, sign: Token) -> Node:
        first, *rest = self.factors()
        if is_whole(first) and not rest and self.ahead().kind == "of":
            return self.portion([Binary("/", left, first)])
        if rest and not sign.in_words:
            by_a_term, is_algebra = not any(isinstance(f, Binary) and f.operator in "+-" for f in rest), names_in(left)
            is_together = (
                by_a_term and bool(names_in(*rest)) and bool(sign.text != "/" or is_algebra or names_in(first))
            )
            if not (is_together and is_algebra and sign.text != "/") and self.notation.usual("divisor") != is_together:
                return self.portion([Binary("/", left, first), *rest])
        divisor = self.portion([first, *rest])
        is_scientific = self.ahead().kind == "*" and (self.ahead(1).text, self.ahead(2).kind) == ("10", "^")
        if is_scientific and isinstance(divisor, Num) and self.notation.usual("scientific"):
            self.expect("*")
            divisor = Binary("*", divisor, self.portion())
        while not (sign.text == "/" and sign.tight) and self.ahead().text == "/" and self.ahead().tight:
            with self.nested():
                divisor = self._divided(divisor, self.expect("/"))
        if units_in(divisor) and not units_in(left):
            raise NotRead
        return Binary("/", left, divisor)

    def portion(self, factors: Sequence[Node] = ()) -> Node:
        share = joined("*", factors or self.factors())
        last = self.ahead(-1)
        if not self.take("of") and not (last.text.lower() == "half" and self.ahead().kind in ("number", "the")):
            return share
        if is_whole(share) or isinstance(share, Name | Measured):
            raise NotRead
        with self.nested():
            return Binary("*", share, self.portion())

    def factors(self) -> list[Node]:
        """Those that stand side by side, as in `2x(x + 1)`."""
        found = [self.signed()]
        while self.ahead().kind in _IMPLIES_TIMES or (self.ahead().kind == "|" and not self.open_bars):
            last, following = self.ahead(-1), self.ahead()
            if last.kind in ("_", "unit") or (last.kind == following.kind == "letter" and not following.tight):
                raise NotRead
            if last.kind == "letter" and following.kind == "(" and (last.text in "fg" or self.ahead(2).kind == ")"):
                raise NotRead  # It may be a function.
            found.append(self.power())
        return found

    def signed(self) -> Node:
        sign = self.take("-", "+")
        if sign is None:
            return self.power()
        with self.nested():
            start, operand = self.place, self.signed()
        if sign.kind == "+":
            return operand
        is_spoken_power = self.place - start > 1 and self.tokens[start + 1].in_words
        match operand:
            case Binary("^", Num() as base, exponent) if is_spoken_power and self.notation.usual("sign"):
                return Binary("^", Neg(base), exponent)
        return Neg(operand)

    def power(self) -> Node:
        with self.nested():
            node = self.atom()
            if self.take("!"):
                is_exclamation = self.ahead() is _END and self.ahead(-1).text == "!" and self.tokens[0].in_words
                if not (is_exclamation and self.place > 3) or self.notation.usual("exclamation"):
                    node = Call("factorial", (node,))
            if token := self.take("^", "squared", "cubed", "power"):
                fixed: dict[str, Node] = {"squared": Num("2"), "cubed": Num("3"), "power": token.node}
                node = Binary("^", node, fixed.get(token.kind) or self._exponent(node))
            return Binary("/", node, HUNDRED) if self.take("%") else self._measured(node)

    def _exponent(self, base: Node) -> Node:
        with self.nested():
            if self.take("-"):
                return Neg(self._exponent(base))
            is_bare = self.ahead().kind == "number"
            node = self.atom()
            if self.take("^"):
                return Binary("^", node, self._exponent(node))
            if names_in(base) and node == ONE and self.ahead().text == "/":
                raise NotRead  # x^1/2 is meant as a root.
            return self._run_on(node, "exponent") if is_bare and not names_in(base) else node

    def _run_on(self, number: Node, kind: str) -> Node:
        """After `^` or `√`, the operand may be meant to go on: `2^3x`, `√9/16`."""
        following = self.ahead()
        is_fraction = following.text == "/" and self.ahead(1).kind == "number" and self.ahead(2).kind != "^"
        if not ((is_fraction and following.tight) or following.kind == "letter") or self.notation.usual(kind):
            return number
        return Binary("/" if self.take("/") else "*", number, self.atom())

    def _measured(self, node: Node) -> Node:
        """`2 h 15 min` is a sum."""
        if (unit := self.ahead().unit) is None or not self.take("unit"):
            return node
        if isinstance(node, Measured):
            raise NotRead  # $5m
        parts = [Measured(node, unit)]
        while True:
            skip = self.ahead().kind == "and" and self.tokens[0].kind not in ("add", "sum", "difference")
            amount, smaller = self.ahead(skip), self.ahead(skip + 1)
            if amount.kind not in NUMBERS or smaller.kind != "unit" or smaller.unit is None:
                return joined("+", parts)
            is_part = smaller.unit.dimension == unit.dimension and smaller.unit.size < parts[-1].unit.size
            if not is_part or (skip and any(token.kind in ("sum", "difference", "mean") for token in self.tokens)):
                return joined("+", parts)
            parts.append(Measured(amount.node, smaller.unit))
            self.place += skip + 2

    def bracket(self) -> Node:
        opening = self.expect(*_CLOSING)
        bars, self.open_bars = self.open_bars, 0
        inner, self.open_bars = self.expression(), bars
        self.expect(_CLOSING[opening.kind])
        return inner

    def atom(self) -> Node:
        if self.ahead().kind in _CLOSING:
            return self.bracket()
        if token := self.take(*NUMBERS, "letter"):
            return token.node
        if token := self.take("pi", "_"):
            return Name("pi") if token.kind == "pi" else BLANK_NAME
        if token := self.take("function"):
            return Call(token.text, (self.bracket(),))
        if self.take(FRACTION):
            return Binary("/", self.bracket(), self.bracket())
        if self.take("|"):
            self.open_bars += 1
            inner = self.expression()
            self.open_bars -= 1
            self.expect("|")
            return Call("abs", (inner,))
        token = self.expect("√", ROOT, "money")
        with self.nested():
            if token.unit:
                return Measured(Neg(self.atom()) if self.take("-") else self.atom(), token.unit)
            degree = (self.bracket(),) if token.kind == ROOT else ()
            is_bare = self.ahead().kind == "number"
            operand = Neg(self.atom()) if self.take("-") else self.atom()
            return Call("root" if degree else "sqrt", (self._run_on(operand, "root") if is_bare else operand, *degree))
