"""How worksheets number their items, and word what is around them."""

import re
from dataclasses import dataclass

BLANK = r"(?:_{2,}+|\.{4,}+|…[….]++)"
PART = re.compile(r"(?:\(?(?:[A-Ha-l]|[iv]{1,4})\)|(?:[A-Ha-l]|[iv]{2,4})\.(?=\s|$)(?! ?[Mm]\.))\s*")

_TASKS = (
    "find|calculate|compute|work out|determine|evaluate|simplify|solve|expand|factor|factori[sz]e|write|convert|round"
    "|express|estimate|add|subtract|multiply|divide|change|reduce|order|compare|complete|fill in|rewrite|prove|list|put"
)
_NAMED = r"(?i:Q|Qn|Question|Problem|Exercise|Task|No)\.? ?#?|#"
_LABELS = {
    "named": rf"(?P<name>{_NAMED})(?P<number>\d{{1,7}})(?:[.:](?!\d)|\)| ?[-–—] |(?=$|\t| ?[(\[]| [A-Z\d]|[a-l]\b))",
    "()": r"\((?P<number>\d{1,7})\)(?! ?[+×÷*/=^])",
    ")": r"(?P<number>\d{1,7}) ?\.?\)",
    ".": r"(?P<number>\d{1,7})(?: ?\.(?![\d.])|(?=[a-l][.)]\s| ?\([a-l]\)\s))",
    ":": r"(?P<number>\d{1,7})(?::(?!\d)| ?[-–—/] (?=[A-Z]))",
    "[]": r"\[(?P<number>\d{1,3})\](?=\s+\S)",
    "decimal": r"(?P<number>\d{1,2}\.\d{1,2})(?:\)\s+|\.?\s+(?=[A-Z][a-z ]))",
    "bare": r"(?P<number>\d{1,7})(?:\t(?=[^\t]*(?:[A-Za-z]\S* \S+ \S|[\w)] ?[-+−×÷=]))| +(?=[A-Z][a-z]* \S+ \S+)"
    rf"|\s(?=[A-Z])(?=(?i:{_TASKS})[ :]))",
}
EXTRA = re.compile(
    r"(?i)\W*(bonus|challenge|extension|extra credit)(?: question| problem)?(?: \([^()]*\))?[:.!]\s+(.+)"
)
_CIRCLED = {0x2460 + n: f"{n + 1}. " for n in range(20)}
# A blank for the choice, or the stars of a hard question.
_BEFORE_A_NUMBER = re.compile(r"^_{2,}\s*(?=\d+[.)]\s+[A-Z])|^[*★☆⭐†]+\s*(?=Q?\d+[.)]\s)|^(Q?\d+)[*★☆†]+(?=[.)])")

_ASKS = re.compile(rf"\?|{BLANK}|=\s*$|(?:^|[.,:)] )(?:{_TASKS})\b", re.IGNORECASE)
TASK = re.compile(rf"(?:{_TASKS})\b(?! of )", re.IGNORECASE)
SECTION = re.compile(
    r"(?i:(?:part|section|unit|chapter|lesson|set|level|exercise|worksheet|week|day|paper|round) )"
    r"(?P<label>[A-Z]|[IVX]{1,4}|\d{1,3}[A-Za-z]?(?:\.\d+)?|(?i:one|two|three|four|five))(?:$|\s*[-–—:.(\[]"
    r"|\s+[A-Z])[^?]*"
    r"|(?P<roman>[IVX]{2,4})\.\s+[A-Z][^?]*"
)
LETTERED_SECTION = re.compile(r"(?P<label>[A-IV])\.\s+[A-Z][a-z]{2}[^?\d]*")
NOTES_HEADING = re.compile(
    r"(?i)\W*(?:(?:learning|lesson|worked|today'?’?s|key) )?(?:objectives?|goals?|intentions?|outcomes|success criteria"
    r"|remember|reminders?|steps|method|rules|tips|hints|examples?(?: \d)?|vocabulary)(?: to \w+)?(?:\W*|:.*)"
)
KEY_HEADING = re.compile(
    r"(?:[-=*~_]+ ?)?(?:[^?=]{0,70}?(?:[-–—:(\[|]\s*|\s(?=(?-i:A|S|KEY)|answer key)))??"
    r"(?:teacher'?’?s? |correct |worked |final |check your )?"
    r"(?:answers? ?(?:key|sheet)|answers|solutions(?: key)?|solution key|key|mark(?:ing)? (?:scheme|guide)|memorandum)"
    r"(?: (?:and|&|with) \w+| (?:to|for) [^:?]{1,50}(?<!\.)|\s*\([^()]{1,50}\)|\s*[-–—|] [^:?]{1,50})?[)\]]?"
    r"(?:\s*:\s*(?P<rest>.*)|[.!]?| ?[-=*~_]+)",
    re.IGNORECASE,
)
ADVICE = re.compile(
    r"(?:(?:please|remember to|be sure to|make sure to|you must) )?"
    r"(?:show (?:all )?(?:of )?(?:your |the )?(?:work|working|steps|method|calculations)s?\b"
    r"|(?:explain|justify|check) (?:all )?(?:your|how you) |answer (?:all|each|every|the (?:following|questions))\b"
    r"|read (?:each|every|all)\b|(?:no |do not use (?:a )?|you may (?:not )?use (?:a )?)calculators?\b"
    r"|calculators? (?:are|is|may|allowed|not)\b|time (?:allowed|limit)\b"
    r"|(?:do not|don['’]t) forget to\b"
    r"|write (?:your|all|the) (?:name|answers? (?:in the (?:space|box)|on|clearly|neatly))|"
    r"you have \d+ minutes(?:(?=\.)| (?:to|for) (?:\w+ ){1,2}(?:test|quiz|paper))"
    r"|(?:circle|tick|choose) the (?:correct|best|right) (?:answer|option)s?(?=\.|$| for)|each (?:question"
    r"|problem) (?:is worth|carries)"
    r"|use (?:a )?(?:black|blue|pen|pencil)\b|good luck\b)[^.?!]*[.!]?",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    rf"(?:directions?|instructions?)\b[^?]*|(?:are these|is each)\b\D*|(?:{_TASKS}|answer|use|read|circle|choose|try"
    rf"|do|look at|study)\b[^?]*"
    r"\b(?:each|every|these|all|following|problems|questions|equations|expressions|answers)\b[^?]*"
    rf"|(?:{_TASKS})(?: (?:and|or) \w+)?(?: for [a-z])?[.:!](?: [^?\d]*)?",
    re.IGNORECASE,
)
_FIELD = (
    r"(?:(?:student|pupil|first|last|full|your)'?s? )?"
    r"(?:name|date|class|period|score|teacher|grade|section|total|marks?)"
)
_FURNITURE = re.compile(
    rf"{_FIELD}\s*:?\s*(?:{BLANK}|/).*|(?:name|date|teacher)\s*:[^?]*|(?:page|p\.|pg\.?) ?\d+(?: ?(?:of|/) ?\d+)?"
    rf"|[\w'’/ ]{{0,20}}(?:signature|signed|comments?)\s*:?\s*{BLANK}\D*|how confident [^?]*\?\W*"
    r"|[-–—] ?\d+ ?[-–—]|[^?]{0,80}(?:[-–—|•·,] |\t)page \d+(?: ?(?:of|/) ?\d+)?|page \d+(?: of \d+)?(?:\t"
    r"| [-–—|•·] )[^?]*"
    r"|[^?]*(?:©|\bcopyright\b|all rights reserved|\bwww\.|https?://)[^?]*|\S+\.(?:com|org|net|edu|co\.uk)"
    r"|\W*(?:(?:please )?turn over|p\.?t\.?o|continued?(?: on (?:the )?(?:next page|back))?|go on(?: to the next page)?"
    r"|(?:the )?end(?: of \w+(?: \w+)?)?|well done|great (?:job|work)|good luck|blank page)\W*"
    r"|\W*total(?: for [\w ]+?)?(?: is| ?[:=])? ?\d+ (?:marks?|points?|pts)\W*|(?:work(?:ing)?(?: space"
    r"| out)?)\s*:[\s_.]*",
    re.IGNORECASE,
)
_WORTH = r"\d{1,3}(?:\.5)? ?(?:marks?|points?|pts?\.?)(?: each)?"
_MARKS = re.compile(
    rf"(?:^|(?<=[?.:=_)\t])) ?[(\[](?:total:? |_* ?/ ?)?{_WORTH}[)\]][.:]?|[(\[]{_WORTH}[)\]](?=\s*(?:$|\(?[a-l]\)))"
    rf"|(?:(?<=[?_\t])|(?<=[a-z]\.))\s*(?:\[\d\d?\]|\(\d\d?\)|_* ?/ ?\d\d?|{_WORTH})(?=\s*(?:$|\(?[b-l]\)))"
    r"|(?<=\S\s)\[\d\d?\](?=\s*(?:$|\(?[a-l]\)))",
    re.IGNORECASE,
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_ITEMS = r"(?:questions?|problems?|items?|exercises?|numbers|nos\.|Qs?)"
_RANGE = re.compile(
    rf"(?:\b{_ITEMS} ?#?|#)(?P<listed>Q?\d+(?:(?:, and |, | and | & | ?[-–—] ?| to | through )[Q#]?\d+)*)"
    rf"|next (?P<count>{'|'.join(_COUNTS)}|\d) {_ITEMS}",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"(?:use|refer to|read|look at|study|consider|based? (?:on|your answers? (?:to|on))|for|in|answer"
    r"|directions)\b[^?]*"
    rf"(?:\b{_ITEMS}|#\d)[^?]*|\(?{_ITEMS} ?\d[^?]*"
    r"|(?:use|refer to|read|look at|study) th\w+ (?:following )?(?:table|information|passage|story|text|chart|data"
    r"|graph|diagram|figure|menu|price list|picture)\b[^?\d]*",
    re.IGNORECASE,
)
SENTENCES = re.compile(r"(?<=[.!?:])(?<!\b[AP]\.M\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bMrs\.)\s+(?=[A-Z])")


@dataclass(frozen=True)
class Label:
    """An item's number, the way in which it is written, and the text after it."""

    number: int | str
    style: str
    rest: str


def read_label(text: str) -> Label | None:
    text = _BEFORE_A_NUMBER.sub(r"\1", text.strip().translate(_CIRCLED))
    extra = EXTRA.fullmatch(text)
    if extra and re.search(r"\d", text) and (has_words(extra[2]) or asks(extra[2])) and not is_lead(extra[2]):
        return Label(extra[1].capitalize(), "extra", extra[2])
    for style, pattern in _LABELS.items():
        if found := re.match(pattern, text):
            rest = text[found.end() :].strip()
            if (
                style == "named"
                and _POINTER.fullmatch(text)
                and re.match(r"(?:[-–—] ?)?\d+\b ?(?::|refer|are|use)", rest)
            ):
                return None
            name = found["name"].strip(" .#").lower() if style == "named" else style
            return Label(found["number"] if style == "decimal" else int(found["number"]), name or "#", rest)
    return None


def section_name(heading: re.Match[str]) -> str:
    """`b` for `Part B`. A unit or a week names the whole sheet."""
    return (
        ""
        if re.match("(?i)unit|chapter|lesson|week|day|worksheet|paper", heading[0])
        else (heading["label"] or heading["roman"]).lower()
    )


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def has_words(text: str) -> bool:
    return len(re.findall(r"(?<!\\)\b(?!and\b)[A-Za-z]{3,}", text)) > 1


def is_furniture(text: str) -> bool:
    """A line for the pupil's name, a page's number, a notice or a ruled line."""
    return bool(re.fullmatch(r"[\s_.…=*~—–─-]{3,}", text) or (len(text) < 200 and _FURNITURE.fullmatch(text)))


def is_instruction(text: str) -> bool:
    """Whether it speaks of several items."""
    return bool(_INSTRUCTION.fullmatch(text) or ADVICE.match(text))


def is_title(text: str) -> bool:
    """A few words that are no sentence."""
    text = re.sub(r"\s*\([^()]*\)$", "", text)
    return bool(re.fullmatch(r"[^\w(]{0,3}[A-Z][^?=.+×÷<>$_]*[\w:!)]", text)) and len(text.split()) <= 8


def points_ahead(text: str) -> bool:
    """Whether it opens as `Use the table for questions 3 to 5` does."""
    first = SENTENCES.split(text)[0]
    return bool(_POINTER.fullmatch(first)) and not re.match(r"(?i)(?:for|in)\b(?![^.]*\b\w+s? #?\d)", first)


def is_lead(text: str) -> bool:
    """Whether it opens a group of items."""
    return bool(SECTION.fullmatch(text)) or is_instruction(text) or points_ahead(text)


def named_items(text: str, following: int) -> set[int]:
    """The items that `questions 3–5` or `the next two problems` names."""
    found = _RANGE.search(text)
    if not found:
        return set()
    if count := found["count"]:
        return set(range(following, following + (_COUNTS.get(count.lower()) or int(count))))
    spans = re.findall(r"(\d{1,4})(?:(?: ?[-–—] ?| to | through )[Q#]?(\d{1,4}))?", found["listed"])
    return {number for first, last in spans for number in range(int(first), int(last or first) + 1)}


def without_pointer(sentence: str) -> str:
    """What is left of `For questions 3–5, let x = 2.`"""
    rest = re.fullmatch(
        rf"(?i)(?:for |in )?(?:{_ITEMS} ?|#)[\d\s,&#Q–—-]+(?:(?:and|to|through) \d+)?[,:] (.+)", sentence
    )
    sentence = rest[1][0].upper() + rest[1][1:] if rest else sentence
    return "" if points_ahead(sentence) else sentence


def without_marks(text: str) -> str:
    return _MARKS.sub("", text).strip()
