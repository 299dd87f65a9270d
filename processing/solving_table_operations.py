"""Checks a table program against the aggregate, the limits and the kind of answer that its question asks for."""

import re
from collections.abc import Iterator
from fractions import Fraction

from .program_periods import compared, read_period
from .program_syntax import COMPARISONS, Binary, Call, Node, Num, Text, walk
from .quantities import find_quantities
from .solving_table_reading import Reading

_LARGEST, _SMALLEST = ("max", "greatest", "largest", "top", "mode"), ("min", "least", "smallest", "bottom")
_MOST = r"(?<!at )\b(?:highest|largest|greatest|biggest|maximum|max|most(?! recent| of))\b"
_LEAST = r"(?<!at )\b(?:lowest|smallest|fewest|minimum|least)\b"
# The largest drop is the least change, and the highest rank the smallest number.
_REVERSED = re.compile(
    r"(?i)\b(?:drop|f[ae]ll|declin|decreas|los[est]|reduc|shr[aiu]nk|down|deficit|rank|position|place|finish|seed|chart)"
)
_RISE = re.compile(r"\b(?:gr[eo]w\w*|increase\w*|r[io]se|gain\w*|add|added|(?:go|went) up|changed?)\b")
_FALL = re.compile(r"(?<![(/])(?<!/ )\b(?:drop|f[ae]ll|declin|decreas|lose|lost|reduc|shr[aiu]nk|down)")
# Words, what they ask for, and the operations that can give it.
_NEEDS = (
    (r"\b(?:average[ds]?|avg|(?<!\bi )(?<!\bwe )mean)\b", "an average", ("mean", "weighted", "/")),
    (r"\bweighted\b", "a weighted mean", ("weighted", "*")),
    (r"\bmedian\b", "a median", ("median",)),
    (r"\b(?:many|of|the) (?:distinct|unique)\b", "distinct values", ("unique", "distinct", "group")),
    (r"\b(?:what|which) (?:percent(?:age)?|share|proportion|%) of\b", "a share", ("/", "mean", "growth")),
    (r"(?:\bpercent(?:age)?|%) (?:change|growth|increase|decrease)\b", "a change in percent", ("/", "growth")),
    (r"(?<!many )(?<!of )\b(?:times|multiplied by) (?:the )?@", "a product", ("*", "weighted")),
    (_MOST, "the largest", (*_LARGEST, *_SMALLEST, "range", "sort", "if", "streak", ">", "<")),
    (_LEAST, "the smallest", (*_LARGEST, *_SMALLEST, "range", "sort", "if", ">", "<")),
)
# Words that surely point up or down, which `most punctual` and `best` do not.
_OF_A_NOUN = r"(?! (?!@|\w+[^u]s\b|in\b|on\b))"
_UP = rf"\b(?:highest|largest|greatest|biggest|longest|latest|maximum|max)\b|(?<!at )\bmost\b{_OF_A_NOUN}"
_DOWN = rf"\b(?:lowest|smallest|fewest|shortest|earliest|cheapest|minimum|min)\b|(?<!at )\bleast\b{_OF_A_NOUN}"
_EXTREME = (
    r"est\b|most|least|\b(?:m[ia][nx]|top|bottom|peak|worst|first|last|high|low|record|recent|far|long|up to|ceil"
    r"|floor|range|spread|span|cover|winn)"
)
_AVERAGE = r"averag|avg|mean|typical|\bper\b"
_LIKE_AVERAGE = r"usual|normal|expect|\bpar\b|\ban? \w|ly\b|each|share|%|percent|propor|rate|deviat|varia"
# Operations, their names, and words of which a question that wants them has one.
_UNASKED = (
    (("median",), "a median", "median|mid|typical|half"),
    (("mean",), "an average", f"{_AVERAGE}|{_LIKE_AVERAGE}"),
    (("min", "max"), "an extreme", _EXTREME),
)
_ORDINALS = ("second", "third", "fourth", "fifth")
_RANK = re.compile(rf"\b({'|'.join(_ORDINALS)}|\d+(?=st|nd|rd|th))(?:st|nd|rd|th)?[ -](?:\w+est|most|least|worst)\b")
_BEFORE_LIMIT = {
    ">=": r"at least|no (?:less|fewer) than|>=|≥",
    "<=": r"at most|no more than|<=|≤",
    ">": r"(?:more|greater|higher|larger|older|longer) than|over|above|exceed(?:s|ed|ing)?|>",
    "<": r"(?:less|fewer|lower|smaller|younger|shorter) than|under|below|<",
}
_AFTER_LIMIT = {
    ">=": r" or (?:more|higher|above|over)\b(?! than| ?[$€£]?\d)",
    "<=": r" or (?:less|fewer|lower|below|under)\b(?! than| ?[$€£]?\d)",
}
_BETWEEN = re.compile(r"(?i)\bbetween [$€£]?(\d{1,20}(?:\.\d{1,9})?)%? and [$€£]?(\d{1,20}(?:\.\d{1,9})?)(?![\w:/-])")
_NEGATION = re.compile(r"(?i)\b(?:not|never|no|without|except|excluding)\b|n't")


def _is_stored(reading: Reading, words: str) -> bool:
    """Whether the program reads a row or a column that holds what the words ask for."""
    names = [reading.table.title, *(reading.table.header[place] for place in reading.columns), *reading.written]
    return any(re.search(words, re.sub(r"^(min|max)\b", r"\1imum", name.lower())) for name in names)


def other_aggregates(reading: Reading) -> Iterator[str]:
    if reading.problem.context and reading.reads_by_value:
        return
    wording, does = reading.wording, reading.does
    has_percentages = any(reading.table.column(place).kind == "percentage" for place in reading.columns)
    # A report's `minimum lease payments` are no smallest value.
    for words, asked, operations in _NEEDS[: 3 if reading.problem.context else None]:
        is_given = _is_stored(reading, words) or (has_percentages and "percent" in words)
        if re.search(words, wording) and not (does(*operations) or is_given):
            yield f"The question asks for {asked}, but the answer does not work one out."
    most, least = (re.search(words, wording) for words in (_UP, _DOWN))
    if bool(most) != bool(least) and not _REVERSED.search(" ".join([reading.request, *reading.written])):
        right, wrong = (_LARGEST, _SMALLEST) if most else (_SMALLEST, _LARGEST)
        if does(*wrong) and not does(*right, "sort"):
            yield f"The question asks for the {'largest' if most else 'smallest'}, but the answer takes the opposite."
    for operations, taken, words in _UNASKED:
        if does(*operations) and not re.search(words, reading.problem.question.lower()):
            yield f"The answer takes {taken}, which the question does not ask for."
    is_total = re.search(r"\b(?:total|sum|altogether|combined)\b", wording)
    if is_total and does("mean") and not (does("sum", "+") or re.search(_AVERAGE, reading.request.lower())):
        yield "The question asks for a total, but the answer takes an average."
    if rank := _RANK.search(wording):
        place = str(_ORDINALS.index(rank[1]) + 2) if rank[1] in _ORDINALS else rank[1]
        if place != "1" and not reading.writes(place):
            yield f'The question asks for the "{rank[0]}", but the answer takes another.'


def missing_totals(reading: Reading) -> Iterator[str]:
    """`total Fee` is a sum, unless one row holds it."""
    if reading.does("sum", "+", "mean", "weighted") or reading.reads_by_value:
        return
    for header in reading.asked.headers:
        is_total = re.search(rf"(?i)\b(?:total|sum of)(?: of)?(?: the)? {re.escape(header.phrase)}\b", reading.request)
        if is_total and header.column in reading.columns and not reading.pool(header.column).is_text:
            last = reading.resolved(reading.program[-1])
            is_other = isinstance(last, Call) and last.name in ("count", "min", "max", "median", "first", "last")
            is_other = is_other and not re.search(rf"{_MOST}|{_LEAST}|\bhow many\b|\bfirst|\blast", reading.wording)
            by_category = [n for n in reading.asked.columns if reading.pool(n).is_text and reading.repeats(n)]
            picks_a_row = by_category and reading.does(*_LARGEST, *_SMALLEST) and not reading.comparisons
            if (is_other or picks_a_row) and not _is_stored(reading, r"\btotal\b"):
                yield f"The question asks for a total of {header.text}, but the answer adds nothing up."


def idle_operations(reading: Reading) -> Iterator[str]:
    """A value set against itself gives the same in any table. Nor does anything grow from a made-up number."""
    given = f"{reading.problem.question} {reading.problem.context}"
    for node in reading.nodes:
        sides: tuple[Node, ...] = ()
        if isinstance(node, Binary) and node.operator in ("-", "/", "*", *COMPARISONS):
            sides = node.left, node.right
        elif isinstance(node, Call) and node.name == "growth":
            sides = node.arguments[:2]
        if len(sides) == 2 and (side := reading.resolved(sides[0])) == reading.resolved(sides[1]):
            reads_table = any(isinstance(part, Call) and part.name in ("cell", "column", "row") for part in walk(side))
            if reads_table and not re.search(r"squar|varian|deviat", reading.wording):
                yield "The answer sets a value of the table against itself."
        if isinstance(node, Call) and not reading.reads_by_value:
            for number in (side.text for side in sides if isinstance(side, Num) and side.text not in given):
                yield f"The answer measures growth against {number}, which the question does not give."


def _runs_backwards(reading: Reading, start: Node, end: Node) -> bool:
    """Whether two lines, or two cells of one line, are of a later period and then of an earlier one."""
    names = [[n.text for n in walk(reading.resolved(side)) if isinstance(n, Text)] for side in (start, end)]
    differing = [pair for pair in zip(*names, strict=False) if pair[0] != pair[1]]
    if len(differing) != 1 or len(names[0]) != len(names[1]):
        return False
    years = [re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", name) for name in differing[0]]
    if len(years[0]) == len(years[1]) == 1 and years[0] != years[1]:
        return years[0] > years[1]
    first, second = map(read_period, differing[0])
    # Months without years may span New Year, so the question must name them in that order too.
    places = [reading.request.lower().find(name.lower()[:3]) for name in differing[0]]
    return bool(first and second and compared(first, second) == 1 and places[0] > places[1] >= 0)


def backward_changes(reading: Reading) -> Iterator[str]:
    """A rise or a change is the later value less the earlier."""
    if not _RISE.search(reading.wording) or _FALL.search(reading.wording) or reading.does("abs", *_SMALLEST):
        return
    spans = [(node.right, node.left) for node in reading.nodes if isinstance(node, Binary) and node.operator == "-"]
    spans += [call.arguments for call in reading.calls if call.name == "growth" and len(call.arguments) == 2]
    if any(_runs_backwards(reading, *span) for span in spans):
        yield "The answer measures the change from the later period to the earlier."


def _limits(request: str) -> Iterator[tuple[str, str, set[Fraction]]]:
    """For each phrase such as `over $300`: its operator, its words, and the ways to write its number."""
    for found in find_quantities(request):
        before, after = request[: found.start].lower(), request[found.start + len(found.text) :].lower()
        numbers = {Fraction(literal) for literal in found.literals if ":" not in literal}
        opening = (
            (sign, re.search(rf"(?<![\w-])(?:{words}) ?[$€£]?$", before)) for sign, words in _BEFORE_LIMIT.items()
        )
        closing = ((sign, re.match(words, after)) for sign, words in _AFTER_LIMIT.items())
        sign, words = next((pair for pair in (*closing, *opening) if pair[1]), ("", None))
        if words and numbers and found.kind != "ordinal":
            yield sign, found.text + words[0] if words.string is after else words[0] + found.text, numbers


def other_limits(reading: Reading) -> Iterator[str]:
    if reading.reads_by_value or not reading.does("column", "leaves", "cells"):
        return
    limits = [(one.operator, Fraction(one.wanted.text)) for one in reading.comparisons if isinstance(one.wanted, Num)]
    written = set(map(Fraction, re.findall(r"\d{1,40}(?:\.\d{1,40})?", " ".join(reading.written))))
    is_negated = _NEGATION.search(re.sub(r"(?i)no (?:more|less|fewer) than", "", reading.request)) or reading.does(
        "not"
    )
    for low, high in _BETWEEN.findall(reading.request.replace(",", "")):
        above, below = ({n for operator, n in limits if operator[0] == side} for side in "><")
        ends = {Fraction(low), Fraction(high)}
        is_limit = ends & (above | below) or not (ends & written or reading.asked.periods)
        if is_limit and not is_negated and not (min(ends) in above and max(ends) in below):
            yield f"The question says between {low} and {high}, but the answer does not keep to that."
    for sign, words, numbers in _limits(reading.request):
        signs = {operator for operator, number in limits if number in numbers}
        # `over 3 months` may be a span of time.
        is_span = re.search(rf"(?i){re.escape(words)} (?:day|week|month|quarter|year)", reading.request)
        if signs and sign not in signs and not (is_negated or reading.does("-") or _REVERSED.search(reading.request)):
            yield f'The question says "{words}", but the answer compares in another way.'
        elif not (signs or is_span or numbers & written):
            yield f'The question says "{words}", but the answer does not use it.'


def other_kinds(reading: Reading) -> Iterator[str]:
    last = reading.resolved(reading.program[-1])
    name = last.name if isinstance(last, Call) and not reading.does("group") else ""
    if re.match(r"how (?:many|much)\b", reading.wording) and name in ("greatest", "least", "labels"):
        yield "The question asks for a number, but the answer is a label."
    if re.match(r"(?:who|which)\b", reading.wording) and name in ("sum", "mean", "median", "count"):
        yield "The question asks for a label, but the answer is a number."
