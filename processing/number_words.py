"""Reads a number that is written in English words, or that goes on in them: `a hundred and forty`, `3 lakh`."""

import re
from dataclasses import dataclass
from fractions import Fraction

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
SCALES |= {"lakh": 10**5, "lakhs": 10**5, "crore": 10**7, "crores": 10**7}
PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "halve": 2, "quarter": 4}
PARTS |= {"hundredth": 100, "thousandth": 1000}


def any_of(*vocabularies: dict[str, int]) -> str:
    return "(?:" + "|".join(sorted((w for v in vocabularies for w in v), key=len, reverse=True)) + ")"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.ASCII)


_DIGIT = f"(?:{'|'.join(_UNITS.split()[1:10])})"
# In `twenty two-liter bottles`, the two belongs to the bottles.
SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:-{_DIGIT}|[ ]{_DIGIT}(?!-[a-z]))|{any_of(CARDINALS)})\b"
_SMALL, _SCALE = _pattern(SMALL), _pattern(rf"[- ]?({any_of(SCALES)})\b")
_NEXT_GROUP = _pattern(rf"(?:,? and |, |[- ])({SMALL})(?![- ]{any_of(PARTS)}s?\b)")
_DECIMALS = _pattern(rf" point((?: (?:{_DIGIT}|zero|oh|nought)\b){{1,12}}| {SMALL})")
_AND_A_PART = _pattern(rf"[- ]and[- ](an?|{_DIGIT})[- ]({any_of(PARTS)})s?\b(?! of\b| as\b)")


@dataclass(frozen=True)
class SpokenNumber:
    """`count` is the number before its last scale word, as 5 in `five million`. A mixed number keeps its `parts`."""

    value: Fraction
    count: Fraction
    end: int
    parts: tuple[int, int, int] | None = None


def small_number(words: str) -> int:
    """`a` is one."""
    return sum(CARDINALS.get(word, 1) for word in re.split("[- ]", words.lower()))


def _whole(text: str, value: Fraction, end: int, ceiling: int, in_words: bool) -> SpokenNumber:
    """Goes on from a count, through scale words below `ceiling` and the smaller groups that follow each."""
    count, last = value, 1
    while (word := _SCALE.match(text, end)) and last < (scale := SCALES[word[1].lower()]) < ceiling:
        count, value, last, end = value, value * scale, scale, word.end()
        if in_words and scale > 12 and (group := _NEXT_GROUP.match(text, end)):
            rest = _whole(text, Fraction(small_number(group[1])), group.end(), scale, in_words)
            following = _SCALE.match(text, rest.end)
            # `two hundred and three hundred` is two numbers, and `two hundred and three thousand` is one.
            if rest.value < scale and not (following and (scale > 100 or SCALES[following[1].lower()] <= scale)):
                count = value = value + rest.value
                end = rest.end
    return SpokenNumber(value, count, end)


def read_on(text: str, start: int, digits: Fraction | None = None) -> SpokenNumber:
    """The number whose first word is at `start` or, given its `digits`, whose words may follow there."""
    small = _SMALL.match(text, start) if digits is None else None
    first = Fraction(small_number(small[0]) if small else 1) if digits is None else digits
    number = _whole(text, first, small.end() if small else start, 10**13, digits is None)
    if digits is None and (decimals := _DECIMALS.match(text, number.end)):
        figures = [0 if word in ("oh", "nought") else small_number(word) for word in decimals[1].lower().split()]
        written = str(sum(figures)) if figures[0] >= 20 else "".join(map(str, figures))
        return _whole(text, number.value + Fraction(f"0.{written}"), decimals.end(), 10**13, False)
    if number.value.denominator == 1 and number.value < 1000 and (part := _AND_A_PART.match(text, number.end)):
        top, bottom = small_number(part[1]), PARTS[part[2].lower()]
        scaled = _whole(text, number.value + Fraction(top, bottom), part.end(), 10**13, False)
        return (
            scaled
            if scaled.end > part.end()
            else SpokenNumber(scaled.value, scaled.value, scaled.end, (int(number.value), top, bottom))
        )
    return number
