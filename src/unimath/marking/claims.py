"""Finds what a given answer claims, among its markup, its working and its remarks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..processing.answer_comparing import same_answer
from ..processing.answer_reading import DENIAL, RETRACTION, Reading, find_readings, is_bound, last_clause
from ..processing.quantities import find_quantities
from ..processing.values import Clock, Number
from ..tokenization.text_cleaning import clean_text
from .marks import COPIED, RIVALS, UNREAD, Key, Mark

_NEARBY = 80  # characters
_BOXED = re.compile(r"\\(?:boxed|fbox) ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_LEAD = re.compile(
    r"(?i)\b(?:answers?|ans)\b(?: to [\w ()]{1,30}?)?(?: ?[:=]| -(?= )| (?:is|are|would be)\b:?|\.(?= ?\S))"
)
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Za-z]\.)(?<!\.\.)(?<!\b(?:sq|cu|Mr|Ms|Dr|St)\.)(?<!Mrs\.) (?=[A-Z\d$])"
)
_BULLET = re.compile(r"^(?:-|\d{1,2}[.)]) ")
_MARKUP = (
    (r"(?s)<think>.*?(?:</think>|$)|~~[^~\n]{1,300}~~|</answer>", ""),
    (r"(\d)(\\boxed)|(\\boxed\{\d{1,20}\})(?=\d)", r"\1\3 \2"),
    ("[⁰¹²³⁴-⁹]{1,3}⁄[₀-₉]{1,3}", lambda match: " " + unicodedata.normalize("NFKC", match[0])),
    (r"<answer>", "\nAnswer: "),
    (r"(\\[dt]?frac ?\{[^{}]*+\} ?)\{(\w*[a-zA-Z]\w|\w+[a-zA-Z])\}", r"\1{(\2)}"),
    (r"<<[^<>]*>>|```\w*|`|[✓✔]", ""),
    (r"(?m)^ *#### *(?=[-$\d])", "Answer: "),
    (r"(?m)^ *(?:#{1,6} +|[*•] +|(?i:step) \d+[:.)])", ""),
    (r"(?<![\w*)])(\*{1,3}|_{1,3})(?![\s*_])([^\n]{1,300}?)(?<![\s*_])\1(?![\d*_])", r"\2"),
    (r"(?<=\.)(\d*)\\(?:overline|bar|dot)\{(\d{1,6})\}", r"\1(\2)"),
    (r"\\(?:implies|[Rr]ightarrow|therefore)\b|[⇒∴]|(?<![^\n])=+>", " so "),
    ("∶", ":"),
    (r"(?<=[\d)])\*\*(?=-?\d)", "^"),
)
_IDIOMS = (
    (r"\b(?:an?|one) ([a-z]+) and a half\b", r"1.5 \1"),
    (r"(\d) ([a-z]+) and a half\b", r"\1.5 \2"),
    (r"\ba dollar (?=[a-z]+ty)", "1 dollar "),
    (r"^point (?=[a-z])", "zero point "),
    (r"\bhalf an? (?!dozen|hundred|thousand|million)", "1/2 "),
    (r"(?<!\w )\ban (?=hour\b)", "1 "),
)
# Words for signs, and for forms that the reader knows in signs.
_SPOKEN = (
    (r"^[\"'](.*)[\"']\.?$", r"\1"),
    (r"(\d\.\d*?)(\d) (?:recurring|repeating)", r"\1(\2)"),
    (r"(\d\.\d{0,9})\((\d{1,6})\)", lambda match: match[1] + (match[2] * 15)[:15]),
    (r"(?:\bthe )?(?:\bsquare root of|\bsqrt|(?<=\d)sqrt|(?<=\d )root) ?", "√"),
    (r"(?<=[\d)]) (squared|cubed)\b", lambda match: "^2" if match[1].lower() == "squared" else "^3"),
    (r"(?<=\d) to the power(?: of)? ", "^"),
    (r"(?<=[\d)]) (?:times|multiplied by) (?=[\d($])", " × "),
    (r" divided by ", " ÷ "),
    (r"(?<=\d) over (?=\d)", "/"),
    (r" plus (?![a-z]{3})", " + "),
    (r"(?<=\d) minus (?![a-z]{3})", " - "),
    (r"\b(?:minus|negative) (?=[\d$])", "-"),
    (r"(\d[\d.]*+) ?(°|degrees?)? below (?:zero|0)", r"-\1\2"),
    (r" (?:equals|is equal to) ", " = "),
    (r"(?<=\d) \(([a-z][a-z ./]{0,20}(?:\^[23])?)\)", r" \1"),
    (r"(/\d+) of an? ", r"\1 "),
    (r"\b(?:rounded |correct )?(?:to )?\d ?(?:decimal places?|d\.? ?p|significant figures?|s\.? ?f)\b", "rounded"),
    (r"\b(?:to the )?nearest (?:\d[\d.,]*+)?", "at the nearest "),
    (r"(?<=/\d)ths?\b|(?<=/\d\d)ths?\b", ""),
    (r"\bRs\.? ?(?=\d)", "₹"),
)
_RESULT = re.compile(
    r"(?<![<>!])=|≈|→|->|\b(?:so|thus|therefore|hence|then|leaving"
    r"|which (?:is|gives|makes)|round\w* (?:up |down )?to)\b",
    re.IGNORECASE,
)
_REASON = re.compile(
    r"(?i)\b(?:because|since|(?:al)?though|check(?:ing)?)\b.*?(?:, |\bso\b|$)"
    r"|, which is \S+ (?:less|more|fewer|cheaper)\b.*"
)
_HEDGE = re.compile(
    r"(?i)\bor (?:more|less|fewer|so|higher|lower|greater|above|below|over|under|else|not)\b"
    r"|^or\b|\b(?:maybe|perhaps)\b"
    r"|(?<=\d)\+(?! ?(?:[\d(√π$£€₹a-z]|\.\d))"
    r"|\band (?:up|above|over|more)\b|\bat (?:least|most)\W*$|±|\bbetween \S+ (?:\w+ )?and\b"
)
_SIGN_BEFORE = re.compile(r"(?:[×÷*/^√]|\w ?\+) ?$")
_SIGN_AFTER = re.compile(r" ?(?:[a-z]{2,} )?(?:[-+×÷*^/<>≤≥]|minus\b|plus\b) ?(?:[\d$(]|[a-z]\b|$)")
_LEAST = re.compile(r"(?i)\b(?:least|minimum|fewest|need\w*|requir\w+|must|most|maximum)\b")


def plain_lines(given: str) -> list[str]:
    """Without Markdown and LaTeX. What is boxed is marked as the answer."""
    for markup, plain in _MARKUP:
        given = re.sub(markup, plain, given)
    if boxed := list(dict.fromkeys(_BOXED.findall(given))):
        around = _BOXED.sub(r"\1", given)
        is_all = len(boxed) > 1 or re.search(r"(?i)(?:not|n't|≠|\\neq?|or) ?\W{0,3}\\boxed", given) or len(around) < 40
        given = around if is_all else f"Answer: {boxed[0]}\n{around[given.rindex(boxed[0]) :].partition('. ')[2]}"
    lines = [line for line in map(clean_text, given.splitlines()) if line]
    is_list = sum(bool(_BULLET.match(line)) for line in lines) > 1
    return [_BULLET.sub("", line) if is_list else line for line in lines]


def in_signs(text: str) -> str:
    """Numbers and operations in words, as digits and signs. A `one` that counts nothing stays."""
    for spoken, plain in _IDIOMS:
        text = re.sub(spoken, plain, text, flags=re.IGNORECASE)
    for quantity in reversed(find_quantities(text)):
        before, after = text[: quantity.start], text[quantity.end :]
        is_pronoun = quantity.text.lower() == "one" and re.search(r"(?i)\b(?:each|every|the|this|that|which) $", before)
        if quantity.in_words and quantity.kind in ("number", "fraction") and not is_pronoun:
            text = before + quantity.source.replace(" / ", "/").replace(" + ", " ") + after
    for spoken, signs in _SPOKEN:
        text = re.sub(spoken, signs, text, flags=re.IGNORECASE)
    return text


@dataclass(frozen=True)
class Given:
    """`is_led` says that the first sentence is what followed the last `Answer:`, or the like."""

    sentences: tuple[str, ...]
    is_led: bool = False

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Given":
        text = "\n".join(lines)
        leads = [lead for lead in _LEAD.finditer(text) if text[lead.end() :].strip(" \n.")]
        is_led = bool(leads) and not DENIAL.search(last_clause(text[: leads[-1].start()].rpartition("\n")[2]))
        rest = text[leads[-1].end() :] if is_led else text
        return cls(
            tuple(s.strip() for line in rest.split("\n") for s in _SENTENCE_BREAK.split(line) if s.strip()), is_led
        )

    @property
    def conclusion(self) -> str:
        return self.sentences[0 if self.is_led else -1] if self.sentences else ""

    @property
    def is_hedged(self) -> bool:
        closing = self.sentences if self.is_led else self.sentences[-1:]
        return any(_HEDGE.search(sentence) or RETRACTION.search(sentence, 1) for sentence in closing)


@dataclass(frozen=True)
class Claim:
    """A value with the text on each side of it, in its sentence."""

    reading: Reading
    before: str = ""
    after: str = ""

    @property
    def noun(self) -> str:
        word = re.match(r" ?([^\W\d_]+)", self.after)
        return word[1].lower() if word and word[1] not in ("and", "or", "is", "to") else ""

    @property
    def name(self) -> str:
        """The `x` of `x = 3`."""
        name = re.search(r"(?<![\w^])(?<![-+×*/] )([a-zA-Z]) ?(?:=|is) ?$", self.before)
        return name[1].lower() if name else ""

    @property
    def is_unfinished(self) -> bool:
        # 2x = 60 is a step on the way to x.
        is_step = re.search(r"(?:\d[a-z]|\b[a-z] ?[-+×÷*/^] ?\d+|[-+×÷*/√] ?[a-z]) ?= ?$", self.before)
        is_operand = _SIGN_BEFORE.search(self.before[-4:]) or _SIGN_AFTER.match(self.after)
        return bool(self.reading.notation == "calculation" or is_step or is_operand)


def _is_denied(claim: Claim, key: Key) -> bool:
    """The answer to a question with `not` or `at least` may use those words itself."""
    clause = last_clause(claim.before)
    words = " ".join(clause.split()[-2:]) if DENIAL.search(key.form.request) else clause
    is_asked = re.search(r"at (?:least|most) $", clause.lower()) and _LEAST.search(key.form.request)
    if isinstance(claim.reading.value, Clock) and clause.lower().endswith(("before ", "after ")):
        return True
    return bool(DENIAL.search(words)) or (is_bound(claim.before) and not is_asked)


def _is_echo(claim: Claim, key: Key) -> bool:
    """Whether it only repeats a fact, as the 7 of `84 eggs in 7 boxes` does."""
    ours = claim.reading
    lead = " ".join(claim.before.lower().split()[-2:])
    if re.fullmatch("[a-z]+ [a-z]+", lead) and re.search(
        rf"\b{lead} {re.escape(ours.written)}(?![.,:]?\d)", key.problem.question.lower()
    ):
        return not re.match(r"(?i)(?: [a-z]+)?,? or ", claim.after)
    if re.search(r"(?i)\bor (?:else )?$" if claim.noun else r"(?i)\b(?:or|and) $", claim.before):
        return False
    if re.match(r"(?i)(?: [a-z]+)?,? or ", claim.after):
        return False
    is_placed = claim.noun or ours.unit or ours.mark or re.search(r"(?i)\b(?!is |be |s )[a-z]+ $", claim.before)
    is_known = any(ours.value == known.value and ours.unit == known.unit for known in key.stated)
    return bool(is_placed and is_known) or (ours.written.isalpha() and ours.notation == "decimal")


def _is_aside(claim: Claim, key: Key) -> bool:
    is_rest = re.search(r"\b(?:with|and) $", claim.before) and re.match(
        r"(?: [a-z]+)? (?:left|remain|spare)", claim.after
    )
    is_whole = re.search(r"\d (?:[a-z]+ )?of the $", claim.before) and not re.search(r"[=\d]", claim.after)
    return bool(is_whole or (is_rest and "floor(" in key.program))


def _in_sentence(sentence: str, key: Key) -> list[Claim]:
    """The values that a sentence comes to, less the working and the reasons that lead there."""
    for text in (_REASON.sub(" ", sentence), sentence):
        claims = [Claim(r, text[: r.start][-_NEARBY:], text[r.end :][:_NEARBY]) for r in find_readings(text)]
        claims = [claim for claim in claims if not _is_denied(claim, key)]
        asked = [c for c in claims if c.name and re.search(rf"\b{c.name}\b", key.form.request.lower())]
        if len({claim.name for claim in claims} - {""}) > 1 and len({claim.name for claim in asked}) == 1:
            return asked
        # What is left over, or the whole that it is a part of, may be told beside the answer.
        claims = claims[:1] + [claim for claim in claims[1:] if not _is_aside(claim, key)]
        # In `the mean of 3, 5 and 10 is 6`, what comes before `is` was given.
        stated = [known.value for known in key.stated]
        subjects = [c for c in claims[:-1] if c.reading.value in stated and " or " not in c.after]
        if subjects == claims[:-1] and claims and claims[-1].before.endswith(" is "):
            claims = claims[-1:]
        for start in reversed([0, *(match.end() for match in _RESULT.finditer(text))]):
            results = [claim for claim in claims if claim.reading.start >= start]
            if any(not claim.is_unfinished for claim in results) or (results and not start):
                # In `x = 2 or x = 3`, the 2 is no working.
                rivals = [c for c in claims if c.reading.start < start and re.match(r"[a-z ]*,? (?:or|and) ", c.after)]
                return [claim for claim in rivals if claim.name or " or " in claim.after[:20]] + results
        if claims:
            break
    return []


def find_claims(given: Given, key: Key) -> list[Claim] | Mark:
    """The values that it gives as its answer. They are all right only if they are one value, in several ways."""
    sentences = [sentence for sentence in given.sentences if not sentence.lower().startswith("check")]
    stated = [claims for sentence in sentences if (claims := _in_sentence(sentence, key))]
    if given.is_hedged:
        return RIVALS
    if not stated:
        return UNREAD
    fresh = [kept for claims in stated if (kept := [claim for claim in claims if not _is_echo(claim, key)])]
    if not fresh:
        return _among_echoes(stated[0 if given.is_led else -1], key)
    # An earlier value that stands alone was an answer too.
    alone = [c for claims in fresh[:-1] for c in claims if not re.search(r"\w", c.before) and len(c.after) < 3]
    first = stated[0] if given.is_led and len(stated[0]) == 1 else fresh[0] if given.is_led else alone
    claims = fresh[-1] + [claim for claim in first if claim not in fresh[-1]]
    # What directly follows `Answer:` is no working, whatever comes after it.
    opening = find_readings(given.conclusion)[:1] if given.is_led else ()
    for reading in (r for r in opening if not r.start and all(r != claim.reading for claim in claims)):
        if re.match(r"(?: [a-z]+)?(?:[,;]| and| but| \()", rest := given.conclusion[reading.end :][:_NEARBY]):
            claims.append(Claim(reading, "", rest))
    finished = [claim for claim in claims if not claim.is_unfinished]
    values = [claim.reading.value for claim in finished if isinstance(claim.reading.value, Number)]
    # A calculation may stand beside its result.
    return [c for c in claims if c in finished or not any(same_answer(c.reading.value, value) for value in values)]


def _among_echoes(claims: list[Claim], key: Key) -> list[Claim] | Mark:
    """The answer may equal one of the question's numbers. It is then the one that has not kept its noun."""
    question = key.problem.question.lower()
    moved = [
        claim
        for claim in claims
        if not claim.noun
        or f"how many {claim.noun}" in question
        or not any(
            r.value == claim.reading.value and question[r.end :].startswith(f" {claim.noun}") for r in key.stated
        )
    ]
    return moved or COPIED
