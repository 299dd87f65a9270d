"""Puts written maths into one spelling that keeps its grouping, and says what its letters stand for."""

import re
import unicodedata
from dataclasses import dataclass, field

from .number_words import CARDINALS
from .units import read_unit

# Marks that cleaning leaves alone. A fraction is `FRACTION⟦top⟧⟦bottom⟧`, and a root `ROOT⟦degree⟧`, then its operand.
FRACTION, ROOT = "⨸", "⎷"
_RAISED, _LOWERED = "[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]", "[₀-₉]"
_ARGUMENT = r"\s*(\d|[a-z](?![a-z])|\{[^{}]{1,80}\})"
_RECURRING = re.compile(
    r"(?<![\d.,])(\d{1,9})\.(\d{0,6}?)(?:\\(?:overline|bar) ?\{(\d{1,6})\}|\\dot ?\{(\d)\}|(\d)[\u0305\u0307]"
    r"|(?<=\.)(\d) (?:recurring|repeating)|(\d{1,3}?)\7{2,20}(?:\.\.\.|…))(?![\d.]\d|\d|\\dot)"
)
_BEFORE_CLEANING = {
    r"(?<![\w*)])\*\*(?=\S)([^*]{1,300})(?<=\S)\*\*(?![\w(])|^\s{0,9}[•*] ": r"\1",
    r"(?<![\\\d])\$\$?(?=[^$]{0,500}\\[a-z])([^$]{1,500})(?<!\\)\$\$?(?!\.?\d)": r"\1",
    r"\\(?:underline|boxed|fbox)\{(?:\\(?:hspace|phantom)\{[^{}]{0,20}\}|\\q?quad|[\s\\,;~?])*\}|\\Box\b": " _ ",
    r"\\(?:text|textbf|mathrm|mathbf|mbox|operatorname)\{([^{}]*)\}": r" \1 ",
    r"\\(?:begin|end)\{(?:cases|aligned|align\*?)\}|&(?= ?=)|\\[bB]igg?[lr]?(?![a-z])": " ",
    r"\\\\|(?<=\S)[ \t\r]{0,40}\n(?=[^\n=<>≤≥]{1,200}[=<>≤≥])(?!\s*[-+=×÷*/] )": " ; ",
    r"\\[lr]?vert(?![a-z])": "|",
    r"\{,\}": ",",
    r"\n[ \t]{0,40}[-_–—]{3,80}\s{0,9}\Z": "",  # The rule under a sum in columns.
    r"(?<![\w)])⁻(?=[0-9])": "-",
    r"(?<![\w)])⁺(?=[0-9])": "+",
    rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}": rf"{FRACTION}{{\1}}{{\2}}",
    r"\\[dtc]?frac(?![a-z])": FRACTION,
    r"\\sqrt\s*\[(\w{1,9})\]": rf"{ROOT}{{\1}}",
    "∛": f"{ROOT}{{3}}",
    "∜": f"{ROOT}{{4}}",
    rf"(?<![\w)])({_RAISED}{{1,9}})√": rf"{ROOT}{{\1}}",
    rf"({_RAISED}{{1,9}})[/⁄]({_LOWERED}{{1,9}})": rf"{FRACTION}{{\1}}{{\2}}",
    rf"(?<![{{⁰¹²³⁴-⁹])({_RAISED}+)": r"^{\1}",
    r"\{\{([^{}]*)\}\}": r"{\1}",
    r"\\\{": "(",
    r"\\\}": ")",
}
_AFTER_CLEANING = {
    r"[□☐▢◻⬜]|\[ ?\??\ ?\]|\( ?\??\ ?\)|_+": "_",
    r"(?<=[=]) ?(?:\.{3,}|\?+)|(?:(?<=[-+×÷*/·:(⟦,$£€])|(?<=[-+×÷*/·:,] )|^)\?|\?(?= ?[-+×÷*/·=%])": " _",
    r"(?<=\d[xX] )\?(?= ?=)|(?<= [xX] )\?": "_",
    r"\*\*": "^",
    " & ": " and ",
    "=<": "≤",
    # A system's equations are often numbered.
    r"(?<=[\w)]) (?:\.{2,} ?)?[(\[]1[)\]]((?: ?[;,]| and) [^=]+=[^=]*?[\w)]) (?:\.{2,} ?)?[(\[]2[)\]]": r"\1",
    # The marks that an exam paper gives.
    r"(?<=[\d)]) \[\d\]$|(?<=[.?_]) [(\[]\d[)\]]$": "",
    r"(?<=[a-z])\^⟦([23])⟧(?![\w(⟦])": r"^\1",
    r"(?<=\d) ?¢": " cents",
}
_MAYBE_TIMES = re.compile(r"(?:(?<![A-Za-z])([A-Za-z]{1,12}) |(?<=[\d)\]⟧%!_π])( ?))([xX])(?![A-Za-z])( ?)")
_NUMBER_AHEAD = re.compile(rf"[\d$£€₹_]|\.\d|(?<= )(?:[{FRACTION}√π]|(?:{'|'.join(CARDINALS)})\b)")
_LONE_LETTER = re.compile(r"(?<![A-Za-z'])[A-Za-z](?![A-Za-z'])")
_ASKS_FOR_ALGEBRA = re.compile(
    r"\b(?:simplif|expand|factor|solve|multiply out|like terms)|(?<![\d ]) ?\b[a-z] ?= ?-?\d|^[a-z] ?=", re.IGNORECASE
)


class NotRead(Exception):
    """Some word or symbol is not understood."""


def _as_a_fraction(recurring: re.Match[str]) -> str:
    start, block = recurring[1] + recurring[2], recurring[recurring.lastindex or 0]
    return rf"\frac{{{int(start + block) - int(start)}}}{{{'9' * len(block)}{'0' * len(recurring[2])}}}"


def keep_grouping(text: str) -> str:
    r"""For raw text, since cleaning writes both `\frac{1}{2}x` and `\frac{1}{2x}` as `1/2x`."""
    text = re.sub("[¼-¾⅐-⅞]", lambda m: r"\frac{%s}{%s}" % tuple(_normal(m[0]).split("⁄")), text)  # noqa: UP031
    text = _RECURRING.sub(_as_a_fraction, text)
    for pattern, replacement in _BEFORE_CLEANING.items():
        text = re.sub(pattern, replacement, text)
    return re.sub(f"{_RAISED}|{_LOWERED}(?=.{{0,8}}}})", lambda m: _normal(m[0]), text).translate({123: "⟦", 125: "⟧"})


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def as_typed(text: str) -> str:
    """Without our own marks."""
    text = re.sub(rf"(\d?){FRACTION}⟦(\w+)⟧⟦(\w+)⟧", lambda m: f"{m[1]} {m[2]}/{m[3]}".strip(), text)
    text = re.sub(r"⟦(\d+)⟧", r"\1", text.replace("⟧⟦", "⟧/⟦").replace(FRACTION, "").replace(ROOT, "root "))
    return text.replace("⟦", "(").replace("⟧", ")")


def _with_times_signs(text: str) -> str:
    """An `x` between two numbers multiplies. So does one before a bracket or a letter, unless `x` is an unknown."""
    sure, possible = [], []
    has_right_side = re.search(r"[=<>≤≥] ?[^ _]|(?i:simplif|expand|factor|solve)", text) and "_" not in text
    for match in _MAYBE_TIMES.finditer(text):
        word, place = match[1], match.start(3)
        if word and not (len(word) == 1 or word.lower() in CARDINALS or read_unit(word)):
            continue
        is_spaced = (word or match[2]) and match[4]
        if _NUMBER_AHEAD.match(text, match.end()):
            sure.append(place)
        elif re.match(r"[(\[⟦]|(?<= )(?:-[\d.]|[A-Za-z]\b)", text[match.end() : match.end() + 2]) or (
            is_spaced and re.match(r"-[\d.]|[A-Za-z]\b|what", text[match.end() : match.end() + 4])
        ):
            possible += [place] * bool(is_spaced or not has_right_side)
    others = {m.start() for m in _LONE_LETTER.finditer(text) if m[0] in "xX"} - {*sure, *possible}
    if others and any(text[place + 1].isdecimal() for place in sure):
        raise NotRead  # 2x2 + 3x may have lost its superscript.
    is_unknown = others or (has_right_side and len(possible) == len(_LONE_LETTER.findall(text)) - len(sure) > 0)
    times = {*sure, *(() if is_unknown else possible)}
    return "".join("×" if place in times else character for place, character in enumerate(text))


def one_spelling(text: str) -> str:
    """For cleaned text. Every blank becomes `_`."""
    for pattern, replacement in _AFTER_CLEANING.items():
        text = re.sub(pattern, replacement, text)
    if re.search(r"\bM[Lg]\b|\dM[Lg]\b", text):
        raise NotRead  # Megalitres, or millilitres in capitals.
    if "£" in text or (re.search(r"\dp\b|pence", text) and "pound" in text):
        text = re.sub(r"(?<=[\d_]) ?p\b|(?<=\bin )p\b", " pence", re.sub(r"\bpounds?\b", "gbp", text))
    if not re.search(r"° ?[CFK]\b|π|\b(?:pi|rad)", text):
        text = re.sub(r"(?<=[\w)])°(?! ?\d)", "", text)
    if "$" in text:
        text = re.sub(r"(?<=\d) ?c\b", " cents", text)
    return _with_times_signs(" ".join(text.split()))


@dataclass
class Notation:
    """What holds for the whole of one question.

    `measures` says that `m` is a metre and not an unknown. Where notation has two readings, its kind is added to
    `met`, and the usual one is taken unless the kind is `turned`.
    """

    letters: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    measures: bool = False
    products: bool = False
    turned: str | None = None
    met: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, turned: str | None = None) -> "Notation":
        is_equation = bool(re.search(r"[=<>≤≥] ?[^ _]", text)) and "_" not in text
        is_algebra = is_equation or bool(_ASKS_FOR_ALGEBRA.search(text))
        words = re.findall(r"(?<=[\d_⟧])( ?)([A-Za-z]+)|\b(?:many|an?|one|to|into) ([A-Za-z]{2,})", text)
        named = [(space, word or other) for space, word, other in words if read_unit(word or other)]
        measures = re.search("[$£€₹]", text) or any(
            (len(word) > 1 and not (is_algebra and word == "in")) or (space and not is_algebra) for space, word in named
        )
        functions = frozenset(re.findall(r"(?<![\w)])([fgh])\([a-z]\) ?=", text))
        return cls(frozenset(_LONE_LETTER.findall(text)), functions, bool(measures), is_algebra, turned)

    def usual(self, kind: str) -> bool:
        """Whether to take the usual of two readings."""
        self.met += [kind] * (kind not in self.met)
        return kind != self.turned

    def name(self, letter: str) -> str:
        """The language has no capitals."""
        return f"big_{letter.lower()}" if letter.isupper() and letter.lower() in self.letters else letter.lower()

    def with_own_letters(self, text: str) -> str:
        """For an expression that the executor wrote."""
        for letter in filter(str.isupper, self.letters):
            text = re.sub(rf"(?<!big_){self.name(letter)}(?!ig_)", letter, text)
        return text.replace("·", "")
