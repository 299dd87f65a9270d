"""Finds words beside a right value that may make it another answer: `96 take away 4`, `a 20% fall`, `almost 96`."""

import re
from fractions import Fraction

from ..processing.answer_reading import DENIAL, last_clause
from ..processing.input_maths_tokens import PHRASES
from ..processing.number_words import PARTS, SCALES
from ..processing.values import Number
from .claims import Claim
from .marks import Key
from .roles import in_another_role, opposes

_LOSS = re.compile(r"(?i)\b(?:loss|lost|lose|decrease|decline|drop|fall|fell|owe|debt|down|below|lower)(?:s|d|ped)?\b")
_GAIN = re.compile(r"(?i)\b(?:gain|increase|rise|rose|grew|growth|profit|up|above|higher|more)(?:s|d|ed)?\b")
_SIZES = (*PARTS, *SCALES, "ten", "th", "factorial", "pair", "mil", "grand", "am", "pm", "rad", "radian")
_CHANGES = ("plus", "minus", "halved", "doubled", "tripled", "max", "off")
_OPERATION = "|".join(PHRASES[kind] for kind in ("+", "-", "*", "into", "up by", "down by", "add", "subtract"))
_FUNCTION = "|".join(PHRASES[kind] for kind in ("square", "cube", "reciprocal", "cube root", "halve"))
_GOES_ON = re.compile(
    rf"(?i) ({_OPERATION}|shared (?:by|between|among)|(?:more|less|fewer) than) \$?\d| (times) (?:more|as)\b"
)
_IS_OPERAND = re.compile(rf"(?i)\b({_FUNCTION}|opposite of|if it (?:were|was)|^subtract|^add|^\w+ by) $")
_REJECTED = re.compile(r"(?i)‰|!=| ?≠| and a (?:bit|little)| too\b|(?: [a-z]+)? (?:is|was|are|would be) too\b")
# Kinds of measure that the language has no units for.
_SCALES_OF_MEASURE = (
    (r"(?:°|degrees) ?C\b|(?i:celsius|centigrade)", r"(?:°|degrees) ?F\b|(?i:fahrenheit)"),
    (r"[$€£₹]|dollar|euro|rupee", r"¥|\b(?:yen|yuan)\b", r"\bpesos?\b", r"\bfrancs?\b"),
)


def _near(claim: Claim) -> str:
    return f"{last_clause(claim.before)} {re.split('[,;.(]', claim.after)[0]}"


def is_a_loss(claim: Claim) -> bool:
    """`fell by 5` is, and `fell to 5` is not."""
    words = _near(claim)
    is_level = re.search(r"(?i)\b(?:to|from|at) (?:about )?$", claim.before)
    return bool(_LOSS.search(words)) and not (is_level or DENIAL.search(words) or re.search(r"\b(?:rose|up)\b", words))


def _runs_the_other_way(claim: Claim, key: Key) -> bool:
    request, words = key.form.request, _near(claim)
    is_level = re.search(r"(?i)\b(?:fell|falls?|drop\w*|rose|rises?|\w+creased?|down|up) to $", claim.before)
    if is_level and re.search(r"(?i)percent\w* (?:\w+crease|change)|by how much", request):
        return True
    if _LOSS.search(request):
        return not _GAIN.search(request) and bool(_GAIN.search(words)) and not re.search(r"(?:nd|ed|ds|ng) up\b", words)
    return is_a_loss(claim) and bool(_GAIN.search(request) or re.search(r"(?i)\bchange (?:in|from|of)", request))


def in_another_scale(text: str, key: Key) -> bool:
    """Fahrenheit for Celsius, or pesos for dollars."""
    for scales in _SCALES_OF_MEASURE:
        said, asked, known = ({s for s in scales if re.search(s, part)} for part in (text, key.form.request, key.text))
        known = {scale for scale in scales if re.search(scale, key.answer)} or known
        if said and known and not said & (asked if len(known) > 1 and len(asked) == 1 else known):
            return True
    return False


def is_qualified(number: Number, claim: Claim, key: Key) -> bool:
    """For a claim that has the `number`. Words that the question itself uses do not alter it."""
    noun, question = claim.noun.removesuffix("s"), key.problem.question.lower()
    if len(claim.noun) == 1 and not re.match(r" a\b| ?[CF]\b| I | y/?\.?o\b", claim.after):
        return True
    if claim.noun in _CHANGES and not re.search(rf"\b{claim.noun}|discount|sav|decrease|reduc", key.form.request):
        return True
    is_a_rank = noun == "th" and re.search(r"\b(?:wh(?:ich|at) (?:place|position|floor|term)|rank)", question)
    if (
        noun in _SIZES
        and not is_a_rank
        and not re.search(rf"\b{noun}s?\b", question if noun == "pair" else key.form.request)
    ):
        return True
    for found in (_GOES_ON.match(claim.after), _IS_OPERAND.search(claim.before)):
        words = (found[1] or found[2]).lower() if found else ""
        is_compared = "than" in words and re.search(r"\b(?:more|less|fewer|\w+er than|differ)", question)
        if words and not is_compared and words.split()[0] not in question:
            return True
    is_exact = isinstance(number, Fraction) and number == claim.reading.value
    is_short_of = is_exact and re.search(r"(?i)\b(?:almost|nearly) $", claim.before)
    is_which = re.search(r"\bwhich\b", question) and claim.after.startswith(" is ")
    return bool(
        is_short_of
        or _REJECTED.match(claim.after)
        or (is_which and opposes(claim.after, key.form.request))
        or (number > 0 and _runs_the_other_way(claim, key))
        or (
            re.match(r"(?: [a-z]+s)? (?:is|was|are|were)(?: not|n't)\b", claim.after)
            and not DENIAL.search(key.form.request)
        )
        or (claim.noun == "times" and not re.search(r"times|how (?:many|often)", question))
        or in_another_role(claim, key)
    )
