"""Finds words beside a right value that may make it another answer: `96 take away 4`, `a 20% fall`, `96 crates`."""

import re
from fractions import Fraction

from ..processing.answer_reading import DENIAL, last_clause
from ..processing.input_maths_tokens import PHRASES
from ..processing.number_words import PARTS, SCALES
from ..processing.values import Number
from .claims import Claim
from .marks import Key

_LOSS = re.compile(r"(?i)\b(?:loss|lost|lose|decrease|decline|drop|fall|fell|owe|debt|down|below|lower)(?:s|d|ped)?\b")
_GAIN = re.compile(r"(?i)\b(?:gain|increase|rise|rose|grew|growth|profit|up|above|higher)(?:s|d|ed)?\b")
_MORE = re.compile(r"(?i)\b(?:more|most|(?:larg|bigg|great|high|long|tall|old|heavi)e(?:r|st))\b")
_LESS = re.compile(r"(?i)\b(?:less|least|(?:small|few|low|short|young|light|cheap)e(?:r|st))\b")
_SIZES = (*PARTS, *SCALES, "ten", "th", "factorial", "pair", "mil", "grand", "am", "pm", "rad", "radian")
_CHANGES = ("plus", "minus", "halved", "doubled", "tripled", "max", "off")
_OPERATION = "|".join(PHRASES[kind] for kind in ("+", "-", "*", "into", "up by", "down by", "add", "subtract"))
_FUNCTION = "|".join(PHRASES[kind] for kind in ("square", "cube", "reciprocal", "cube root", "halve"))
_GOES_ON = re.compile(
    rf"(?i) ({_OPERATION}|shared (?:by|between|among)|(?:more|less|fewer) than) \$?\d| (times) (?:more|as)\b"
)
_IS_OPERAND = re.compile(rf"(?i)\b({_FUNCTION}|opposite of|if it (?:were|was)|^subtract|^add|^\w+ by) $")
_REJECTED = re.compile(r"(?i)‰|(?: [a-z]+)? (?:is|was|are|would be) too\b")
_RATE = r"\b(?:each|per|an? (?:second|minute|hour|day|week|month|year))\b"
_QUANTITIES = "area|perimeter|volume|circumference|radius|diameter|median|mode|range|discount|tax|price|cost"
# Kinds of measure that the language has no units for.
_SCALES_OF_MEASURE = (
    (r"(?:°|degrees) ?C\b|(?i:celsius|centigrade)", r"(?:°|degrees) ?F\b|(?i:fahrenheit)"),
    (r"[$€£₹]|dollar|euro|rupee", r"¥|\b(?:yen|yuan)\b", r"\bpesos?\b", r"\bfrancs?\b"),
)


def opposes(text: str, request: str) -> bool:
    """Whether the text speaks of the least where the request asks for the most, or the reverse."""
    asked, said = ([bool(words.search(part)) for words in (_MORE, _LESS)] for part in (request, text))
    return sum(asked) == sum(said) == 1 and asked != said


def _near(claim: Claim) -> str:
    return f"{last_clause(claim.before)} {re.split('[,;.(]', claim.after)[0]}"


def is_a_loss(claim: Claim) -> bool:
    """`fell by 5` is, and `fell to 5` is not."""
    words = _near(claim)
    is_level = re.search(r"(?i)\b(?:to|from|at) (?:about )?$", claim.before)
    return bool(_LOSS.search(words)) and not (is_level or DENIAL.search(words) or re.search(r"\b(?:rose|up)\b", words))


def _runs_the_other_way(claim: Claim, key: Key) -> bool:
    request, words = key.form.request, _near(claim)
    if _LOSS.search(request):
        return not _GAIN.search(request) and bool(_GAIN.search(words)) and not re.search(r"[a-z] up\b", words)
    return is_a_loss(claim) and bool(_GAIN.search(request) or re.search(r"(?i)\bchange (?:in|from|of)", request))


def _counts_another_thing(claim: Claim, key: Key) -> bool:
    """The question counts jars, and the answer the crates that it also speaks of."""
    question, noun = key.problem.question.lower(), claim.noun
    asked = re.search(r"how many (?:more |fewer )?((?:[a-z]+ )??([a-z]{3,})s)\b", key.form.request.lower())
    if asked and re.search(rf"\d {asked[2]}s of $", claim.before):
        return True
    if not asked or not noun or noun.removesuffix("s") in asked[1] or asked[2] in claim.after.split(" in ")[0][:20]:
        return False
    is_counted = any(question[known.end :].startswith(f" {noun}") for known in key.stated)
    is_a_thing = noun.endswith("s") or noun in ("people", "children")
    return is_counted and is_a_thing


def _is_for_each(claim: Claim, key: Key) -> bool:
    """The question gives a rate and asks for a total, but the answer is a rate."""
    is_rate = re.match(rf"(?: [a-z]+)?(?: (?:in|for))? {_RATE}", claim.after)
    may_be_asked = re.search(
        r"(?i)\b(?:each|per|every|one|1|an?|rate|speed|fast|average|mean|unit)\b", key.form.request
    )
    return bool(is_rate and not may_be_asked and re.search(_RATE, key.problem.question.lower()))


def _names_another_quantity(claim: Claim, key: Key) -> bool:
    """`The perimeter is 24`, where the area is asked for."""
    named = re.search(rf"\b({_QUANTITIES}) (?:is|was|=) $", claim.before.lower())
    asked = re.findall(rf"\b(?:{_QUANTITIES})\b", key.form.request.lower())
    return bool(named and asked and named[1] not in asked and named[1] not in ("price", "cost"))


def _is_no_speed(claim: Claim, key: Key) -> bool:
    unit, asks = claim.reading.unit, re.search(r"(?i)\bhow fast\b|\bspeed\W*$", key.form.request)
    return bool(unit and asks and ("time", -1) not in unit.dimension)


def in_another_scale(text: str, key: Key) -> bool:
    """Fahrenheit for Celsius, or pesos for dollars."""
    for scales in _SCALES_OF_MEASURE:
        said, asked, known = ({s for s in scales if re.search(s, part)} for part in (text, key.form.request, key.text))
        if said and known and not said & (asked if len(known) > 1 and len(asked) == 1 else known):
            return True
    return False


def is_qualified(number: Number, claim: Claim, key: Key) -> bool:
    """For a claim that has the `number`. Words that the question itself uses do not alter it."""
    noun, question = claim.noun.removesuffix("s"), key.problem.question.lower()
    if len(claim.noun) == 1 and not re.match(r" [aCF]\b| I ", claim.after):
        return True
    if claim.noun in _CHANGES and not re.search(rf"\b{claim.noun}|discount|sav", key.form.request):
        return True
    if noun in _SIZES and noun not in (question if noun == "pair" else key.form.request):
        return True
    for found in (_GOES_ON.match(claim.after), _IS_OPERAND.search(claim.before)):
        words = (found[1] or found[2]).lower() if found else ""
        is_compared = "than" in words and (_MORE.search(question) or _LESS.search(question))
        if words and not is_compared and words.split()[0] not in question:
            return True
    is_exact = isinstance(number, Fraction) and number == claim.reading.value
    is_short_of = is_exact and re.search(r"(?i)\balmost $", claim.before)
    is_which = re.search(r"\bwhich\b", question) and claim.after.startswith(" is ")
    return bool(
        is_short_of
        or _REJECTED.match(claim.after)
        or (is_which and opposes(claim.after, key.form.request))
        or (number > 0 and _runs_the_other_way(claim, key))
        or (re.match(r" (?:is|was)(?: not|n't)\b", claim.after) and not DENIAL.search(key.form.request))
        or (claim.noun == "times" and not re.search(r"times|how (?:many|often)", question))
        or _names_another_quantity(claim, key)
        or _is_no_speed(claim, key)
        or _is_for_each(claim, key)
        or _counts_another_thing(claim, key)
    )
