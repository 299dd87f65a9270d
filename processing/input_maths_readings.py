"""What the parser makes of a question, and the words in which a question asks for a form of answer."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from .answer_forms import asked_form
from .input_maths_notation import NotRead
from .number_words import SMALL
from .program_syntax import Program
from .units import Unit, read_unit
from .values import Number, Scalar, format_number


@dataclass(frozen=True)
class Wanted:
    """`rounding` is worded as `asked_form` reads it. `notation` is a key of `_NOTATIONS`."""

    rounding: str = ""
    notation: str = ""
    unit: Unit | None = None

    @property
    def request(self) -> str:
        """As a sentence for `present`."""
        return f"Find it {_FOR_PRESENT.get(self.notation, '')} {self.rounding}."


@dataclass(frozen=True)
class Reading:
    """`wording` rewrites the answer, given its value and text. `spellings` has the values that the question offers.

    `about_choices` is `all` or `none` where that many of the choices have the property that is asked for.
    """

    program: Program
    wanted: Wanted = Wanted()
    wording: Callable[[Scalar, str], str] | None = None
    spellings: Mapping[Scalar, str] = field(default_factory=dict)
    about_choices: str = ""


_AS = r"(?:as|in|to|into) (?:an? |its |their |the )?"
_NOTATIONS = {
    "mixed": rf"{_AS}mixed (?:number|fraction|numeral)s?",
    "fraction": rf"{_AS}(?:(?:improper|simplified|single|common|top-heavy) )?fraction(?:s| form)?",
    "decimal": rf"{_AS}decimal(?:s| number| form)?",
    "percent": rf"{_AS}(?:percent(?:age)?s?|per cent|%)",
    "simplest": rf"{_AS}(?:simplest|lowest) (?:form|terms)|simplify(?: your answer| if possible| where possible)",
    "exact": rf"in terms of (?:π|pi)|{_AS}(?:simplest |simplified )?(?:surd|radical|exact)(?: form| value)?",
    "scientific": rf"{_AS}(?:scientific notation|standard index form)",
    "standard": rf"{_AS}standard (?:form|notation)",
    "ordinary": rf"{_AS}(?:ordinary number|whole number|number|digits|figures|numerals?)",
    "remainder": r"(?:with|as a quotient and) (?:a |the )?remainders?",
}
_FOR_PRESENT = {"mixed": "as a mixed number", "fraction": "as a fraction", "simplest": "in simplest form"}
_FOR_PRESENT |= {"exact": "in exact form"} | dict.fromkeys(("decimal", "percent", "ordinary"), "as a decimal")
PLACE = r"(?:(?:ten|hundred)[- ])?(?:thousand|million)(?:th)?|(?:ten|hundred)(?:th)?"
_COUNT = rf"(?:\d|1[0-2]|{SMALL})"
_ROUNDING = (
    rf"(?:to|with) {_COUNT} ?(?:decimal(?: place)?s?|d\.? ?p|significant (?:figure|digit)s?|sig\.? ?figs?|s\.? ?f)"
    rf"|(?:up |down )?to (?:the )?nearest (?:(?:{PLACE})s?(?: place)?|whole(?: number)?|[a-z]{{1,12}}"
    r"|[$£€]?[\d,.]{0,12}\d(?: ?(?:[mck]?[mgl]|cents|pence|minutes)\b)?)"
    rf"|to the (?:{PLACE}|one)s place"
)
_INSTRUCTION = (
    r"(?:(?:and |then )?(?:giv|writ|express|leav|round|stat|show|put)(?:e|ing|ting)?(?: off)? "
    r"(?:(?:your|the) (?:final )?(?:answers?|results?|solutions?) |it )?)?(?:correct |rounded (?:off )?|written )?"
)
_FORMS = "|".join(f"(?P<{name}>{pattern})" for name, pattern in {"rounding": _ROUNDING, **_NOTATIONS}.items())
_CLAUSE = re.compile(rf"(?<!\w)\(?{_INSTRUCTION}(?:{_FORMS})(?!\w)(?:\.?\))?", re.IGNORECASE)
_IN_A_UNIT = re.compile(rf"(?<!\w)\(?{_INSTRUCTION}(?:in|to|into|as) (?=([a-z][\w ./^]{{0,40}}?)\)?$)", re.IGNORECASE)
_UNIT_FIRST = re.compile(r"(?:convert|change|write|express) (?:in|to|into|as) ([a-z][a-z ^/23]{0,30}): ", re.IGNORECASE)
_METHOD = (
    r"(?:the )?(?:(?:long|short) (?:division|multiplication)|column (?:method|addition|subtraction)|elimination"
    r"|substitution|factori[sz]ing|factoring|completing the square|quadratic formula|order of operations"
    r"|b[ioe]dmas|pemdas|distributive (?:property|law)|grid method|mental maths?)(?: method)?"
)
_ASIDE = re.compile(
    r"(?<!\w)\(?(?:(?:and |you must )?show(?:ing)? (?:all )?(?:of )?(?:your |the )?"
    r"(?:work(?:ing)?s?(?: out)?|steps|method)"
    r"|(?:and )?(?:check|explain) your (?:answer|solution)s?"
    r"|(?:without|do not|don't) (?:use |using )?a calculator|step by step"
    rf"|(?:by|using) {_METHOD}|use (?:{_METHOD}|a calculator)(?: to)?"
    r"|please|thanks|thank you|(?:if|where) (?:necessary|needed|possible))(?!\w)\.?\)?[.!,]?"
    r"|[(\[]\d{1,2} (?:marks?|points?)[)\]]",
    re.IGNORECASE,
)
_ITEM_NUMBER = re.compile(
    r"(?:(?:Q|Question|Problem|Exercise|No\.|#) ?\d{1,3}[a-z]?(?:[.:)] ?| (?=[A-Z]))|\d{1,3}[a-z]?(?:\. |\) ?)"
    r"|[a-z][.)] |\((?:\d{1,3}|[a-z])\) (?=\d|[a-z]{2}))(?=[^=])",
    re.IGNORECASE,
)


def _trimmed(text: str) -> str:
    return re.sub(r"(?<!\.)\.$", "", text.strip(" ,;:?")).strip(" ,;:?")


def _rounding(words: str) -> str:
    words = re.sub(r"^with|to (?:the )?(?=nearest)", lambda m: "to" if m[0] == "with" else "to the ", words.lower())
    words = re.sub(r"to the (?!nearest)", "to the nearest ", words)
    words = re.sub(rf"({PLACE}|one)s?(?: place)?$", r"\1", words)
    form = asked_form(words)
    if form.step is None and form.figures is None:
        raise NotRead
    return words


def _with_clause(wanted: Wanted, kind: str, words: str) -> Wanted:
    if kind == "rounding" and not wanted.rounding:
        is_percent = re.search("(?i)nearest percent", words)
        return replace(wanted, rounding=_rounding(words), notation="percent" if is_percent else wanted.notation)
    if kind == "simplest" and wanted.notation:
        return wanted
    if kind == "rounding" or wanted.notation not in ("", "simplest", kind):
        raise NotRead
    return replace(wanted, notation=kind)


def split_request(text: str, has_measures: bool) -> tuple[str, Wanted]:
    """The question less its number, its asides, and the clauses at either end that ask for a form."""
    item = _ITEM_NUMBER.match(text)
    text, wanted = _trimmed(" ".join(_ASIDE.sub(" ", text[item.end() if item else 0 :]).split())), Wanted()
    text = re.sub(r"(?i)^round (up|down) (.+?) (?=to the nearest)", r"round \2 \1 ", text)
    if (start := _UNIT_FIRST.match(text)) and (unit := read_unit(start[1])):
        text, wanted = text[start.end() :], Wanted(unit=unit)
    while True:
        clauses = [m for m in _CLAUSE.finditer(text) if m.end() == len(text) or not re.search(r"\d", text[: m.start()])]
        if clause := next((m for m in clauses if text[m.end() : m.end() + 3] != " of"), None):
            wanted = _with_clause(wanted, clause.lastgroup or "", clause[clause.lastgroup or 0])
            text = _trimmed(f"{text[: clause.start()]} {text[clause.end() :].lstrip(' .,:')}")
            continue
        ends = _IN_A_UNIT.finditer(text) if has_measures and wanted.unit is None else ()
        if (end := next((m for m in ends if read_unit(m[1])), None)) is None:
            return " ".join(text.split()), wanted
        text, wanted = _trimmed(text[: end.start()]), replace(wanted, unit=read_unit(end[1]))


def with_percent_sign(value: Scalar, text: str) -> str:
    return f"{text}%" if isinstance(value, Number) else text


def in_two_units(large: Unit, small: Unit, given: Unit) -> Callable[[Scalar, str], str]:
    """Words an amount of the `given` unit as `2 h 15 min`."""

    def wording(value: Scalar, text: str) -> str:
        if not isinstance(value, Fraction) or value < 0:
            return text
        whole, rest = divmod(value * given.size, large.size)
        return f"{whole} {large} {format_number(rest / small.size)} {small}"

    return wording


def in_scientific_notation(value: Scalar, text: str) -> str:
    if not isinstance(value, Number) or not value:
        return text
    exponent = int(f"{float(value):.14e}".partition("e")[2])
    return f"{format_number(value / Fraction(10) ** exponent)} × 10^{exponent}"
