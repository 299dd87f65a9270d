"""Reads tasks about numbers that are no single expression: factors, ratios, ordering, digits, sequences."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from .input_expressions import is_whole, joined
from .input_notation import Notation, NotRead, as_typed
from .input_phrases import read_expression
from .input_readings import PLACE, Reading, Wanted
from .input_requests import calculation
from .input_tokens import ASK, ONE, number
from .number_words import ORDINALS, any_of, small_number
from .program_executor import execute
from .program_syntax import Binary, Call, Converted, Measured, Node, Num, Ref
from .units import read_unit
from .values import Scalar

_OPENING = re.compile(rf"(?:(?:{ASK}|write(?: down)?|express|all(?: of)?|the):? )*", re.IGNORECASE)
_THESE = r"(?:(?:one )?of )?(?:(?:the following|these|the) )?(?:numbers?|fractions?|decimals?|values?|integers?)?"
_LARGE, _SMALL = r"(?:larg|bigg|great|high)e(?:r|st)|more", r"(?:small|low)e(?:r|st)|le(?:ss|ast)"
_SIGNS = r"(?:[<>=],? (?:or )?){1,2}[<>=]"
_PERCENT = r"(?:percent(?:age)?|per cent|%)"
_PROPERTY = (
    r"(?:is|are) (?P<no>not )?(?:an? |the )?(?:(?P<kind>prime|composite|even|odd|(?:perfect )?square)(?: numbers?)?"
    rf"|(?P<large>{_LARGE})|(?P<small>{_SMALL})|(?P<test>multiples? of|divisible by|factors? of|equivalent to|equal to"
    r"|the same as|(?:greater|more|less|smaller|larger|bigger) than) (?P<other>[^?:]+?))"
)
_ORDER = (
    rf"(?:in order(?: of size)?,? ?)?(?:(?:in )?(?P<way>ascending|increasing|descending|decreasing)(?: order)?"
    rf"|(?:from |starting with )?(?:the )?(?P<first>{_LARGE}|{_SMALL})(?: first| to (?:the )?(?:{_LARGE}|{_SMALL}))?)"
)
_SEQUENCE = r"(?: (?:in|of) (?:the|this)(?: number| arithmetic| geometric)? (?:sequence|pattern))?[:?.]?"


@dataclass(frozen=True)
class Task:
    """A question, with the parts that its pattern found."""

    parts: dict[str, str]
    wanted: Wanted
    notation: Notation
    choices: tuple[str, ...]

    def node(self, part: str) -> Node:
        return read_expression(self.parts[part], self.notation)

    def whole(self, part: str) -> Node:
        if not is_whole(node := self.node(part)):
            raise NotRead
        return node

    def items(self, separator: str = r",? (?:and|or) |[,;] |;") -> dict[str, Node]:
        """Those that the question lists, or else its choices. A repeated one is told apart by spaces."""
        text = self.parts.get("items", "").strip(" ?:.,")
        texts = re.split(separator, text) if text else list(self.choices)
        if len(texts) == 1 and not re.search(r",\d{3}", text):
            texts = re.split("," if "," in text else r" (?!\d+/|\d{3})", text)
        if len(texts) < 2:
            raise NotRead
        return {text + " " * n: read_expression(text, self.notation) for n, text in enumerate(texts)}


Rule = Callable[[Task], Reading]
_RULES: list[tuple[re.Pattern[str], Rule]] = []


def _reads(*patterns: str) -> Callable[[Rule], Rule]:
    """In a pattern, `<a>` stands for any text, as the part `a`."""

    def register(rule: Rule) -> Rule:
        for pattern in patterns:
            _RULES.append((re.compile(re.sub(r"(?<!\?P)<(\w+)>", r"(?P<\1>.+?)", pattern), re.IGNORECASE), rule))
        return rule

    return register


def _value(node: Node) -> Scalar:
    return execute((node,)).value


def _call(name: str, *arguments: Node) -> Call:
    return Call(name, arguments)


def _plain(task: Task, *program: Node, wording: Callable[[Scalar, str], str] | None = None) -> Reading:
    if task.wanted != Wanted():
        raise NotRead
    return Reading(program, wording=wording)


@_reads(
    r"how many <unit> (?:are there in|are in|is there in|is in|in|are equal to|are|is|make(?: up)?|equals?) <a>",
    r"<a> (?:is|are|equals?|=|is equal to) how many <unit>",
)
def _conversion(task: Task) -> Reading:
    if (unit := read_unit(task.parts["unit"])) is None or task.wanted.unit:
        raise NotRead
    return calculation(task.node("a"), replace(task.wanted, unit=unit))


@_reads(r"<a> ?= ?_ ?<large> (?:and )?_ ?<small>")
def _in_two_units(task: Task) -> Reading:
    large, small = read_unit(task.parts["large"]), read_unit(task.parts["small"])
    if large is None or small is None:
        raise NotRead
    (total,) = calculation(task.node("a"), Wanted(unit=small)).program
    parts = _call("divide", Ref(1), Converted(Measured(ONE, large), small))

    def wording(value: Scalar, text: str) -> str:
        return f"{text.replace(' R', f' {large} ')} {small}"

    return _plain(task, total, parts, wording=wording)


@_reads(r"how many times does <b> go into <a>", r"how many (?P<b>\d+)'?s (?:are there |are )?in <a>")
def _goes_into(task: Task) -> Reading:
    a, b = task.whole("a"), task.whole("b")
    return _plain(task, _call("divide", a, b) if _value(_call("mod", a, b)) else Binary("/", a, b))


@_reads(
    rf"what (?:(?P<fraction>fraction)|{_PERCENT}) of <b> is <a>",
    rf"<a> (?:is what|as a) (?:(?P<fraction>fraction)|{_PERCENT}) of <b>",
    rf"what (?:(?P<fraction>fraction)|{_PERCENT}) is <a> (?:out )?of <b>",
)
def _share(task: Task) -> Reading:
    notation = "fraction" if "fraction" in task.parts else "percent"
    return calculation(Binary("/", task.node("a"), task.node("b")), replace(task.wanted, notation=notation))


@_reads(rf"{_PERCENT} (?:of )?(?:increase|change|(?P<down>decrease)) from <a> to <b>")
def _change(task: Task) -> Reading:
    start, end = task.node("a"), task.node("b")
    change = Binary("-", start, end) if "down" in task.parts else Binary("-", end, start)
    return calculation(Binary("/", change, start), replace(task.wanted, notation="percent"))


@_reads(
    r"quotient and (?:the )?remainder (?:when|of|for|if) <a> (?:is divided by|divided by|÷|/) <b>",
    r"(?:divide )?<a> (?:÷|divided by|by|/) <b>(?: ?= ?_ ?(?:r|rem|remainder)\.? ?_"
    r"|[.,]? (?:and )?(?:give|find|state|write|what (?:is|are)) the quotient and (?:the )?remainder)",
)
def _long_division(task: Task) -> Reading:
    return _plain(task, _call("divide", task.whole("a"), task.whole("b")))


def _as_powers(value: Scalar, text: str) -> str:
    counts = Counter(text.split(", "))
    return " × ".join(prime + f"^{count}" * (count > 1) for prime, count in counts.items())


@_reads(
    r"(?:prime factori[sz]ation of|prime factor decomposition of|factori[sz]e|factor) <a>",
    r"<a> as (?:a|the) product of (?:its )?prime(?:s| factors| numbers)(?: in index (?:form|notation))?",
)
def _factorisation(task: Task) -> Reading:
    return _plain(task, _call("primes", task.whole("a")), wording=_as_powers)


@_reads(r"(?P<prime>prime )?(?:factors|divisors) of <a>", r"(?P<count>how many) (?:factors|divisors) does <a> have")
def _factors(task: Task) -> Reading:
    found = _call("factors", task.whole("a"))
    if "prime" in task.parts:
        return _plain(task, found, _call("select", Ref(1), _call("prime", Ref(1))))
    return _plain(task, _call("count", found) if "count" in task.parts else found)


@_reads(r"(?P<verb>simplify:? |reduce )?(?:the )?(?P<named>ratio (?:of )?)?(?P<items>.+(?::| to ).+)")
def _ratio(task: Task) -> Reading:
    is_asked = "verb" in task.parts or task.wanted.notation == "simplest"
    if not is_asked or task.wanted.rounding or not (":" in task.parts["items"] or "named" in task.parts):
        raise NotRead
    return Reading((_call("ratio", *task.items(r" ?: ?| to ").values()),))


@_reads(r"(?:share|divide|split) <a> in(?:to)? the ratio (?:of )?<items>")
def _sharing(task: Task) -> Reading:
    terms = list(task.items(r" ?: ?| to ").values())
    share = Binary("/", task.node("a"), joined("+", terms))
    return _plain(task, share, _call("list", *(Binary("*", Ref(1), term) for term in terms)))


def _spellings(items: dict[str, Node]) -> dict[Scalar, str]:
    spellings = {_value(node): as_typed(text).strip() for text, node in items.items()}
    if len(spellings) < len({text.strip() for text in items}):
        raise NotRead  # One value is written in two ways.
    return spellings


@_reads(
    rf"(?:order|arrange|sort|put|rank)? ?{_THESE} ?{_ORDER}[:.,]? <items>",
    rf"(?:order|arrange|sort|put|rank)? ?{_THESE}:? ?<items>[,.]? {_ORDER}",
    rf"(?:order|sort|arrange|put)? ?{_THESE} ?in order(?: of size)?[:.] <items>",
)
def _ordering(task: Task) -> Reading:
    items, way = task.items(), task.parts.get("way") or task.parts.get("first", "")
    reading = replace(_plain(task, _call("sort", *items.values())), spellings=_spellings(items))
    if not re.match(f"de|{_LARGE}", way.lower()):
        return reading
    return replace(reading, program=(_call("reverse", *reading.program),))


@_reads(
    rf"(?:(?:compare|(?:insert|use|put|fill in|write)? ?{_SIGNS}(?: to compare)?)[:.]? )?<a> [_○◯?] <b>",
    rf"(?:compare:?|use {_SIGNS} to compare) <a> (?:and|with|to) <b>(?:[,.]? (?:using|use) {_SIGNS})?",
)
def _comparison(task: Task) -> Reading:
    if re.match(r"[-+]", task.parts["b"]) and " " in task.parts["b"]:
        raise NotRead
    a, b = task.node("a"), task.node("b")
    sign = next(sign for sign in "<=>" if _value(Binary(sign, a, b)))
    return _plain(task, Binary(sign, a, b), wording=lambda *_: sign)


def _condition(task: Task, subject: Node) -> Node:
    kind, test = task.parts.get("kind", "").lower(), task.parts.get("test", "").lower()
    other = task.node("other") if test else Num("2")
    if kind == "prime":
        return _call("prime", subject)
    if kind == "composite":
        return Binary(">", Binary("*", subject, _call("if", _call("prime", subject), Num("0"), Num("1"))), Num("1"))
    if kind.endswith("square"):
        return Binary("=", _call("mod", _call("sqrt", subject), Num("1")), Num("0"))
    if kind or test.startswith(("multiple", "divisible", "factor")):
        pair = (other, subject) if test.startswith("factor") else (subject, other)
        return Binary("=", _call("mod", *pair), Num("1" if kind == "odd" else "0"))
    if not test:
        raise NotRead
    return Binary("=" if "than" not in test else "<" if re.match(_SMALL, test) else ">", subject, other)


@_reads(rf"(?:which|what) ?{_THESE} ?{_PROPERTY}(?: number| fraction| value)?(?:(?:[?:,]|(?<=[a-z])) <items>)?")
def _selection(task: Task) -> Reading:
    items = task.items()
    if "large" in task.parts or "small" in task.parts:
        if "no" in task.parts:
            raise NotRead
        if len(items) == 2 and not task.choices and _value(equal := Binary("=", *items.values())):
            return _plain(task, equal, wording=lambda *_: "they are equal")
        found = _call("max" if "large" in task.parts else "min", *items.values())
        return replace(_plain(task, found), spellings=_spellings(items))
    tests = {text: _condition(task, node) for text, node in items.items()}
    kept = {text: items[text] for text, test in tests.items() if _value(test) is ("no" not in task.parts)}
    if not kept or (task.choices and len(kept) > 1):
        raise NotRead
    names = ", ".join(as_typed(text).strip() for text in kept)
    reading = _plain(task, *tests.values(), _call("list", *kept.values()), wording=lambda *_: names)
    return replace(reading, spellings={_value(node): as_typed(text).strip() for text, node in kept.items()})


@_reads(rf"is <a> {_PROPERTY.removeprefix('(?:is|are) ')}", rf"true or false[:?]? <a> {_PROPERTY}")
def _property(task: Task) -> Reading:
    if "no" in task.parts:
        raise NotRead
    return _plain(task, _condition(task, task.node("a")))


@_reads(r"(?:is|does|(?P<truth>true or false)[:?]?) <a> ?(?P<sign>[<>=≤≥]|equal) ?<b>")
def _statement(task: Task) -> Reading:
    sign = {"≤": "<=", "≥": ">=", "equal": "="}.get(task.parts["sign"].lower(), task.parts["sign"])
    reading = _plain(task, Binary(sign, task.node("a"), task.node("b")))
    return replace(reading, wording=lambda holds, _: str(holds).lower()) if "truth" in task.parts else reading


@_reads(r"(?:place )?value of (?:the )?(?:digit )?(?P<digit>\d) in (?:the number )?(?P<a>[\d,. ]+)")
def _digit_value(task: Task) -> Reading:
    node, digit = task.node("a"), task.parts["digit"]
    if not isinstance(node, Num) or node.text.count(digit) != 1:
        raise NotRead
    power = len(node.text.partition(".")[0]) - node.text.replace(".", "").index(digit) - 1
    return _plain(task, Binary("*", Num(digit), number(Fraction(10) ** power)))


@_reads(
    rf"(?:(?:which|what) )?digit (?:is )?in the (?P<place>{PLACE}|one|unit)s (?:place|column) (?:of|in) (?P<a>[\d,. ]+)"
)
def _digit(task: Task) -> Reading:
    place = task.parts["place"].lower().replace("unit", "one").replace("-", " ")
    size = read_expression(place.removesuffix("th"), task.notation)
    shifted = Binary("*" if place.endswith("th") else "/", task.node("a"), size)
    return _plain(task, _call("mod", _call("floor", shifted), Num("10")))


@_reads(
    rf"(?:next|(?P<nth>\d{{1,4}})(?:st|nd|rd|th)|(?P<ordinal>{any_of(ORDINALS)})) (?:term|number){_SEQUENCE} <items>",
    rf"(?:what (?:number )?comes next|(?:continue|complete) the (?:sequence|pattern)){_SEQUENCE} <items>",
    rf"<items>[,. ]+(?:what comes next|(?:what is|find) the next (?:term|number)){_SEQUENCE}",
    rf"next (?P<count>two|three|four|five|[2-9]) (?:terms|numbers){_SEQUENCE} <items>",
    r"<items>(?P<blanks>(?:, ?_){1,9})",
)
def _sequence(task: Task) -> Reading:
    task.parts["items"] = task.parts["items"].rstrip(" ,._?")
    nodes = list(task.items().values())
    terms = [value for value in map(_value, nodes) if isinstance(value, Fraction)]
    if len(terms) < max(3, len(nodes)):
        raise NotRead
    place = int(task.parts.get("nth") or ORDINALS.get(task.parts.get("ordinal", "").lower(), 0))
    asked = task.parts.get("count", "one")
    count = task.parts.get("blanks", "").count("_") or (int(asked) if asked.isdecimal() else small_number(asked))
    for symbol, inverse, repeated in ("+-*", "*/^"):
        if (symbol == "+" or all(terms)) and len({b - a if symbol == "+" else b / a for a, b in pairwise(terms)}) == 1:
            step = Binary(inverse, nodes[1], nodes[0])
            jump = Binary(repeated, Ref(1), Binary("-", number(place), Num("1")))
            if place:
                return _plain(task, step, Binary(symbol, nodes[0], jump))
            later = [Ref(n + 2) for n in range(count)]
            steps = [Binary(symbol, last, Ref(1)) for last in (nodes[-1], *later[:-1])]
            return _plain(task, step, *steps, *[_call("list", *later)] * (count > 1))
    raise NotRead


def number_tasks(text: str, wanted: Wanted, notation: Notation, choices: tuple[str, ...]) -> Iterator[Reading]:
    """A reading for each rule that understands the whole text."""
    opening = _OPENING.match(text)
    for pattern, rule in _RULES:
        if match := pattern.fullmatch(text[opening.end() if opening else 0 :]) or pattern.fullmatch(text):
            parts = {name: part for name, part in match.groupdict().items() if part}
            with suppress(NotRead):
                yield rule(Task(parts, wanted, notation, choices))
