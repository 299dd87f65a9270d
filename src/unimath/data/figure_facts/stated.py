"""Finds the facts that a training text states in notation or in a set phrase. It makes labels, and never solves."""

import re
from collections.abc import Iterator

from ...processing.errors import ProgramError
from ...processing.figure_syntax import CORNERS, POINT, parse_facts

_SHAPES = "|".join(name for name in CORNERS if name != "figure")
_KIND = rf"(?:(?:right|isosceles|equilateral|regular) )*(?:{_SHAPES})"
_AND = r"(?:, and |, | and |,)"
_PARTS = {
    "P": rf"{POINT}(?![\w'])",
    "Ps": rf"{POINT}(?:{_AND}{POINT})*(?![\w'])",
    "S": rf"(?:{POINT}){{2}}(?![\w'])",
    "Ss": rf"(?:{POINT}){{2}}(?:{_AND}(?:{POINT}){{2}}(?! ?[∥⊥=:/+]))*(?![\w'])",
    "L": rf"(?:(?:{POINT}){{2}}|[a-z]\d?)(?![\w'])",
    "N": rf"(?:{POINT}){{3,}}",
    "C": rf"circle(?: {POINT}(?![\w']))?",
    "A": rf"angle (?:(?:{POINT})+|\d+)",
    "K": _KIND,
    "F": rf"(?:{_KIND} )?(?:{POINT}){{3,}}",
    "is": r"(?:is|are|lies?|be|falls?)",
    "meets": r"(?:intersect|meet|cross)\w*(?: with)?(?: extended line of| extension of)?",
}
_ATOM = (
    rf"(?:area triangle {_PARTS['N']}|{_PARTS['A']}|arc (?:{POINT})+|(?:sin|cos|tan) ?(?:angle )?(?:{POINT})+"
    rf"|(?:sin|cos|tan)|(?:{POINT}){{2}}(?![A-Za-z])|\d+(?:\.\d+)?|(?<![A-Za-z])[a-zα-ω](?![A-Za-z])|[-+*/^√:=]|\((?!\))|(?<!\()\))"
)
NOTATION = re.compile(rf"(?<![A-Za-z]){_ATOM}(?: ?{_ATOM})*")

# Words that say nothing about the figure go, and the others get one spelling.
_SPELLINGS = (
    (r"(?<=\d) ?(?:[cdkm]m|m(?=[,.]| [a-z]{2}))\b(?:\^2)?|°|\\overline|\u200b", ""),
    (r"\bm ?(?=∠|⌒|\\widehat)", ""),
    (r"∠ ?(?=[α-ω])", " "),
    (r"\b(?:[Rr]t|RT|right[- ]angled?) ?(?=△|triangle)", "right "),
    (r"\bS_?\(? ?△ ?([A-Z]{3})\)?", r"area △\1"),
    (r"(?:angle )?∠", " angle "),
    (r"(?:[Tt]riangle )?△", " triangle "),
    (r"(?:[Cc]ircle )?⊙", " circle "),
    (r"(?:parallelogram )?▱", " parallelogram "),
    (r"(?:arc )?(?:⌒|\\widehat)", " arc "),
    (r"[×·•]", "*"),
    (r"\s+", " "),
    (r"\b(\d+) \1\b", r"\1"),
    (r"\b[A-Z][a-z]+", lambda word: word[0].lower()),
    (r"\bdiamond\b", "rhombus"),
    (r"\b(?:the|both|all|respectively|just|exactly|also|moving|straight|any|two|three|four|an|a(?= [a-z]{3}))\b ?", ""),
    (r"\b(?:vertex|vertices)\b", "point"),
    (r"\b(?:points?|(?:line )?segments?|lines?|rays?|edges?|sides?|diagonals?)(?: of)? (?=[A-Z]|[a-z]\d?\b)", ""),
    (r" +(?=[,.])", ""),
)
_PHRASES = (
    (r"<Ps>(?: <is>)?(?: points?)? on <C>", "{0+} on {1}"),
    (r"<C> pass(?:es)?(?: through)? <Ps>", "{1+} on {0}"),
    (r"<Ps> <is>(?: points?)? on (?:extended line of|extension of|extension line of|extended) <S>", "{0} beyond {1}"),
    (r"extend <S> to <P>", "{1} beyond {0}"),
    (r"<Ps> <is>(?: points?)? on <Ss>", "{0} on {1}"),
    (r"<Ps> <is>(?: points?)? on (?:minor |inferior )?(arc [A-Z]{2,3})", "{0} on {1}"),
    (r"<S>(?: and|,) <S> <meets> at <P>", "{0} meets {1} at {2}"),
    (
        r"<S>(?<!of ..)(?: bisects <A>| ?[∥⊥] ?<S>)?(?:,| and|, and|, which)?(?: it)? <meets> <Ss> at <Ps>",
        "{0} meets {3} at {4}",
    ),
    (r"<S>(?<!of ..) <meets> <S> at <P>,?(?: and)? <meets> <S> at <P>", "{0} meets {3} at {4}"),
    (r"<meets> <Ss> at <Ps>", "{1} on {0}"),
    (r"<S> <meets> <C> at <Ps>", "{0} meets {1} at {2}"),
    (r"<Ss> <is> diameters?(?: of <C>)?", "{0} diameter {1|circle}"),
    (r"<S> <is> diameter of <P>", "{0} diameter circle {1}"),
    (r"diameter of <C> is <S>", "{1} diameter {0}"),
    (r"diameter <S>(?: of <C>)?", "{0} diameter {1|circle}"),
    (r"<Ss> <is> chords?(?: of <C>)?", "{0} on {1|circle}"),
    (r"chord <S>(?: of <C>)?", "{0} on {1|circle}"),
    (
        r"<Ss>(?: <is>)? tangents?(?: lines?)?(?: to| of)? <C>"
        r"(?:(?: at| to|, (?:and )?tangent points? <is>) <Ps>|, (?:and )?<Ps> <is> tangent point)?",
        "{0} tangent {1} at {2}{3}",
    ),
    (r"<Ss>(?: <is>)? tangents?(?: to| of)? <P>(?: at <Ps>)?", "{0} tangent circle {1} at {2}"),
    (r"<C> <is> tangent to <Ss>(?: at <Ps>)?", "{1} tangent {0} at {2}"),
    (r"points? of <F> <is> on <C>", "{0} inscribed {1}"),
    (r"<Ps> <is>(?: points?)? on (O)\b", "{0+} on circle {1}"),
    (r"<S> and <C> <is> tangent(?: to| at) <P>", "{0} tangent {1} at {2}"),
    (r"<C> and <S> <is> tangent(?: to| at) <P>", "{1} tangent {0} at {2}"),
    (r"<F> (?:<is> )?inscribed (?:in|with|to|on) <C>", "{0} inscribed {1}"),
    (r"<F> <is> inscribed \w+ of <C>", "{0} inscribed {1}"),
    (r"<C> <is> circum\w+(?: circle)? of <F>", "{1} inscribed {0}"),
    (r"<C> <is> (?:inscribed circle of|incircle of|inscribed in) <F>", "{0} inscribed {1}"),
    (r"<Ps> <is> midpoints? (?:of|on) <Ss>", "{0} midpoint {1}"),
    (r"<Ps> <is> midpoints of legs", "{0+} midsegment trapezoid"),
    (r"<S>(?: <is>)? (?:bisects|(?:angle |angular )?bisector of) <A>", "{0} bisects {1}"),
    (r"<S> <is> (?:perpendicular|vertical) bisector of <S>", "{0} bisector {1}"),
    (r"<S> <is> parallel to <S>", "{0} parallel {1}"),
    (r"<S> <is> perpendicular to <S>(?: at <P>)?", "{0} perpendicular {1} at {2}"),
    (
        r"<L> ?⊥ ?<L>(?:(?: is)? (?:at|to|in) <P>"
        r"|, (?:and )?(?:foot of perpendicular|vertical foot|perpendicular foot|foot) is <P>"
        r"|, (?:and )?<P> is (?:\w+ )?foot)?",
        "{0} perpendicular {1} at {2}{3}{4}",
    ),
    (r"<L> ?∥ ?(?=<L>)", "{0} parallel {1}"),
    (r"<F> ?∼ ?<F>", "{0} similar {1}"),
    (r"<F> ?≅ ?<F>", "{0} congruent {1}"),
    (r"<A> <is> right angle", "{0} = 90"),
    (r"<N> <is> <K>", "{1} {0}"),
    (r"triangle <N> <is> (isosceles|equilateral)", "{1} triangle {0}"),
    (r"<K> <N>", "{0} {1}"),
    (r"circle <P>", "circle {0}"),
)


def _compiled(phrase: str) -> re.Pattern[str]:
    filled = re.sub(r"<(\w+)>", lambda slot: _PARTS[slot[1]] if slot[1].islower() else f"({_PARTS[slot[1]]})", phrase)
    # A name that ends another phrase does not open this one.
    return re.compile(
        rf"(?<![\w'])(?<!\bangle )(?<!circle )(?<!arc )(?<! at )(?<![∥⊥] ){filled}"
        if phrase[:2] in ("<P", "<S")
        else rf"(?<![\w']){filled}"
    )


_RULES = [(_compiled(phrase), form) for phrase, form in _PHRASES]


def simplified(text: str) -> str:
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return re.sub(r"≅(?= ?(?:angle|arc|[A-Z]{2}\b))", "=", text)


def _facts_of(match: re.Match[str], form: str) -> Iterator[str]:
    """`D and E are on AB and AC` is two facts."""
    lists = [re.split(_AND, group or "") for group in match.groups()]
    if "," in match[1] and match[0].startswith(f"{match[1]} is "):  # The list began in the clause before.
        lists[0] = lists[0][-1:]
    used = [lists[int(slot)] for slot in re.findall(r"(?<={)\d", form) if lists[int(slot)][0]]
    # One point is on one segment: a longer list has run into the next clause.
    count = 1 if "+" in form else len(used[-1] if " meets " in form or form.startswith("{1} tangent") else used[0])
    for place in range(count):

        def entry(slot: re.Match[str], place: int = place) -> str:
            entries = lists[int(slot[1])]
            return ("".join(entries) if slot[2] else entries[min(place, len(entries) - 1)]) or slot[3] or ""

        fact = re.sub(r"\{(\d)(\+?)(?:\|(\w+))?\}", entry, form).removesuffix(" at ")
        yield re.sub(r"(?<![\w'])([a-z]\d?)(?![\w'])", r"line \1", fact)


def as_expression(notation: str) -> str:
    return re.sub(r"(sin|cos|tan) ?(?=[A-Z])", r"\1 angle ", notation.strip("=: "))


def stated_facts(text: str) -> list[tuple[int, str]]:
    """The facts of a `simplified` text, each with its place."""
    found = [(m.start(), fact) for rule, form in _RULES for m in rule.finditer(text) for fact in _facts_of(m, form)]
    for match in NOTATION.finditer(text):
        equation = as_expression(match[0])
        # In `the area of ABC = 5` and `the length of arc AB = 5`, the words matter too.
        if "=" in equation and not re.search(r"(?:area|perimeter|length) of (?:\w+ )?$", text[: match.start()]):
            found.append((match.start() + 1, equation))
    readable = []
    for place, fact in found:
        try:
            parse_facts(fact)
        except ProgramError:
            continue
        readable.append((place, fact))
    return readable
