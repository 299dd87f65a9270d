"""Cuts written maths into numbers, letters, operators and the words of a request. Any other word is not read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from .errors import ProgramError
from .input_maths_notation import FRACTION, ROOT, Notation, NotRead
from .limits import MAX_DIGITS, MAX_WRITTEN_SYMBOLS
from .number_words import CARDINALS, ORDINALS, PARTS, SCALES, SMALL, any_of, read_on, small_number
from .program_syntax import Binary, Name, Neg, Node, Num
from .units import CURRENCY_SIGNS, Unit, leading_unit, read_unit
from .values import decimal_places, format_number

ASK = (
    r"(?:work|figure|find) out|calculate|compute|evaluate|determine|find|what(?: is| are|'s|s| does| do you get(?: when"
    r" you| if you)?)|how much is|tell me|give|state|list|please|(?:can|could) you"
    r"|which(?: of (?:these|the following))? is(?= the )"
)
_OF = (
    r"(?: (?:of|for))?(?: (?:the following|these|this|the))?"
    r"(?: (?:(?:set|list) of )?(?:numbers|values|data set|data|list|set))?(?: ?:)?"
)
_LARGER, _SMALLER = "(?:more|greater|larger|bigger)", "(?:less|fewer|smaller)"
# By kind. Of two phrases that start alike, the longer comes first.
PHRASES = {
    "remainder": r"remainder (?:when|if|of|from)",
    "ask": rf"{ASK}|(?:values?|result|answer|solutions?|roots)(?: of| to| for)?|answer|complete"
    r"|(?:fill in )?(?:the )?(?:missing (?:number|value)|blank|box)(?: in)?",
    "solve": r"solve|(?:add|subtract|multiply|divide)(?=[:.] [^,]*[-+×*÷/])",
    "simplify": r"simplify|(?:collect|combine|(?:by )?(?:collecting|combining))(?: the)? like terms|cancel(?: down)?"
    r"|reduce(?! .* by )|rationali[sz]e(?: the denominator(?: of| in)?)?",
    "expand": r"expand|multiply out|remove(?= the brackets)",
    "factorise": r"factori[sz]e|factor",
    "write": r"write(?: down)?|rewrite|express|convert|change|turn|round(?: off)?",
    "filler": r"(?:(?:this|these|following|simultaneous|linear|quadratic|compound|system of|pair of) )*"
    r"(?:equations?|inequalit(?:y|ies)|expression|proportion|system|calculation|brackets|fraction|decimal)"
    r"|following|this|fully|completely|simultaneously|exactly|substitute",
    "if": r"if|when|where|given(?: that)?|such that|so that|suppose(?: that)?|let|for|with",
    "<=": rf"<=|≤|is {_SMALLER} than or equal to|is at most",
    ">=": rf">=|≥|is {_LARGER} than or equal to|is at least",
    "<": rf"<|is {_SMALLER} than",
    ">": rf">|is {_LARGER} than",
    "=": r"=|is equal to|equal to|equals?|is the same as|is|makes?|gives",
    "_": r"_|(?:what|which) number|what|how (?:much|many)",
    "above": rf"{_LARGER} than",
    "below": rf"{_SMALLER} than|(?:subtracted|taken away|taken) from|off(?: of)?",
    "up by": r"increased by",
    "down by": r"(?:decreased|reduced|diminished) by",
    "+": r"\+|plus|added to",
    "-": r"-|minus|negative|less",
    "*": r"[*×·•]|times(?: by| as (?:much|many|large|big) as)?|multiplied (?:by|with)|(?:lots|groups|sets) of",
    "/": r"[/÷]|divided by|over|out of|shared (?:equally )?(?:by|between|among)",
    "into": r"divided into",
    "^": r"\^|(?:raised )?to the power(?: of)?",
    "%": r"%|per ?cent",
    "squared": r"squared",
    "cubed": r"cubed",
    "√": r"√|sqrt",
    "square root": r"square root(?: of)?",
    "cube root": r"cubed? root(?: of)?",
    "square": r"square of",
    "cube": r"cube of",
    "reciprocal": r"reciprocal of",
    "opposite": r"opposite of",
    "abs": r"absolute value of|abs",
    "!": r"!|factorial",
    "twice": r"twice|double",
    "triple": r"thrice|triple|treble",
    "halve": r"halve",
    "sum": rf"(?:sum|total){_OF}",
    "product": rf"product{_OF}",
    "difference": r"difference (?:of|between)",
    "quotient": r"quotient of",
    "gcd": rf"(?:gcd|gcf|hcf|(?:greatest|highest|largest) common (?:factor|divisor)(?: \(\w{{3}}\))?){_OF}",
    "lcm": rf"(?:lcm|(?:least|lowest|smallest) common multiple(?: \(lcm\))?){_OF}",
    "mean": rf"(?:(?:arithmetic )?mean(?: average)?|average){_OF}",
    **{name: name + _OF for name in ("median", "mode", "range")},
    "add": r"add(?: up| together)?",
    "subtract": r"subtract|take away|take",
    "multiply": r"multiply",
    "divide": r"divide",
    "increase": r"increase",
    "decrease": r"decrease|reduce",
    "from": r"(?:away )?from",
    "pi": r"π|pi",
    **{word: word for word in ("of", "and", "by", "to", "then", "the", "in")},
}
ONE = Num("1")
_KINDS = list(PHRASES)
_PHRASE = re.compile("|".join(rf"({p})(?:(?<![a-z])|(?![a-z']))" for p in PHRASES.values()), re.IGNORECASE)
_GROUPED = r"(?<!\d,)[1-9](?:\d{0,2}(?:,\d{3})+|\d?(?:,\d\d)+,\d{3})(?!,?\d)|(?<!\d )[1-9]\d{0,2}(?: \d{3})+(?! ?\d|/)"
_DIGITS = re.compile(rf"(?P<digits>(?:{_GROUPED}|0(?!\d)|[1-9]\d*)(?:\.\d+)?|(?<!\d)\.\d+)(?!\.?\d|\.\.)", re.ASCII)
_EXPONENT = re.compile(r"[eE]([-+]?)(\d{1,3})(?![\w.])", re.ASCII)
_MIXED = re.compile(rf"(\d{{1,9}})(?: (\d{{1,9}})/(\d{{1,9}})(?![\d^/]|\.\d)| ?{FRACTION}⟦(\d{{1,9}})⟧⟦(\d{{1,9}})⟧)")
_HYPHENATED = re.compile(r"(\d{1,9})-(\d{1,9})/(\d{1,9})(?![\w^/]|\.\d)")
_TIGHT = re.compile(r"(?<![\^√/])(?<!\^-)(0|[1-9]\d{0,30})( ?)/\2([1-9]\d{0,30})(?![\d!]| ?\^|[.,]\d| squared| cubed)")
_PART = re.compile(rf"({SMALL}|an?|\d{{1,4}})[- ]({any_of(PARTS)})(s?)\b|half\b|quarter(?= of)", re.IGNORECASE)
_WORDS = re.compile(rf"(?:a (?={any_of(SCALES)}\b))?({any_of(CARDINALS, SCALES)})\b", re.IGNORECASE)
_PLACE = re.compile(r" (?:(one|unit)|(ten)|(hundred)|(thousand))s\b", re.IGNORECASE)
_ORDINAL = rf"(?:({any_of(ORDINALS)})|(\d{{1,3}})(?:st|nd|rd|th))"
_POWER = re.compile(rf"(?:raised )?to the {_ORDINAL}(?: power)?\b", re.IGNORECASE)
_ROOT = re.compile(rf"{_ORDINAL} root of\b", re.IGNORECASE)
_LETTERS = re.compile(r"[A-Za-z]+")
_CURRENCIES = {sign: read_unit(name) for name, sign in CURRENCY_SIGNS.items()}


@dataclass(frozen=True)
class Token:
    """`tight` says that no space comes before it."""

    kind: str
    text: str
    node: Node = ONE
    unit: Unit | None = None
    tight: bool = False

    @property
    def in_words(self) -> bool:
        return self.text[:2].isalpha()


def number(value: Fraction | int) -> Node:
    if value < 0:
        return Neg(number(-value))
    if decimal_places(Fraction(value)) is None:
        return Binary("/", Num(str(value.numerator)), Num(str(value.denominator)))
    return Num(format_number(Fraction(value)))


def _fraction(top: object, bottom: object, whole: object = None) -> Node:
    part = Binary("/", Num(str(top)), Num(str(bottom)))
    return Binary("+", Num(str(whole)), part) if whole else part


def _fraction_at(text: str, place: int, notation: Notation) -> Token | None:
    if match := _MIXED.match(text, place):
        top, bottom = int(match[2] or match[4]), int(match[3] or match[5])
        if top >= bottom:
            return None
        return Token("mixed", match[0], _fraction(top, bottom, match[1]))
    if (match := _HYPHENATED.match(text, place)) and int(match[2]) < int(match[3]):
        # Americans write 2-3/4 for a mixed number. It stands out where the other signs have spaces.
        stands_out = notation.measures or re.search(rf"(?i) [-+×÷*] |^(?:{PHRASES['write']})", text)
        if stands_out and notation.usual("hyphen"):
            return Token("mixed", match[0], _fraction(match[2], match[3], match[1]))
    if match := _TIGHT.match(text, place):
        runs_on = re.match(r"[A-Za-z(\[√π]", text[match.end() : match.end() + 1]) and not notation.measures
        if not runs_on and (not match[2] or (re.search("÷|divided", text) and notation.usual("fraction"))):
            return Token("fraction", match[0], _fraction(match[1], match[3]))
    if (match := _PART.match(text, place)) and not (match[2] and re.search("cent|dime|nickel|penn|dollar|\\$", text)):
        top = int(match[1]) if (match[1] or "").isdecimal() else small_number(match[1] or "a")
        if (top == 1) == bool(match[3]):
            raise NotRead  # `twenty-fifth` is no fraction.
        return Token("fraction", match[0], _fraction(top, PARTS[(match[2] or match[0]).lower()]))
    return None


def _number_at(text: str, place: int, notation: Notation) -> Token | None:
    if match := _DIGITS.match(text, place):
        digits = re.sub(r"^\.", "0.", re.sub("[, ]", "", match[0]))
        if len(digits) > MAX_DIGITS:
            raise ProgramError(f"A number has more than {MAX_DIGITS} digits.")
        if (power := _EXPONENT.match(text, match.end())) and not (power[1] and notation.products):
            ten = Binary("^", Num("10"), number(int(power[1] + power[2])))
            return Token("number", text[place : power.end()], Binary("*", Num(digits), ten))
        if named := _PLACE.match(text, match.end()):
            size = number(10 ** ((named.lastindex or 1) - 1))
            return Token("number", text[place : named.end()], Binary("*", Num(digits), size))
        spoken = read_on(text, match.end(), Fraction(digits))
        if spoken.end == match.end():
            return Token("number", match[0], Num(digits))
    elif match := _WORDS.match(text, place):
        spoken = read_on(text, match.start(1))
    else:
        return None
    if spoken.parts:
        return Token("mixed", text[place : spoken.end], _fraction(*spoken.parts[1:], spoken.parts[0]))
    return Token("number", text[place : spoken.end], number(spoken.value))


def _letters(word: str, before: str, notation: Notation) -> list[Token]:
    """In algebra, `ab` is a product if it has a coefficient, or its letters are in order or also stand alone."""
    in_order = list(word) == sorted(set(word)) and word.islower() and not re.match("[aeou][^bcxyz]|.[aeou]", word)
    is_product = notation.products and len(word) < 4 and not re.fullmatch(r"[\d)] ", before)
    has_coefficient = before[-1:].isdecimal() and word not in ("st", "nd", "rd", "th", "am", "pm")
    if notation.measures or "i" in word.lower():
        raise NotRead
    if len(word) > 1 and not (is_product and (has_coefficient or in_order or set(word) <= notation.letters)):
        raise NotRead
    kind = "function" if word in notation.functions else "letter"
    return [Token(kind, letter, Name(notation.name(letter)), tight=True) for letter in word]


def _tokens_at(text: str, place: int, last: str, notation: Notation) -> list[Token]:
    for kind, pattern in (("power", _POWER), ("root", _ROOT)):
        if match := pattern.match(text, place):
            return [Token(kind, match[0], number(int(match[2] or ORDINALS[match[1].lower()])))]
    if found := _fraction_at(text, place, notation) or _number_at(text, place, notation):
        return [found]
    follows_number = last in ("number", "fraction", "mixed", "_", ")", "pi", "⟧")
    word = _LETTERS.match(text, place)
    if word and notation.measures:
        if follows_number and (unit := leading_unit(text[place:])):
            return [Token("unit", text[place : place + unit[1]], unit=unit[0])]
        if word[0].lower() in ("a", "an"):
            return [Token("number", word[0])]
    if match := _PHRASE.match(text, place):
        return [Token(_KINDS[(match.lastindex or 1) - 1], match[0])]
    if word:
        return _letters(word[0], text[:place][-2:], notation)
    if text[place] in _CURRENCIES:
        return [Token("money", text[place], unit=_CURRENCIES[text[place]])]
    if text[place] not in f"()[]⟦⟧|,;:.?{FRACTION}{ROOT}":
        raise NotRead
    return [Token(text[place], text[place])]


def scan(text: str, notation: Notation) -> Iterator[Token]:
    place, last = 0, ""
    while place < len(text):
        if text[place] == " ":
            place += 1
            continue
        first, *others = _tokens_at(text, place, last, notation)
        yield from (replace(first, tight=text[place - 1 : place] != " "), *others)
        place, last = place + len(first.text) + len(others), first.kind


def tokens(text: str, notation: Notation) -> list[Token]:
    found = list(islice(scan(text, notation), MAX_WRITTEN_SYMBOLS + 1))
    if len(found) > MAX_WRITTEN_SYMBOLS:
        raise ProgramError(f"The question has more than {MAX_WRITTEN_SYMBOLS} numbers and symbols. Make it shorter.")
    return found
