"""Turns an item's own lines into its question and the answer that stands with it."""

import re
import unicodedata
from collections.abc import Sequence

from .wording import ADVICE, BLANK, PART, SENTENCES, asks, without_marks

ANSWER = re.compile(
    r"(?:^|(?<=[?.)_=\d] )|(?<=\t)|(?<=\?)|(?<= )(?=[(\[])|(?<= )(?=A))[(\[]?(?:[-–—→] )?"
    r"(?i:(?:(?:final|correct|my|your) )?(?:answers?|ans\.?|(?<=correct )(?:option|choice)|(?P<working>solution))"
    r"\s*(?:[:=]|$|(?=_)|[-–—] )"
    r"|ans\.)\s*(?P<text>.*)"
    r"|(?:^(?:A:|Key:(?= [A-E]$)|→|=>|Answer (?=[$£€]?\d[^ ]*(?: \w+)?$))|(?<=[?.][ \t])(?:→|=>))\s*(?P<short>.*)"
)
_AMOUNT = r"[-−]?[$£€]?\d[\d,.]*(?: \d+)?(?:[/:]\d+)?"
_FILLED_BLANK = re.compile(rf"_+ ?({_AMOUNT}) ?_+")
_FINISHED_SUM = re.compile(rf"([\d\s.,/()$%²³^−-]+[-+−–×÷x*·][\d\s.,/()$%²³^+−–×÷x*·-]+=) ?({_AMOUNT}(?: ?[Rr] ?\d+)?)")
_FINISHED_SHARE = re.compile(rf"({_AMOUNT}%? of {_AMOUNT}(?: ?[a-z]+)? =) ?({_AMOUNT}(?: ?[a-z]+)?)")
_AFTER_QUESTION = re.compile(
    rf"(?=.*[A-Za-z]{{3}})(.*\d.*(?<![-+−×÷=] )\?) (?:[-–—→=] )?({_AMOUNT}%?(?: [a-z]{{1,12}}[²³]?)?)\.?"
)
_ANSWER_SPACE = re.compile(
    rf"(?<=[?.])(?<!\.\.)(?!\.) ?(?:[a-z] ?= ?)?[$£€]? ?{BLANK}[_ ]*+(?:[a-z%°²³]{{1,12}}(?: [a-z]+)?\.?)?"
    r"(?= \(?[b-l]\)|$)"
)
_ONLY_A_SPACE = re.compile(
    rf"(?:[a-z] ?= ?|(?!Ans)[A-Z][a-z ]{{3,20}}: ?)?[$£€]? ?{BLANK}"
    r"(?:\s?[^\d\s]{1,12})?(?:\s[(\[]\d\d?[)\]])?|[(\[]\d[)\]]"
)
_LONG_DIVISION = re.compile(r"^(\d[\d.]*) ?[)⟌] ?(\d[\d,.]*)$")
_BARE_CHOICE = re.compile(r"^([A-E])\s(?=[^.?]*$|\S+$)")
_BUBBLE = re.compile("[○◯☐◻Ⓐ-Ⓕⓐ-ⓕ] ?")
_TICK = re.compile(r"\s*[✓✔✗✘✅❌]\ufe0f?$")
_CHOICE = re.compile(r"(?:^|(?<=\s))\(?([A-Fa-f])[.)]\s")


def _in_order(question: str) -> str:
    """Choices and parts that are set in two columns come as A, C, B, D."""
    marks = list(_CHOICE.finditer(question))
    letters = [mark[1].upper() for mark in marks]
    if len(marks) < 4 or letters[0] != "A" or sorted(letters) != list("ABCDEF"[: len(marks)]):
        return question
    ends = [*(mark.start() for mark in marks[1:]), len(question)]
    choices = sorted((mark[1], question[mark.start() : end].strip()) for mark, end in zip(marks, ends, strict=True))
    return question[: marks[0].start()] + " ".join(text for _, text in choices)


def _with_letters(question: str) -> str:
    """Choices after bubbles get letters."""
    stem, *choices = _BUBBLE.split(question)
    if not (1 < len(choices) < 7 and stem.endswith(("? ", ". ", ": ")) and all(c[:1] not in "=+×÷" for c in choices)):
        return question
    signs = [unicodedata.normalize("NFKC", sign[0]).upper() for sign in _BUBBLE.findall(question)]
    letters = signs if all(map(str.isalpha, signs)) else "ABCDEF"
    return stem + "".join(f"{letter}. {choice}" for letter, choice in zip(letters, choices, strict=False))


def _joined(lines: Sequence[str]) -> str:
    text, has_bare_choices = "", "ABC" in "".join(line[0] if _BARE_CHOICE.match(line) else " " for line in lines)
    for line in lines:
        line = _BARE_CHOICE.sub(r"\1. ", line) if has_bare_choices else line
        line = re.sub(r"(?:^|(?<=\t))([a-l]|[iv]{2,4})\.(?=\s)", r"\1)", line)
        if re.match(r"[a-l]\t|[a-l] [^\t]+\t[b-l][ \t]", line):  # parts with bare letters
            line = re.sub(r"(?:^|(?<=\t))([a-l])\s(?![-+−×÷=<>] )", r"\1) ", line)
        is_broken = re.search(r"[a-z]{2}[-\xad]$", text[-3:]) and line[:1].islower()
        text = f"{text.removesuffix(chr(0xAD))}{line}" if is_broken else f"{text} {line}"
    sentences = SENTENCES.split(without_marks(" ".join(text.split())))
    kept = [sentence for sentence in sentences if not ADVICE.fullmatch(sentence) or re.search(r"\d|\w\)", sentence)]
    question = " ".join(_ANSWER_SPACE.sub("", without_marks(" ".join(kept or sentences))).split())
    return _LONG_DIVISION.sub(r"\2 ÷ \1", _in_order(_with_letters(question)))


def _given(found: re.Match[str]) -> str:
    text = (found["text"] or found["short"] or "").strip()
    text = text[:-1] if found[0][0] in "([" and text.endswith((")", "]")) else text
    is_space = re.fullmatch(rf"(?:[a-z] ?= ?)?[$£€]? ?{BLANK}[^\d]*", text) and not re.match(r"_+ ?[^\W_]+ ?_", text)
    return "" if is_space else re.sub(BLANK, " ", without_marks(text)).strip(" _")


def question_and_answer(lines: Sequence[str], may_be_finished: bool = True) -> tuple[str, str]:
    """`may_be_finished` is false where `2 + 2 = 5` is a claim to judge, and no sum with its answer."""
    words: list[str] = []
    answers: dict[str, str] = {}
    part, reading = "", None  # what the lines after an `Answer:` or a `Solution:` go on with
    for line in (without_marks(_TICK.sub("", line)) for line in lines):
        label = PART.match(line)
        is_listed = (
            label and reading is not None and f" {label[0]}" in f" {' '.join(words)}"
        )  # `Answers:`, then `a) 26`
        if label and not is_listed:
            part, reading = label[0].strip("(). \t"), None
        is_wrapped = line.startswith("answer") and words and words[-1][-1:].isalpha()
        if _ONLY_A_SPACE.fullmatch(line) and asks(" ".join(words[-9:])) and not re.search(r"[-+−×÷=:]$", words[-1]):
            continue
        if not is_wrapped and (found := ANSWER.search(line)):
            words += [line[: found.start()]] if reading is None else []
            if not (found["working"] and answers.get(part)):
                answers[part] = _given(found)
            reading = "working" if found["working"] else "answer" if not (found["text"] or found["short"]) else "done"
        elif reading in ("working", "answer") or is_listed:
            answers[part] = f"{answers[part]}\n{line}".strip()
        elif reading is None or asks(line):
            words.append(line)
    question, given = _joined(words), {part: text for part, text in answers.items() if text}
    if len(answers) > 1:
        return question, " ".join(f"{part}) {text}" for part, text in given.items())
    if given:
        return question, next(iter(given.values()))
    if len(filled := _FILLED_BLANK.findall(question)) == 1:
        return _ANSWER_SPACE.sub("", _FILLED_BLANK.sub("____", question)), filled[0]
    finished = _FINISHED_SUM.fullmatch(question) if may_be_finished and len(question) < 200 else None
    if finished and re.search(r"(?<![\d)] )x|x(?! ?[\d(])|\dx", finished[1]):  # x is the unknown
        finished = None
    finished = finished or (_FINISHED_SHARE.fullmatch(question) if may_be_finished else None)
    found = finished or (_AFTER_QUESTION.fullmatch(question) if len(question) < 1000 else None)
    return (found[1], found[2]) if found else (question, "")
