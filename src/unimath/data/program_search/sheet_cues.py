"""The words of a question that a true program must account for: cues for operations, headers, values and numbers.

A set of the question's words is an integer with a bit for each word.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...processing.quantities import find_quantities

_WORD = re.compile(r"\d[\d,.]*\d|[^\W_]+|[%#]")
_NOT_A_BOUND = r"(?<!\bat )(?<!\bat the )"
# Each cue, with what it costs a program to ignore it.
_CUES = {
    "most": (
        rf"{_NOT_A_BOUND}(?:most(?! recent)|(?:high|larg|bigg|great|long|tall|heavi|deep|wid|busi)est|max\w*)",
        3,
    ),
    "least": (rf"{_NOT_A_BOUND}(?:least|(?:low|small|few|short|light|cheap|narrow|quiet)est|min(?:imum)?)", 3),
    "best": (r"best|worst|top|bottom|peak|leads|(?:old|young|fast|slow|quick|clos|near|f[au]rth|strong|weak)est", 3),
    "earliest": (r"earliest|oldest", 3),
    "latest": (r"latest|newest|(?:most )?recent(?:ly)?", 3),
    "first": (r"first|1st|top|opening|initial|debut", 2.5),
    "last": (r"last|final|bottom", 2.5),
    "more": (r"more|(?:high|larg|bigg|great|long|tall|heavi|deep|wid)er|exceed\w*", 2),
    "less": (r"less|(?:low|small|few|short|light|cheap)er", 2),
    "better": (r"better|worse|(?:old|young|fast|slow|new|earli|lat)er", 2),
    "after": (r"after|next|follow\w*|below|behind|under(?:neath)?|succe[es]\w+|subsequent|since", 3),
    "before": (r"before|previous(?:ly)?|prior|preced\w+|above|ahead", 3),
    "not": (r"not|no(?!\.)|never|non|without|except|excluding|outside|\w+n't|other than|besides?|aside|apart from", 3),
    "other": (r"other(?: than)?|another|else|besides?|aside|apart from|also", 1),
    "same": (r"same|equal|tied?(?! for)|as (?:many|much)", 2.5),
    "or": (r"or", 2),
    "count": (r"(?:total )?(?:how many|number of|amount of|count(?: of| the)?|how often|total)(?: total)?(?: \w+)?", 0),
    "sum": (r"total\w*|sum|combined|(?:al)?together|overall|in all|add\w*|cumulative", 0.3),
    "mean": (r"average|mean|avg", 3),
    "median": (r"median", 3),
    "distinct": (r"different|distinct|unique|(?:kind|type)s", 1.5),
    "difference": (r"differ(?:ence)?|gap|margin|spread|range|minus|(?:chang|increas|decreas)ed?", 2.5),
    "span": (r"how long|apart", 0.3),
    "any": (r"^(?:name|list|give|tell me|what is) (?:a|an|one|another)", 0),
    "whether": (r"^(?:is|are|was|were|did|does|do|has|have|had)", 0),
    "growth": (r"grow\w*|grew|(?:chang|increas|decreas)ed?|rise|rose|fall|fell|drop\w*", 0.5),
    "percent": (r"percent(?:age)?|per cent|share|%", 2),
    "ratio": (r"ratio|fraction|proportion|times as|divided|per", 1),
    "weighted": (r"weighted", 2),
    "streak": (r"(?<!next )consecutive\w*|in a row|streak|straight", 3),
    "usual": (r"common\w*|often|frequent\w*|popular|times|usual\w*", 0),
    "win": (r"wins?|won|winning|victor\w+|beat", 0.4),
    "loss": (r"los[est]|losses|losing|defeats?", 1),
    "draw": (r"draws?|drew|drawn|tie[ds]?", 0.4),
    "each": (r"each|every|per|by", 0),
}
_PATTERNS = {name: re.compile(rf"(?<!\w)(?:{words})(?!\w)") for name, (words, _) in _CUES.items()}
# Words that speak of a column without its header's own.
_IMPLIED = {
    r"tall\w*|short\w*": "height",
    r"heav\w+|light\w+|weighs?": "weight",
    r"old\w*|young\w*": "age birth born year date founded built established",
    r"long\w*|short\w+": "length time duration distance",
    r"fast\w*|slow\w*|quick\w*": "time speed",
    r"larg\w+|bigg\w+|small\w+": "area capacity population size",
    r"people|crowd|fans|spectators|populous|residents|inhabitants": "attendance population capacity",
    r"cheap\w*|expensive|costs?|paid|spen[dt]": "price cost amount fee",
    r"when|day|earl\w+|latest|recent\w*|newest": "date year season",
    r"where": "location venue city site",
    r"place[ds]?|finish\w*|rank\w*": "rank position pos place",
    r"countr\w+": "nation nationality",
    r"won|wins?": "wins won winner w",
    r"los[est]": "losses lost l",
    r"points?": "pts score",
    r"scor\w+": "points pts goals result",
    r"hold|seats?|seating": "capacity",
    r"minutes|seconds|hours": "time length duration",
    r"years?": "date season",
    r"movies?": "film title",
    r"songs?|singles?|episodes?|tracks?|films?|albums?": "title",
    r"medals?": "total",
    r"sold|sell": "sales units quantity qty",
    r"against": "opponent",
}
_BOUND_BEFORE = {
    ">=": r"at least|no (?:less|fewer) than|minimum of|since|on or after|(?:more|greater) than or equal to",
    "<=": r"at most|(?:no|not \w+|not) more than|up to|maximum of|until|through|top|within|less than or equal to",
    ">": r"(?:more|(?:high|larg|bigg|great|long|tall|heavi|lat|old)er)(?: \w+){0,3} th[ae]n|over|above|after|exceed\w*",
    "<": r"(?:less|(?:low|small|few|short|light|cheap|earli|young)er)(?: \w+){0,3} th[ae]n|under|below|before|prior to",
    "<>": r"(?:better|worse|faster|slower) than",
}
_BOUND_AFTER = {
    ">=": "more|above|over|higher|greater|later|after|up|longer",
    "<=": "less|fewer|below|under|lower|earlier|before|better",
}
_BEFORE = {sign: re.compile(rf"\b(?:{words})(?: (?:the|a|an|year|of))* \W?$") for sign, words in _BOUND_BEFORE.items()}
_AFTER = {sign: re.compile(rf"\S*(?: \w+)? (?:or|and) (?:{words})\b") for sign, words in _BOUND_AFTER.items()}
_FILLERS = {"the", "of", "in", "a", "an", "and", "or", "to", "for", "by", "on", "at", "s", "is", "no", "as", "per"}
_COLUMN_WEIGHT, _IMPLIED_COST = 0.9, 0.3


class Amount(NamedTuple):
    """A number of the question, with the text on either side."""

    source: str
    value: float
    words: int
    before: str
    after: str
    is_ordinal: bool


def stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ance|ing|ies|ed|es|er|s|y|e)$", "", re.sub(r"(?<=\w{3}[^se])s$|(?<=er)s$", "", word))


class Cues:
    """`cues["mean"]` is the words that ask for a mean, or 0. `columns` has the words that name each column."""

    def __init__(self, question: str, headers: Sequence[str]) -> None:
        self.text = question.lower()
        self.words = list(_WORD.finditer(self.text))
        self.weights = [0.0] * len(self.words)
        self._cues = dict.fromkeys(_CUES, 0)
        for name, pattern in _PATTERNS.items():
            for match in pattern.finditer(self.text):
                self._cues[name] |= self.weigh(self.between(*match.span()), _CUES[name][1])
        stems = [stem(word[0]) for word in self.words]
        implied = [
            {stem(name) for words, names in _IMPLIED.items() if re.fullmatch(words, word[0]) for name in names.split()}
            for word in self.words
        ]
        named = [self._naming(header, stems, implied) for header in headers]
        self.columns, self.column_costs = [words for words, _ in named], [cost for _, cost in named]
        self.amounts = [
            Amount(
                found.source,
                float(found.value),
                self.between(found.start, found.end),
                self.text[: found.start],
                self.text[found.end :],
                found.kind == "ordinal" or self.text.startswith(("st", "nd", "rd", "th"), found.end),
            )
            for found in find_quantities(question)
            if isinstance(found.value, Fraction)
        ]

    def _naming(self, header: str, stems: list[str], implied: list[set[str]]) -> tuple[int, float | None]:
        """The words that name a header, and the cost of using it: 0 if they name all of it, None if there are none."""
        parts = _WORD.findall(re.sub(r"(?<=\S) ?\(.*", "", header.lower()))
        wanted = {stem(part) for part in parts if part not in _FILLERS}
        said = sum(1 << place for place, word in enumerate(stems) if word in wanted)
        hinted = sum(1 << place for place, names in enumerate(implied) if names & wanted)
        if not said:
            return hinted, _IMPLIED_COST if hinted else None
        share = len(wanted & set(stems)) / len(wanted)
        return self.weigh(said, _COLUMN_WEIGHT * share), 0.6 * (1 - share)

    def __getitem__(self, name: str) -> int:
        return self._cues[name]

    def bound_signs(self, before: str, after: str) -> tuple[list[str], int]:
        """The comparisons that the words around a number ask for, and those words."""
        for sign, pattern in _AFTER.items():
            if match := pattern.match(after):
                start = len(self.text) - len(after)
                return [sign], self.between(start + match[0].rindex(" ") - 2, start + match.end())
        for sign, pattern in _BEFORE.items():
            if match := pattern.search(before):
                return list(sign) if sign == "<>" else [sign], self.between(*match.span())
        return [], 0

    def has_job(self, words: int) -> bool:
        """Whether all these words are cues or name columns."""
        cues = (own for name, own in self._cues.items() if name != "count")
        return words & ~reduce(or_, (*cues, *self.columns), 0) == 0

    def between(self, start: int, end: int) -> int:
        return sum(1 << place for place, word in enumerate(self.words) if word.start() < end and start < word.end())

    def finding(self, phrase: str) -> int:
        match = re.search(rf"(?<!\w){re.escape(phrase.lower())}", self.text)
        return self.between(*match.span()) if match else 0

    def start_of(self, words: int) -> int:
        return self.words[(words & -words).bit_length() - 1].start() if words else 0

    def leading(self, name: str, words: int, reach: int) -> int:
        """The cue's words among the `reach` words before these."""
        first = words & -words
        return self[name] & (first - 1) & ~(max(first >> reach, 1) - 1) if words else 0

    def weigh(self, words: int, weight: float) -> int:
        """Makes it cost at least `weight` to leave all these words unused."""
        for place in range(words.bit_length()):
            if words >> place & 1:
                self.weights[place] = max(self.weights[place], weight / words.bit_count())
        return words

    def unused_cost(self, used: int) -> float:
        return sum(weight for place, weight in enumerate(self.weights) if weight and not used >> place & 1)

    def column_cost(self, column: int, unnamed: float) -> float:
        cost = self.column_costs[column]
        return unnamed if cost is None else cost
