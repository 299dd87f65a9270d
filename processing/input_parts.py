"""Tells a problem's lettered choices from its lettered parts, and splits a text that asks several questions."""

import re
from dataclasses import dataclass, replace

from .answer_forms import SENTENCE_BREAK
from .quantities import find_quantities
from .records import BLANK, Problem

_LETTERS, _NUMERALS = tuple("abcdefghijkl"), ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_MARK = re.compile(
    r"(?<![^\s:])(?:\(([A-La-l]|[iv]{1,4})\)|([A-La-l]|[iv]{1,4}) ?\)|([A-H])\.(?=\s))|(?m:^ *([a-l])\.(?= ))"
)
_VERBS = (
    "find|calculate|compute|work out|determine|evaluate|simplify|solve|expand|factori[sz]e|write|convert|round|express"
    "|estimate|state|give|add|subtract|multiply|divide|change"
)
_ASKS = re.compile(rf"\?|(?:^|[.,:] )(?:{_VERBS}|what|how|which|when|who)\b", re.IGNORECASE)
_SELECTS = re.compile(r"\?|\b(?:which|choose|select|pick|circle|tick)\b|__|\(\s*\)", re.IGNORECASE)
_WH = r"(?:how (?:many|much|long|far|old|fast|tall|wide)|what (?:is|are|was|were|will|percent\w*|fraction|time))\b"
_QUESTION = re.compile(
    r".*\b(?:how|what|which|who|when)\b.*\?"
    r"|(?:also |then )?(?:find|calculate|work out|determine) (?!.*\b(?:answer|it|this)\W*$).*",
    re.IGNORECASE | re.DOTALL,
)
_JOINED = re.compile(
    rf"(.*?)\b({_WH}[^?]*?),? and ({_WH}[^?]*?)((?:,? (?:if|given) [^?]*)?)\?", re.IGNORECASE | re.DOTALL
)
_STATISTIC = "mean|median|mode|range|HCF|GCF|LCM"
_STATISTICS = re.compile(
    rf"((?:Find|Calculate|Work out|What (?:is|are)) the )"
    rf"((?:(?:{_STATISTIC}),? (?:the )?){{1,3}}and (?:the )?(?:{_STATISTIC}))( (?:of|for)\b.*)"
)
_MAX_CHOICE_WORDS = 6


@dataclass(frozen=True)
class _Lettered:
    stem: str
    items: dict[str, str]
    capitals: bool

    @property
    def are_parts(self) -> bool:
        """They ask something themselves, or complete an instruction that is nothing without them."""
        if not self.stem or any(_ASKS.search(item) for item in self.items.values()):
            return True
        instruction = SENTENCE_BREAK.split(self.stem)[-1]
        if self.capitals or _SELECTS.search(self.stem) or not _ASKS.search(instruction):
            return False
        is_open = re.search(
            rf"(?:\b(?:of|in|for|to|by|when|if|between|out|as|nearest|{_VERBS})|^\w+):?$|:$", instruction
        )
        calculations = all(re.search(r"\w ?[-+×÷*=^(]", item) for item in self.items.values())
        return bool(is_open) or (calculations and not re.search(r"\d", self.stem))


def _lettered(question: str) -> _Lettered | None:
    marks = [(match, match[match.lastindex or 0]) for match in _MARK.finditer(question)]
    for order in (_LETTERS, _NUMERALS):
        first = max((n for n, (_, label) in enumerate(marks) if label.lower() == order[0]), default=len(marks))
        kept, labels = marks[first:], tuple(label.lower() for _, label in marks[first:])
        if len(kept) > 1 and labels == order[: len(kept)]:
            ends = [match.start() for match, _ in kept[1:]] + [len(question)]
            texts = [question[match.end() : end] for (match, _), end in zip(kept, ends, strict=True)]
            texts = [re.sub(r"[,;]?(?: and| or)?$", "", text.strip(" \r\n\t,;")) for text in texts]
            if all(texts):
                return _Lettered(
                    question[: kept[0][0].start()].strip(), dict(zip(labels, texts, strict=True)), kept[0][1].isupper()
                )
    return None


def split_inline_choices(problem: Problem) -> Problem:
    """Moves choices written as `(A) 40° (B) 60°` from the end of the question to `choices`."""
    found = None if problem.choices else _lettered(problem.question)
    if found is None or found.are_parts or any(len(item.split()) > _MAX_CHOICE_WORDS for item in found.items.values()):
        return problem
    return replace(problem, question=found.stem, choices=tuple(found.items.values()))


def _lettered_parts(found: _Lettered) -> dict[str, str]:
    """What an earlier part states still holds in the later ones, unless it only supposes."""
    parts, shared = {}, re.sub(r"\b(of|by|to|nearest|as):$", r"\1", found.stem)
    for label, item in found.items.items():
        parts[label] = f"{shared} {item}".strip()
        facts = [s for s in SENTENCE_BREAK.split(item)[:-1] if not (_ASKS.search(s) or re.match("If|Suppose", s))]
        shared = " ".join([shared, *facts]) if found.stem else ""
    return parts


def _separate_questions(problem: Problem) -> list[str]:
    sentences: list[str] = []
    for sentence in SENTENCE_BREAK.split(" ".join(problem.question.split())):
        if listed := _STATISTICS.fullmatch(sentence):
            others = " ".join(problem.question.split()).partition(sentence)
            return [f"{others[0]}{listed[1]}{name}{listed[3]}{others[2]}" for name in re.findall(_STATISTIC, listed[2])]
        joined = _JOINED.fullmatch(sentence)
        sentences += [f"{joined[1]}{joined[n]}{joined[4]}?" for n in (2, 3)] if joined else [sentence]
    asking = [place for place, sentence in enumerate(sentences) if _QUESTION.fullmatch(sentence)]
    # `Find two numbers whose sum is 9.` only sets the scene for questions that follow it.
    if len(asking) > 1 and "?" not in sentences[asking[0]] and all("?" in sentences[n] for n in asking[1:]):
        asking = (
            asking
            if any(re.search(r"\d", sentences[n]) for n in range(len(sentences)) if n != asking[0])
            else asking[1:]
        )
    questions = []
    for place in asking if len(asking) > 1 else ():
        before = [sentence for n, sentence in enumerate(sentences[:place]) if n not in asking]
        # A condition within an earlier question is a fact too.
        conditions = [re.match(rf"(?i)(if .*), {_WH}", sentences[n]) for n in asking if n < place]
        before += [f"{found[1]}." for found in conditions if found and found[1] not in sentences[place]]
        own = " ".join([*before, sentences[place]])
        leans_on_earlier = problem.table is None and not problem.context and len(find_quantities(own)) < 2
        questions.append(
            " ".join([*(sentences[: place + 1] if leans_on_earlier else [own]), *sentences[asking[-1] + 1 :]])
        )
    return questions


def split_parts(problem: Problem) -> list[Problem]:
    """A problem for each part, with the shared text, and its letter as the id. Empty if there is one question."""
    if problem.choices or problem.kind in ("proof", "headline") or (BLANK in problem.question and problem.context):
        return []
    if found := _lettered(problem.question):
        parts = _lettered_parts(found) if found.are_parts else {}
    else:
        questions = _separate_questions(problem)
        parts = dict(zip(_LETTERS, questions, strict=False)) if len(questions) <= len(_LETTERS) else {}
    return [replace(problem, id=label, question=question) for label, question in parts.items()]
