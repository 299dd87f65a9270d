"""Finds the numbers and times in raw text, as people write them."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from .number_words import CARDINALS, ORDINALS, PARTS, SCALES, SMALL, any_of, read_on, small_number
from .units import leading_unit
from .values import Clock, decimal_places, format_number

_MULTIPLES = {"twice": 2, "double": 2, "pair": 2, "couple": 2, "thrice": 3, "triple": 3, "trio": 3, "quadruple": 4}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}

# With commas as 1,200,000 or 12,00,000, or with spaces.
_GROUPED = r"\d{1,3}(?:,\d{3})+|\d{1,2}(?:,\d\d){1,6},\d{3}|"
_GROUPED += r"(?P<spaced>(?<!\d[ ])(?<![\w.,])[1-9]\d{0,2}(?:[ ]\d{3}){1,5}(?![ ]\d|[-/]))"
_DIGITS = rf"(?:(?:{_GROUPED})(?!\d)|\d{{1,40}})(?:\.\d{{1,40}})?|(?<![\w.])\.\d{{1,40}}"
_QUANTITY = re.compile(
    rf"""
      (?<![\d.:])(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?
        (?: \ ?(?P<meridiem>[ap])(?:\.\ ?m\b\.?|m\b)
          | (?(minute)(?<=:\d\d)|\ o'clock)\ in\ the\ (?P<daytime>morning|afternoon|evening)\b
          | \ o'clock )
    | (?<![\d.:])(?P<hour24>2[0-3]|[01]?\d):(?P<minute24>[0-5]\d)(?::(?P<second24>[0-5]\d))?
        (?![\d:])(?!\ (?:noon|midnight))
    | \b(?:12(?::00)?\ )?(?P<midday>noon|midday|midnight)\b
    | (?P<sign>(?<![\w)%°])(?<![\d)]\ )[-−])?(?P<currency>[$€£¥₹]\ ?)?(?P<late_sign>(?<=[$€£¥₹])[-−])?
      (?: (?:(?P<whole>\d{{1,9}})[ +])?(?P<top>\d{{1,9}})/(?P<bottom>[1-9]\d{{0,8}})(?![\d/]|[.,]\d)
        | (?P<digits>{_DIGITS})(?(currency)(?P<short_scale>{any_of(_SHORT_SCALES)}\b)?) )
    | \b(?P<count>{SMALL}|an?)[- ](?P<part>{any_of(PARTS)})s?\b(?![- ]grade)
        (?:(?:(?<=half)|(?<=quarter)|(?<=quarters))(?:[ ]of)?(?:[- ]a)?[- ](?P<part_scale>{any_of(SCALES)})\b)?
    | \b(?P<half>half)\b(?:[- ]a)?(?:[- ](?P<half_scale>{any_of(SCALES)})\b)?
    | \b(?:a[ ](?={any_of(SCALES)}\b))?(?P<words>{any_of(CARDINALS, SCALES)})\b
    | \b(?P<named>{any_of(ORDINALS, _MULTIPLES)})(?:(?<=le)[ds])?\b
    """,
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

    @property
    def may_be_two(self) -> bool:
        """`3 250` may be 3250, or 3 and then 250."""
        return bool(re.match(r"\d+ [1-9]\d\d(?! ?\d)", self.text)) and self.kind != "fraction"


def _time(match: re.Match[str]) -> Quantity:
    hour, minute = int(match["hour"] or match["hour24"] or 12), int(match["minute"] or match["minute24"] or 0)
    past = minute + Fraction(int(match["second"] or match["second24"] or 0), 60)
    morning, afternoon = (Clock((hour % 12 + half) * 60 + past) for half in (0, 12))
    if said := match["meridiem"] or match["daytime"] or match["midday"]:
        clocks = [morning if said.lower() in ("a", "morning", "midnight") else afternoon]
    else:  # In `from 1:15 to 3:30 pm`, the half of the day is understood.
        clocks = [Clock(hour * 60 + past, meridiem=False), *((morning, afternoon) if 0 < hour <= 12 else ())]
    # The parts are offered too: 3:20 may be a ratio, and whole hours are often subtracted as numbers.
    seconds = [str(int(second)) for second in match.group("second", "second24") if second]
    literals = (*map(str, clocks), str(hour), str(minute), *seconds)
    return Quantity(*match.span(), match[0], clocks[0], "time", literals[0], literals)


def _fraction(whole: str | None, top: int, bottom: int) -> tuple[Fraction, str, list[str]]:
    literals = [part for part in (whole, str(top), str(bottom)) if part]
    source = f"{whole} + {top} / {bottom}" if whole else f"{top} / {bottom}"
    return int(whole or 0) + Fraction(top, bottom), source, literals


def _is_one_number(match: re.Match[str]) -> bool:
    """Digits in spaced groups are not if they read as a list, or as a count and a size: `3 250 ml cans`."""
    lead, *groups = match["spaced"].split()
    if match["currency"] or any(group.startswith("0") for group in groups):
        return True
    after = match.string[match.end() : match.end() + 60].lstrip()
    unit = leading_unit(after)
    sizes_a_thing = unit and not after[: unit[1]].endswith("s") and re.match(r" [a-z]{2,}s\b", after[unit[1] :])
    return not (
        sizes_a_thing or (len(lead) == 3 and (len(groups) > 1 or re.match(r"(?:,|and) \d{1,3}\b(?! \d)", after)))
    )


def _magnitude(match: re.Match[str]) -> tuple[int, Fraction, str, list[str]]:
    """Where a match's number ends, its unsigned value, its source, and the literals that it is made of."""
    if match["top"]:
        return match.end(), *_fraction(match["whole"], int(match["top"]), int(match["bottom"]))
    if match["part_scale"]:
        share = Fraction(small_number(match["count"]), PARTS[match["part"].lower()])
        value = share * SCALES[match["part_scale"].lower()]
        return match.end(), value, format_number(value), [format_number(share)]
    if match["part"]:
        return match.end(), *_fraction(None, small_number(match["count"]), PARTS[match["part"].lower()])
    if match["half"] and not match["half_scale"]:
        return match.end(), *_fraction(None, 1, 2)
    if match["half"] or match["named"]:
        value = (
            Fraction(SCALES[match["half_scale"].lower()], 2)
            if match["half"]
            else Fraction((ORDINALS | _MULTIPLES)[match["named"].lower()])
        )
        return match.end(), value, format_number(value), ["0.5"] * bool(match["half"])
    if match["spaced"] and not _is_one_number(match):
        lead = match["spaced"].split()[0]
        return match.start("spaced") + len(lead), Fraction(lead), lead, [lead]
    digits = match["digits"] and re.sub(r"^\.", "0.", re.sub("[, ]", "", match["digits"]))
    if match["short_scale"]:
        value = Fraction(digits) * _SHORT_SCALES[match["short_scale"].lower()]
        return match.end(), value, format_number(value), [digits]
    spoken = (
        read_on(match.string, match.end(), Fraction(digits)) if digits else read_on(match.string, match.start("words"))
    )
    if spoken.parts:
        return spoken.end, *_fraction(str(spoken.parts[0]), *spoken.parts[1:])
    if digits and spoken.end == match.end():
        return match.end(), spoken.value, digits, [digits]
    return spoken.end, spoken.value, format_number(spoken.value), [digits or format_number(spoken.count)]


def _number(match: re.Match[str]) -> Quantity:
    end, value, source, literals = _magnitude(match)
    literals = [literal for literal in literals if "/" not in literal]
    if decimal_places(value) is not None and all(Fraction(literal) != value for literal in literals):
        literals.append(format_number(value))
    kind: Kind = "fraction" if "/" in source else "number"
    if (match["named"] or "").lower() in ORDINALS:
        kind = "ordinal"
    if match["sign"] or match["late_sign"]:
        value, source = -value, f"-({source})" if "+" in source else f"-{source}"
    quantity = Quantity(match.start(), end, match.string[match.start() : end], value, kind, source, tuple(literals))
    if match["currency"]:
        return replace(quantity, kind="money", currency=match["currency"].strip())
    suffix = _SUFFIX.match(match.string, end)
    if not suffix:
        return quantity
    quantity = replace(quantity, end=suffix.end(), text=quantity.text + suffix[0])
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
    found: list[Quantity] = []
    while match := _QUANTITY.search(text, found[-1].end if found else 0):
        found.append(_time(match) if any(match.group("hour", "hour24", "midday")) else _number(match))
    return tuple(found)


def leading_quantity(text: str) -> Quantity | None:
    """The quantity of a cell such as `$2 per pound`: it is in digits, opens the text, and is the only one."""
    found = [quantity for quantity in find_quantities(text.strip().removeprefix("+")) if not quantity.in_words]
    return found[0] if len(found) == 1 and found[0].start == 0 else None
