"""Finds the numbers and times in raw text, as people write them."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from .values import Clock, decimal_places, format_number

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
CARDINALS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "halve": 2, "quarter": 4}
_MULTIPLES = {"twice": 2, "double": 2, "pair": 2, "couple": 2, "thrice": 3, "triple": 3, "trio": 3, "quadruple": 4}


def _any_of(*vocabularies: dict[str, int]) -> str:
    return "(?:" + "|".join(sorted((w for v in vocabularies for w in v), key=len, reverse=True)) + ")"


_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,40})(?:\.\d{1,40})?|(?<![\w.])\.\d{1,40}"
_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})[- ](?:{'|'.join(_UNITS.split()[1:10])})|{_any_of(CARDINALS)})\b"
_SCALE = rf"{_any_of(SCALES)}\b"
_QUANTITY = re.compile(
    rf"""
      (?<![\d.:])(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))?\ ?(?P<meridiem>[ap])(?:\.\ ?m\b\.?|m\b)
    | (?<![\d.:])(?P<hour24>2[0-3]|[01]?\d):(?P<minute24>[0-5]\d)(?![\d:])
    | (?P<sign>(?<![\w)%°])(?<![\d)]\ )[-−])?(?P<currency>[$€£¥₹]\ ?)?(?P<late_sign>(?<=[$€£¥₹])[-−])?
      (?: (?:(?P<whole>\d{{1,9}})[ +])?(?P<top>\d{{1,9}})/(?P<bottom>[1-9]\d{{0,8}})(?![\d/]|[.,]\d)
        | (?P<digits>{_DIGITS})(?:[- ](?P<scale>{_SCALE}))? )
    | \b(?:(?P<count>{_SMALL.replace(" ", "[ ]")}|an?)[- ])(?P<part>{_any_of(_PARTS)})s?\b(?![- ]grade)
    | \b(?P<half>half)\b(?:[- ]a)?(?:[- ](?P<half_scale>{_SCALE}))?
    | \b(?P<words>(?:{_SMALL}|(?:a[ ])?{_SCALE})(?:[- ]{_SCALE}(?:(?:[ ]and)?[ ]{_SMALL})?){{0,8}}
         (?:(?<=hundred|ousand)(?:[ ]and)?[ ]{_SMALL})?)(?P<and_half>[- ]and[- ]a[- ]half\b)?
    | \b(?P<named>{_any_of(ORDINALS, _MULTIPLES)})(?:(?<=le)[ds])?\b
    """.replace("(?<=hundred|ousand)", "(?:(?<=hundred)|(?<=thousand))"),
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SUFFIX = re.compile(
    r" ?(?:(?P<percent>%|per ?cent\b)|(?P<angle>°(?! ?[CF]\b))|(?P<dollars>dollars?\b))", re.IGNORECASE
)

Kind = Literal["number", "money", "percent", "angle", "fraction", "time", "ordinal"]


@dataclass(frozen=True)
class Quantity:
    """A span of text that gives a number or a time.

    `source` writes it in the program language, and `literals` lists every literal that a program may take from
    it. The value of `15%` is 15.
    """

    start: int
    end: int
    text: str
    value: Fraction | Clock
    kind: Kind
    source: str
    literals: tuple[str, ...]
    currency: str = ""

    @property
    def in_words(self) -> bool:
        return self.text[0].isalpha()


def _words_value(words: str) -> int:
    total = group = 0
    for word in re.split(r"[- ]", words.lower()):
        if word in CARDINALS:
            group += CARDINALS[word]
        elif word in SCALES:
            group = (group or 1) * SCALES[word]
            if SCALES[word] >= 1000:
                total, group = total + group, 0
    return total + group


def _time(match: re.Match[str]) -> Quantity:
    hour, minute = int(match["hour"] or match["hour24"]), int(match["minute"] or match["minute24"] or 0)
    if match["meridiem"]:
        clock = Clock((hour % 12 + 12 * (match["meridiem"].lower() == "p")) * 60 + minute)
    else:
        clock = Clock(hour * 60 + minute, meridiem=False)
    # The parts are offered too: 3:20 may be a ratio, and whole hours are often subtracted as numbers.
    return Quantity(*match.span(), match[0], clock, "time", str(clock), (str(clock), str(hour), str(minute)))


def _fraction(whole: str | None, top: int, bottom: int) -> tuple[Fraction, str, list[str]]:
    literals = [part for part in (whole, str(top), str(bottom)) if part]
    source = f"{whole} + {top} / {bottom}" if whole else f"{top} / {bottom}"
    return int(whole or 0) + Fraction(top, bottom), source, literals


def _magnitude(match: re.Match[str]) -> tuple[Fraction, str, list[str]]:
    """The unsigned value of a match, its source, and the literals that it is made of."""
    if match["top"]:
        return _fraction(match["whole"], int(match["top"]), int(match["bottom"]))
    if match["part"]:
        return _fraction(None, _words_value(match["count"]) or 1, _PARTS[match["part"].lower()])
    if match["half"] and not match["half_scale"]:
        return _fraction(None, 1, 2)
    if match["and_half"]:
        return _fraction(str(_words_value(match["words"])), 1, 2)
    if match["digits"]:
        digits = re.sub(r"^\.", "0.", match["digits"].replace(",", ""))
        if not match["scale"]:
            return Fraction(digits), digits, [digits]
        value, parts = Fraction(digits) * SCALES[match["scale"].lower()], [digits]
    elif match["half"]:
        value, parts = Fraction(SCALES[match["half_scale"].lower()], 2), ["0.5"]
    elif match["words"]:
        value = Fraction(_words_value(match["words"]))
        parts = [str(_words_value(re.sub(rf"[- ]{_SCALE}$", "", match["words"].lower())) or 1)]
    else:
        value, parts = Fraction((ORDINALS | _MULTIPLES)[match["named"].lower()]), []
    return value, format_number(value), parts


def _number(match: re.Match[str]) -> Quantity:
    value, source, literals = _magnitude(match)
    if decimal_places(value) is not None and all(Fraction(literal) != value for literal in literals):
        literals.append(format_number(value))
    kind: Kind = "fraction" if "/" in source else "number"
    if (match["named"] or "").lower() in ORDINALS:
        kind = "ordinal"
    if match["sign"] or match["late_sign"]:
        value, source = -value, f"-({source})" if "+" in source else f"-{source}"
    quantity = Quantity(*match.span(), match[0], value, kind, source, tuple(literals))
    if match["currency"]:
        return replace(quantity, kind="money", currency=match["currency"].strip())
    suffix = _SUFFIX.match(match.string, match.end())
    if not suffix:
        return quantity
    quantity = replace(quantity, end=suffix.end(), text=match[0] + suffix[0])
    if suffix["percent"]:
        share = [format_number(abs(value) / 100)] if decimal_places(value / 100) is not None else []
        return replace(quantity, kind="percent", literals=(*literals, *share))
    return replace(quantity, kind="angle") if suffix["angle"] else replace(quantity, kind="money", currency="$")


@lru_cache(maxsize=4096)
def find_quantities(text: str) -> tuple[Quantity, ...]:
    """Every quantity in the text, in order.

    >>> [quantity.source for quantity in find_quantities("Twenty-one pens at $4.50, less 2 1/2")]
    ['21', '4.50', '2 + 1 / 2']
    """
    matches = _QUANTITY.finditer(text)
    return tuple(_time(match) if match["hour"] or match["hour24"] else _number(match) for match in matches)


def leading_quantity(text: str) -> Quantity | None:
    """The quantity of a cell such as `$2 per pound`: it is in digits, opens the text, and is the only one."""
    found = [quantity for quantity in find_quantities(text.strip().removeprefix("+")) if not quantity.in_words]
    return found[0] if len(found) == 1 and found[0].start == 0 else None
