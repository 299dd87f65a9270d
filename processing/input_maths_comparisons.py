"""Reads tasks that compare numbers: ordering them, or picking some by a property."""

import re
from dataclasses import replace
from itertools import combinations

from .answer_comparing import same_answer
from .input_maths_notation import NotRead, as_typed
from .input_maths_readings import Reading
from .input_maths_rules import Task, call, plain, reads, value_of
from .program_syntax import Binary, Node, Num
from .values import Scalar

_THESE = r"(?:(?:one )?of )?(?:(?:the following|these|the) )?(?:numbers?|fractions?|decimals?|values?|integers?)?"
_LARGE, _SMALL = (
    r"(?:larg|bigg|great|high|long|heavi)e(?:r|st)|more",
    r"(?:small|low|short|light)e(?:r|st)|le(?:ss|ast)",
)
_SIGNS = r"(?:[<>=],? (?:or )?){1,2}[<>=]"
_PROPERTY = (
    r"(?:is|are) (?P<no>not )?(?:an? |the )?(?:(?P<kind>prime|composite|even|odd|(?:perfect )?square)(?: numbers?)?"
    rf"|(?P<large>{_LARGE})|(?P<small>{_SMALL})|(?P<test>multiples? of|divisible by|factors? of|equivalent to|equal to"
    r"|the same as|(?:greater|more|less|smaller|larger|bigger) than) (?P<other>[^?:]+?))"
)
# Without one of these, `the largest: 3, 8, 5` asks for one number.
_ORDERS = r"(?=.*\b(?:order|arrange|sort|rank|first|to|starting|\w+ending|\w+creasing)\b)"
_ORDER = (
    rf"(?:in order(?: of size)?,? ?)?(?:(?:in )?(?P<way>ascending|increasing|descending|decreasing)(?: order)?"
    rf"|(?:from |starting with )?(?:the )?(?P<first>{_LARGE}|{_SMALL})"
    rf"(?: first| to (?:the )?(?:{_LARGE}|{_SMALL}))?)"
)


def _spellings(items: dict[str, Node]) -> dict[Scalar, str]:
    spellings = {value_of(node): as_typed(text).strip() for text, node in items.items()}
    is_repeated = any(same_answer(a, b) for a, b in combinations(spellings, 2))
    if is_repeated or len(spellings) < len({text.strip() for text in items}):
        raise NotRead  # One value is written in two ways.
    return spellings


@reads(
    rf"{_ORDERS}(?:order|arrange|sort|put|rank)? ?{_THESE} ?{_ORDER}[:.,]? <items>",
    rf"{_ORDERS}(?:order|arrange|sort|put|rank)? ?{_THESE}:? ?<items>[,.]? {_ORDER}",
    rf"(?:order|sort|arrange|put)? ?{_THESE} ?in order(?: of size)?[:.] <items>",
)
def ordering(task: Task) -> Reading:
    items, way = task.items(), task.parts.get("way") or task.parts.get("first", "")
    reading = replace(plain(task, call("sort", *items.values())), spellings=_spellings(items))
    if not re.match(f"de|{_LARGE}", way.lower()):
        return reading
    return replace(reading, program=(call("reverse", *reading.program),))


@reads(
    rf"(?:(?:compare(?! using)|(?:insert|use|put|fill in|write|compare using)? ?{_SIGNS}(?: to compare)?)"
    r"[:.]? )?<a> [_○◯?] <b>",
    rf"(?:compare:?|use {_SIGNS} to compare) <a> (?:and|with|to) <b>(?:[,.]? (?:using|use) {_SIGNS})?",
)
def _comparison(task: Task) -> Reading:
    if re.match(r"[-+]", task.parts["b"]) and " " in task.parts["b"]:
        raise NotRead
    a, b = task.node("a"), task.node("b")
    sign = next(sign for sign in "<=>" if value_of(Binary(sign, a, b)))
    return plain(task, Binary(sign, a, b), wording=lambda *_: sign)


def _condition(task: Task, subject: Node) -> Node:
    kind, test = task.parts.get("kind", "").lower(), task.parts.get("test", "").lower()
    other = task.node("other") if test else Num("2")
    if kind == "prime":
        return call("prime", subject)
    if kind == "composite":
        return Binary(">", Binary("*", subject, call("if", call("prime", subject), Num("0"), Num("1"))), Num("1"))
    if kind.endswith("square"):
        if value_of(call("mod", subject, Num("1"))):
            raise NotRead  # 0.25 is the square of a fraction.
        return Binary("=", call("mod", call("sqrt", subject), Num("1")), Num("0"))
    if kind or test.startswith(("multiple", "divisible", "factor")):
        pair = (other, subject) if test.startswith("factor") else (subject, other)
        return Binary("=", call("mod", *pair), Num("1" if kind == "odd" else "0"))
    if not test:
        raise NotRead
    return Binary("=" if "than" not in test else "<" if re.match(_SMALL, test) else ">", subject, other)


@reads(
    rf"(?:which|what) ?{_THESE} ?{_PROPERTY}(?: number| fraction| value)?(?:(?:[?:,]|(?<=[a-z])) <items>)?",
    rf"(?:(?P<large>{_LARGE})|(?P<small>{_SMALL}))(?: number| fraction| value)?(?::| of| of {_THESE}:) <items>",
)
def _selection(task: Task) -> Reading:
    items = task.items()
    if "large" in task.parts or "small" in task.parts:
        if "no" in task.parts:
            raise NotRead
        if len(items) == 2 and not task.choices and value_of(equal := Binary("=", *items.values())):
            return plain(task, equal, wording=lambda *_: "they are equal")
        found = call("max" if "large" in task.parts else "min", *items.values())
        return replace(plain(task, found), spellings=_spellings(items))
    tests = {text: _condition(task, node) for text, node in items.items()}
    kept = {text: items[text] for text, test in tests.items() if value_of(test) is ("no" not in task.parts)}
    if task.choices and len(kept) in (0, len(items)) and "items" not in task.parts:
        verdict = "all" if kept else "none"
        count = call("count", call("list", *tests.values()))
        return replace(plain(task, count), about_choices=verdict)
    if not kept or (task.choices and len(kept) > 1):
        raise NotRead
    names = ", ".join(as_typed(text).strip() for text in kept)
    reading = plain(task, *tests.values(), call("list", *kept.values()), wording=lambda *_: names)
    return replace(reading, spellings={value_of(node): as_typed(text).strip() for text, node in kept.items()})


@reads(rf"(?:which|what) ?{_THESE} ?is (?:the )?(?:closest|nearest) to (?P<other>[^?:]+?)(?:[?:] <items>)?")
def _closest(task: Task) -> Reading:
    items = task.items()
    gaps = [call("abs", Binary("-", node, task.node("other"))) for node in items.values()]
    least = call("min", *gaps)
    kept = [text for text, gap in zip(items, gaps, strict=True) if value_of(Binary("=", gap, least))]
    if len(kept) != 1:
        raise NotRead
    return replace(plain(task, least, items[kept[0]]), spellings=_spellings(items))


@reads(r"is <a> (?:an? )?(?:prime or composite|composite or prime|(?P<parity>odd or even|even or odd))(?: number)?")
def _either(task: Task) -> Reading:
    subject, words = task.whole("a"), ("odd", "even") if "parity" in task.parts else ("composite", "prime")
    if "parity" not in task.parts and value_of(Binary("<", subject, Num("2"))):
        raise NotRead  # It is neither.
    task.parts["kind"] = words[1]
    return plain(task, _condition(task, subject), wording=lambda holds, _: words[holds is True])


@reads(rf"is <a> {_PROPERTY.removeprefix('(?:is|are) ')}", rf"true or false[:?]? <a> {_PROPERTY}")
def _property(task: Task) -> Reading:
    if "no" in task.parts:
        raise NotRead
    return plain(task, _condition(task, task.node("a")))


@reads(r"(?:is|does|(?P<truth>true or false)[:?]?) <a> ?(?P<sign>[<>=≤≥]|equal) ?<b>")
def _statement(task: Task) -> Reading:
    sign = {"≤": "<=", "≥": ">=", "equal": "="}.get(task.parts["sign"].lower(), task.parts["sign"])
    reading = plain(task, Binary(sign, task.node("a"), task.node("b")))
    return replace(reading, wording=lambda holds, _: str(holds).lower()) if "truth" in task.parts else reading
