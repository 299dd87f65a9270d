"""Reads a worksheet in plain text: numbered problems, each of which may run over several lines."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..processing.errors import InputError

_NUMBERED = re.compile(r"\s*(?:(?:Q|Question|Problem) ?)?\(?(\d{1,7})(?:[.):](?!\d)|\t)\s*(.*)", re.IGNORECASE)
_ANSWER = re.compile(r"(?:^|(?<=[?.)] ))\s*(?:Answer|Ans\.?)\s*[:=]\s*(.*)", re.IGNORECASE)


def _record(number: str, lines: list[str]) -> dict[str, Any]:
    record: dict[str, Any] = {"id": int(number)}
    words, table = [], []
    has_table = sum("|" in line for line in lines) > 1
    for line in lines:
        if answer := _ANSWER.search(line):
            record["answer"], line = answer[1], line[: answer.start()]
        if "|" in line and line is not lines[0] and has_table:
            table.append(f"{line}\n")
        else:
            words.append(line)
    if table:
        record["table"] = "".join(table)
    return record | {"question": " ".join(" ".join(words).split())}


def read_numbered_list(lines: Iterable[str], name: str) -> Iterator[dict[str, Any]]:
    """Text before the first number is a heading. Lines with `|` are a table, and `Answer:` gives the answer."""
    number, body, ended = None, [""], True
    for line in map(str.rstrip, lines):
        if not line:
            ended = True
            continue
        match = _NUMBERED.fullmatch(line)
        # A wrapped sentence may leave `12.` at the start of a line. An item follows its predecessor or a finished line.
        if match and (number is None or int(match[1]) == int(number) + 1 or (ended and match[2])):
            if number is not None:
                yield _record(number, body)
            number, body = match[1], [match[2]]
        elif number is not None:
            body.append(line)
        ended = not (line[-1].isalpha() or line[-1] == ",") or bool(_ANSWER.search(line))
    if number is None:
        raise InputError(f"{name} has no numbered problems. Start each with its number, as in `1. What is ...`.")
    yield _record(number, body)
