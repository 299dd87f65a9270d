"""Reads sequences whose differences or ratios are constant: a later term, a missing one, the rule."""

from fractions import Fraction
from itertools import pairwise

from .input_maths_notation import NotRead
from .input_maths_phrases import read_expression
from .input_maths_readings import Reading
from .input_maths_rules import Task, call, plain, reads, value_of
from .input_maths_tokens import number
from .number_words import ORDINALS, any_of, small_number
from .program_syntax import Binary, Name, Node, Num, Ref

_SEQUENCE = r"(?: (?:in|of) (?:the|this)(?: number| arithmetic| geometric)? (?:sequence|pattern))?[:?.]?"


def _terms(nodes: list[Node]) -> list[Fraction]:
    terms = [value for value in map(value_of, nodes) if isinstance(value, Fraction)]
    if len(terms) < max(3, len(nodes)):
        raise NotRead
    return terms


def _line(placed: dict[int, Node], *places: Node) -> list[Node]:
    """The terms at these places, if the given ones rise evenly."""
    (start, first), (end, second), *_ = placed.items()
    terms = dict(zip(placed, _terms(list(placed.values())), strict=True))
    if len({(terms[b] - terms[a]) / (b - a) for a, b in pairwise(terms)}) > 1:
        raise NotRead
    rise = Binary("-", second, first)
    step = rise if end - start == 1 else Binary("/", rise, number(end - start))
    return [Binary("+", first, Binary("*", step, Binary("-", place, number(start)))) for place in places]


def _powers(placed: dict[int, Node], *places: Node) -> list[Node]:
    """The same, if each term is one multiple of the one before."""
    terms = dict(zip(placed, _terms(list(placed.values())), strict=True))
    start = next((place for place in terms if place + 1 in terms), None)
    if start is None or not all(terms.values()):
        raise NotRead
    if any(term != terms[start] * (terms[start + 1] / terms[start]) ** (n - start) for n, term in terms.items()):
        raise NotRead
    ratio = Binary("/", placed[start + 1], placed[start])
    return [Binary("*", placed[start], Binary("^", ratio, Binary("-", place, number(start)))) for place in places]


@reads(
    rf"(?:an? )?(?:(?:expression|formula|rule) for the )?nth term(?: rule)?"
    rf"(?: (?:of|for)(?= [-\d]))?{_SEQUENCE} <items>"
)
def _rule(task: Task) -> Reading:
    task.parts["items"] = task.parts["items"].rstrip(" ,._?")
    return plain(task, call("simplify", _line(dict(enumerate(task.items().values(), 1)), Name("n"))[0]))


@reads(
    rf"(?:next|(?P<nth>\d{{1,4}})(?:st|nd|rd|th)|(?P<ordinal>{any_of(ORDINALS)})) (?:term|number)"
    rf"(?: (?:of|in)(?= [-\d]))?{_SEQUENCE} <items>",
    rf"(?:what (?:number )?comes next|(?:continue|complete) the (?:sequence|pattern)){_SEQUENCE} <items>",
    rf"<items>[,. ]+(?:what comes next|(?:what is|find) the next (?:term|number)){_SEQUENCE}",
    rf"next (?P<count>two|three|four|five|[2-9]) (?:terms|numbers){_SEQUENCE} <items>",
    r"<items>(?P<blanks>(?:, ?_){1,9})",
)
def later_terms(task: Task) -> Reading:
    task.parts["items"] = task.parts["items"].rstrip(" ,._?")
    nodes = list(task.items().values())
    terms = _terms(nodes)
    place = int(task.parts.get("nth") or ORDINALS.get(task.parts.get("ordinal", "").lower(), 0))
    asked = task.parts.get("count", "one")
    count = task.parts.get("blanks", "").count("_") or (int(asked) if asked.isdecimal() else small_number(asked))
    for symbol, inverse, repeated in (("+", "-", "*"), ("*", "/", "^")):
        if (symbol == "+" or all(terms)) and len({b - a if symbol == "+" else b / a for a, b in pairwise(terms)}) == 1:
            step = Binary(inverse, nodes[1], nodes[0])
            jump = Binary(repeated, Ref(1), Binary("-", number(place), Num("1")))
            if place:
                return plain(task, step, Binary(symbol, nodes[0], jump))
            later: list[Node] = [Ref(n + 2) for n in range(count)]
            steps = [Binary(symbol, last, Ref(1)) for last in (nodes[-1], *later[:-1])]
            return plain(task, step, *steps, *[call("list", *later)] * (count > 1))
    raise NotRead


@reads(
    rf"(?:(?:(?:fill in the )?missing (?:number|term)s?|complete the (?:sequence|pattern)){_SEQUENCE} )?"
    r"(?P<items>(?:[^,]{1,20}, ){3,25}[^,]{1,20})"
)
def _missing_terms(task: Task) -> Reading:
    texts = [text.strip() for text in task.parts["items"].split(", ")]
    gaps = [number(place) for place, text in enumerate(texts, 1) if text == "_"]
    if not gaps or len(texts) - len(gaps) < 3:
        raise NotRead
    placed = {place: read_expression(text, task.notation) for place, text in enumerate(texts, 1) if text != "_"}
    try:
        found = _line(placed, *gaps)
    except NotRead:
        found = _powers(placed, *gaps)
    return plain(task, call("list", *found) if len(found) > 1 else found[0])
