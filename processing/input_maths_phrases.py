"""The grammar of operator words, on top of that of symbols: `subtract 3 from the square root of 49`."""

import re
from itertools import pairwise

from .input_maths_expressions import NUMBERS, Symbols, changed_by, is_whole, joined, names_in, percentage
from .input_maths_notation import Notation, NotRead
from .input_maths_tokens import ONE
from .program_syntax import Binary, Call, Neg, Node, Num

_TWO, _THREE = Num("2"), Num("3")
_OPERATORS = ("+", "-", "*", "/", "up by", "down by")
_OF_A_LIST = ("sum", "product", "gcd", "lcm", "mean", "median", "mode", "range")
_OF_ONE = ("square root", "cube root", "root", "square", "cube", "reciprocal", "opposite", "abs")
# Each verb's operator, and the words that may come before its second operand.
_VERBS = {
    "add": ("+", ("to", "and")),
    "subtract": ("-", ("from",)),
    "multiply": ("*", ("by", "and")),
    "divide": ("/", ("by",)),
    "increase": ("+", ("by",)),
    "decrease": ("-", ("by",)),
    "difference": ("-", ("and",)),
    "quotient": ("/", ("and",)),
}


class Phrases(Symbols):
    def expression(self) -> Node:
        node = self._compared()
        while True:
            skip = sum(self.ahead(n).kind in (",", "and", "then") for n in range(3) if self._joins(n))
            token = self.ahead(skip)
            if not skip or not token.in_words:
                return node
            if token.kind in _OPERATORS and token.text.lower() not in ("negative", "minus"):
                self.place += skip
                node = self.sum(node)
            elif token.kind in ("add", "subtract") or (token.kind in _VERBS and self.ahead(skip + 1).kind == "by"):
                self.place += skip + 1
                self.take("by")
                symbol, operand = _VERBS[token.kind][0], self.sum()
                combine = {"add": changed_by, "subtract": changed_by, "increase": self.grown, "decrease": self.grown}
                node = combine.get(token.kind, Binary)(symbol, node, operand)
            else:
                return node

    def _joins(self, count: int) -> bool:
        return all(self.ahead(n).kind in (",", "and", "then") for n in range(count + 1))

    def _compared(self) -> Node:
        """`5 less than 12`"""
        change = self.sum()
        last, token = self.ahead(-1), self.take("above", "below")
        if token is None:
            return change
        is_sum = isinstance(change, Binary) and change.operator in "+-" and last.kind not in (")", "mixed", "unit")
        if is_sum or (token.text.lower().startswith("off") and not percentage(change)):
            raise NotRead
        with self.nested():
            start = self._compared()
        if last.kind == "fraction" and (is_whole(start) or names_in(start)) and "than" in token.text:
            raise NotRead  # A third more than 30 may be 40.
        return changed_by("+" if token.kind == "above" else "-", start, change)

    def _last_operand(self, takes_symbols: bool = True, takes_times: bool = False) -> Node:
        """Words do not show where it ends: `the sum of 8 and 4 divided by 2`."""
        start, node = self.place, self.portion()
        following = self.ahead()
        is_spoken_power = self.ahead(-1).kind in ("squared", "cubed", "power") and self.place - start == 2
        if is_spoken_power and isinstance(node, Binary) and not names_in(node) and not self.notation.usual("scope"):
            self.place -= 1
            return node.left
        if following.kind in ("above", "below"):
            raise NotRead
        if following.kind not in _OPERATORS:
            return node
        if takes_symbols and not following.in_words:
            return self.sum(node)
        if takes_times and following.kind == "*":
            return self.product(node) if self.notation.usual("scope") else node
        return node if self.notation.usual("scope") else self.sum(node)

    def items(self, takes_times: bool = False) -> list[Node]:
        """Two or more, with commas, spaces or a last `and`."""
        opening = self.ahead().kind
        depths = [(t.kind in "([⟦") - (t.kind in ")]⟧") for t in self.tokens[self.place :]]
        comma = next((n for n, t in enumerate(self.tokens[self.place :]) if t.kind in (",", "and")), 0)
        is_enclosed = opening in "([⟦" and comma and all(sum(depths[: n + 1]) for n in range(comma))
        self.place += bool(is_enclosed)
        start, found = self.place, [self.sum()]
        while self.take(",") or self.ahead().kind in (*NUMBERS, "and"):
            if self.take("and"):
                found.append(self._last_operand(takes_times=takes_times))
                break
            found.append(self.sum())
        read = self.tokens[start : self.place]
        triples = zip(read, read[1:], read[2:], strict=False)
        has_spaced_commas = any(a.kind == "," and not b.tight for a, b in pairwise(read))
        may_be_two = any(t.kind == "number" and re.search(r"\d[, ]\d(?!00$)", t.text) for t in read)
        # In `5 -3 8`, the sign subtracts nothing.
        may_be_signed = any(a.kind in NUMBERS and b.kind in "+-" and not b.tight and c.tight for a, b, c in triples)
        if len(found) < 2 or (may_be_two and not has_spaced_commas and not takes_times) or may_be_signed:
            raise NotRead
        if is_enclosed:
            self.expect(")", "]", "⟧")
        return found

    def _of_a_list(self, kind: str) -> Node:
        found = self.items(takes_times=kind in ("sum", "product"))
        if kind in ("sum", "product"):
            return joined("+" if kind == "sum" else "*", found)
        if kind == "mean" and names_in(*found):
            return Binary("/", joined("+", found), Num(str(len(found))))
        if names_in(*found):
            raise NotRead
        return Call(kind, tuple(found))

    def _of_one(self, kind: str, degree: Node) -> Node:
        is_call = self.ahead().kind == "(" and self.ahead().tight
        operand = self.bracket() if is_call else self._last_operand(takes_symbols=False)
        if kind in ("square", "cube"):
            return Binary("^", operand, _TWO if kind == "square" else _THREE)
        if kind in ("root", "cube root"):
            return Call("root", (operand, degree if kind == "root" else _THREE))
        if kind == "reciprocal":
            return Binary("/", ONE, operand)
        if kind == "opposite":
            return Neg(operand)
        return Call("abs" if kind == "abs" else "sqrt", (operand,))

    def _of_two(self, verb: str, text: str) -> Node:
        symbol, joints = _VERBS[verb]
        first = self._compared()
        while verb == "add" and self.take(",") and self.ahead().kind != "and":
            first = Binary("+", first, self.sum())
        joint = self.expect(*joints)
        second = self._last_operand(takes_times=verb in ("add", "subtract", "difference"))
        if verb == "subtract" or joint.kind == "to":
            return changed_by(symbol, second, first)
        if verb in ("increase", "decrease"):
            return self.grown(symbol, first, second)
        node = Binary(symbol, first, second)
        if verb != "difference" or (names_in(node) and text.endswith("of")):
            return node
        if names_in(node):
            return node if self.notation.usual("difference") else Binary("-", second, first)
        if isinstance(first, Num) and isinstance(second, Num) and float(first.text) >= float(second.text):
            return node
        return node if text.endswith("of") and self.notation.usual("difference") else Call("abs", (node,))

    def atom(self) -> Node:
        self.take("the")
        if token := self.take(*_OF_A_LIST):
            return self._of_a_list(token.kind)
        if token := self.take(*_OF_ONE):
            return self._of_one(token.kind, token.node)
        if token := self.take(*_VERBS):
            return self._of_two(token.kind, token.text.lower())
        if token := self.take("twice", "triple", "halve"):
            self.take("of")
            if token.kind == "halve":
                return Binary("/", self.portion(), _TWO)
            return Binary("*", _TWO if token.kind == "twice" else _THREE, self.portion())
        if self.take("remainder"):
            match self.sum(), self.ahead().text.lower(), self.ahead(1).text.lower():
                case dividend, "is", "divided by":
                    self.place += 2
                    return Call("mod", (dividend, self.portion()))
                case Binary("/", dividend, divisor), _, _:
                    return Call("mod", (dividend, divisor))
            raise NotRead
        return super().atom()


def read_expression(text: str, notation: Notation) -> Node:
    """The whole text as one expression without unknowns."""
    reader = Phrases(text, notation)
    node = reader.expression()
    reader.expect("end")
    if names_in(node):
        raise NotRead
    return node
