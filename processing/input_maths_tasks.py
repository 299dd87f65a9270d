"""Reads tasks about numbers that are no single expression: conversions, shares, factors, ratios, digits."""

import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from .input_maths_calculations import calculation
from .input_maths_expressions import is_whole, joined, units_in
from .input_maths_notation import NotRead
from .input_maths_phrases import read_expression
from .input_maths_readings import PLACE, Reading, Wanted, in_two_units
from .input_maths_rules import Task, call, plain, reads, value_of
from .input_maths_tokens import number
from .limits import MAX_LISTED
from .number_words import PARTS, any_of
from .program_syntax import Binary, Converted, Num, Ref, Time, walk
from .quantities import find_quantities
from .units import MINUTE, read_unit
from .values import Clock, Scalar

_PERCENT = r"(?:percent(?:age)?|per cent|%)"
_TIME = r"(?P<time>\d\d?:\d\d(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]\.?m\.?)"


@reads(
    r"how many <unit> (?:are there in|are in|is there in|is in|in|are equal to|are|is|make(?: up)?|equals?) <a>",
    r"<a> (?:is|are|equals?|=|is equal to) how many <unit>",
)
def conversion(task: Task) -> Reading:
    if (unit := read_unit(task.parts["unit"])) is None or task.wanted.unit:
        raise NotRead
    return calculation(task.node("a"), replace(task.wanted, unit=unit))


@reads(r"<a> ?= ?_ ?<large> (?:and )?_ ?<small>", r"(?:convert |change )?<a> (?:in|to|into) <large> and <small>")
def _in_two_units(task: Task) -> Reading:
    large, small = read_unit(task.parts["large"]), read_unit(task.parts["small"])
    if large is None or small is None or large.dimension != small.dimension:
        raise NotRead
    total = calculation(task.node("a"), Wanted(unit=small)).program
    return plain(task, *total, wording=in_two_units(large, small, small))


def _time(text: str) -> Time:
    found = find_quantities(text)
    if len(found) != 1 or not isinstance(found[0].value, Clock):
        raise NotRead
    return Time(found[0].value)


@reads(
    rf"{_TIME} ?(?:\+|plus|(?P<back>-|minus)) ?<b>",
    rf"(?:what time is (?:it )?|time )?<b> (?:after|(?P<back>before)) {_TIME}",
)
def _later(task: Task) -> Reading:
    start, length = _time(task.parts["time"]), task.node("b")
    if {unit.dimension for unit in units_in(length)} != {MINUTE.dimension} or re.search("[-+]", task.parts["b"]):
        raise NotRead
    return plain(task, Binary("-" if "back" in task.parts else "+", start, length))


@reads(
    rf"how (?:long|many (?P<unit>minutes|hours)) (?:is it |are there )?from {_TIME} (?:to|until) "
    + _TIME.replace("time", "end")
)
def _time_between(task: Task) -> Reading:
    start, end = _time(task.parts["time"]), _time(task.parts["end"])
    if len({task.parts[part].lower().rstrip(".").endswith("m") for part in ("time", "end")}) > 1:
        raise NotRead
    length, unit = Binary("-", end, start), read_unit(task.parts.get("unit", ""))
    return plain(task, Converted(length, unit) if unit else length)


@reads(
    r"(?:convert |change )?<a> ?(?:°|degrees) ?(?P<old>C|F|celsius|fahrenheit) (?:to|into|in|= _) ?(?:°|degrees)? ?"
    r"(?P<new>C|F|celsius|fahrenheit)"
)
def _temperature(task: Task) -> Reading:
    old, new, given = task.parts["old"][0].upper(), task.parts["new"][0].upper(), task.node("a")
    if old == new or not re.fullmatch(r"-?[\d.]+", task.parts["a"]) or task.wanted.notation:
        raise NotRead
    freezing, size = Num("32"), Num("1.8")
    to_fahrenheit = Binary("+", Binary("*", given, size), freezing)
    found = to_fahrenheit if new == "F" else Binary("/", Binary("-", given, freezing), size)
    return Reading((found,), replace(task.wanted, notation="decimal"), lambda _, text: f"{text}°{new}")


@reads(r"(?:(?:least|lowest) common denominator|lcd) (?:of|for) <items>")
def _common_denominator(task: Task) -> Reading:
    fractions = [node for node in task.items().values() if isinstance(node, Binary) and node.operator == "/"]
    if len(fractions) < len(task.items()) or not all(
        is_whole(node.left) and is_whole(node.right) for node in fractions
    ):
        raise NotRead
    return plain(task, call("lcm", *(node.right for node in fractions)))


@reads(r"(?:share|split|divide) <a> (?:equally )?(?:between|among) (?P<b>\w+)")
def _shared(task: Task) -> Reading:
    return calculation(Binary("/", task.node("a"), task.whole("b")), task.wanted)


@reads(
    r"(?:simplify:? |rewrite )?<a>[.,]? (?:(?:giv|leav|writ)(?:e|ing) your answer )?"
    r"(?:as a (?:single )?power(?: of (?P<base>\d+))?|in (?:index|exponential) form"
    r"|using (?:an exponent|exponents|indices))"
)
def _as_a_power(task: Task) -> Reading:
    node = task.node("a")
    exponents = [
        id(n) for part in walk(node) if isinstance(part, Binary) and part.operator == "^" for n in walk(part.right)
    ]
    bases = (
        {task.whole("base")}
        if "base" in task.parts
        else {n for n in walk(node) if is_whole(n) and id(n) not in exponents}
    )
    value, base = value_of(node), value_of(next(iter(bases), node))
    is_plain = isinstance(node, Num) and "base" not in task.parts
    if (
        is_plain
        or len(bases) != 1
        or not (isinstance(value, Fraction) and isinstance(base, Fraction) and value > 0 < base - 1)
    ):
        raise NotRead
    exponent = round(math.log(value.numerator, base) - math.log(value.denominator, base))
    if base**exponent != value:
        raise NotRead
    return plain(task, node, wording=lambda *_: f"{base}^{exponent}")


@reads(r"how many times does <b> go into <a>", r"how many (?P<b>[1-9]\d*)'?s (?:are there |are )?in <a>")
def _goes_into(task: Task) -> Reading:
    a, b = task.whole("a"), task.whole("b")
    return plain(task, call("divide", a, b) if value_of(call("mod", a, b)) else Binary("/", a, b))


@reads(
    rf"how many (?P<part>{any_of(PARTS)}|ten|hundred|thousand|\d+/\d+)'?s (?:are there in|are in|in|make) <a>",
    r"<a> = _ (?P<part>ten|hundred|thousand|tenth|hundredth)s",
)
def _parts_in(task: Task) -> Reading:
    name, whole = task.parts["part"].lower(), task.node("a")
    count = Binary("*", whole, number(PARTS[name])) if name in PARTS else Binary("/", whole, task.node("part"))
    if units_in(whole) or value_of(call("mod", count, Num("1"))):
        raise NotRead  # 345 has 34 tens, or 4.
    return plain(task, count)


@reads(
    r"what (?:number )?(?:must|should|do you|needs to) (?:be added|add) to <b> to (?:make|get|give) <a>",
    r"how much (?:more|greater|larger|bigger) is <a> than <b>",
    r"how much (?:less|smaller) is <b> than <a>",
)
def _gap(task: Task) -> Reading:
    return calculation(Binary("-", task.node("a"), task.node("b")), task.wanted)


@reads(
    rf"what (?:(?P<fraction>fraction)|{_PERCENT}) of <b> is <a>",
    rf"<a> (?:is what|as a) (?:(?P<fraction>fraction)|{_PERCENT}) of <b>",
    rf"what (?:(?P<fraction>fraction)|{_PERCENT}) is <a> (?:out )?of <b>",
)
def _share(task: Task) -> Reading:
    notation = "fraction" if "fraction" in task.parts else "percent"
    return calculation(Binary("/", task.node("a"), task.node("b")), replace(task.wanted, notation=notation))


@reads(rf"{_PERCENT} (?:of )?(?:increase|change|(?P<down>decrease)) from <a> to <b>")
def _change(task: Task) -> Reading:
    start, end = task.node("a"), task.node("b")
    change = Binary("-", start, end) if "down" in task.parts else Binary("-", end, start)
    return calculation(Binary("/", change, start), replace(task.wanted, notation="percent"))


@reads(
    r"quotient and (?:the )?remainder (?:when|of|for|if) <a> (?:is divided by|divided by|÷|/) <b>",
    r"(?:divide )?<a> (?:÷|divided by|by|/) <b>(?: ?= ?_ ?(?:r|rem|remainder)\.? ?_"
    r"|[.,]? (?:and )?(?:give|find|state|write|what (?:is|are)) the quotient and (?:the )?remainder)",
)
def _long_division(task: Task) -> Reading:
    return plain(task, call("divide", task.whole("a"), task.whole("b")))


def _as_powers(value: Scalar, text: str) -> str:
    counts = Counter(text.split(", "))
    return " × ".join(prime + f"^{count}" * (count > 1) for prime, count in counts.items())


@reads(
    r"(?:prime factori[sz]ation of|prime factor decomposition of|factori[sz]e|factor) <a>",
    r"<a> as (?:a|the) product of (?:its )?prime(?:s| factors| numbers)(?: in index (?:form|notation))?",
)
def _factorisation(task: Task) -> Reading:
    return plain(task, call("primes", task.whole("a")), wording=_as_powers)


@reads(r"(?P<prime>prime )?(?:factors|divisors) of <a>", r"(?P<count>how many) (?:factors|divisors) does <a> have")
def _factors(task: Task) -> Reading:
    found = call("factors", task.whole("a"))
    if "prime" in task.parts:
        return plain(task, found, call("select", Ref(1), call("prime", Ref(1))))
    return plain(task, call("count", found) if "count" in task.parts else found)


@reads(r"common factors of <items>")
def _common_factors(task: Task) -> Reading:
    return plain(task, call("factors", call("gcd", *task.items().values())))


@reads(r"first <count> multiples of <a>")
def _multiples(task: Task) -> Reading:
    count = value_of(task.whole("count"))
    if not isinstance(count, Fraction) or not 1 < count <= MAX_LISTED:
        raise NotRead
    return plain(task, call("list", *(Binary("*", task.whole("a"), number(n + 1)) for n in range(int(count)))))


@reads(r"(?P<verb>simplify:? |reduce )?(?:the )?(?P<named>ratio (?:of )?)?(?P<items>.+(?::| to ).+)")
def _ratio(task: Task) -> Reading:
    is_asked = "verb" in task.parts or task.wanted.notation == "simplest"
    if not is_asked or task.wanted.rounding or not (":" in task.parts["items"] or "named" in task.parts):
        raise NotRead
    return Reading((call("ratio", *task.items(r" ?: ?| to ").values()),))


@reads(r"(?:share|divide|split) <a> in(?:to)? the ratio (?:of )?<items>")
def _sharing(task: Task) -> Reading:
    terms = list(task.items(r" ?: ?| to ").values())
    share = Binary("/", task.node("a"), joined("+", terms))
    return plain(task, share, call("list", *(Binary("*", Ref(1), term) for term in terms)))


@reads(r"(?:place )?value of (?:the )?(?:digit )?(?P<digit>\d) in (?:the number )?(?P<a>[\d,. ]+)")
def _digit_value(task: Task) -> Reading:
    node, digit = task.node("a"), task.parts["digit"]
    if not isinstance(node, Num) or node.text.count(digit) != 1:
        raise NotRead
    power = len(node.text.partition(".")[0]) - node.text.replace(".", "").index(digit) - 1
    return plain(task, Binary("*", Num(digit), number(Fraction(10) ** power)))


@reads(
    rf"(?:(?:which|what) )?digit (?:is )?in the (?P<place>{PLACE}|one|unit)s (?:place|column) (?:of|in) (?P<a>[\d,. ]+)"
)
def _digit(task: Task) -> Reading:
    place = task.parts["place"].lower().replace("unit", "one").replace("-", " ")
    size = read_expression(place.removesuffix("th"), task.notation)
    shifted = Binary("*" if place.endswith("th") else "/", task.node("a"), size)
    return plain(task, call("mod", call("floor", shifted), Num("10")))
