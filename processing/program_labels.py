"""How a program names the rows, columns and cells of a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from .errors import ProgramError
from .program_functions import as_integer, as_scalar
from .program_syntax import quotable
from .tables import Table
from .values import Value

LONGEST_LABEL = 60
_SHORTEST_START = 25
_NUMBERED = re.compile(r"(.*)\((\d{1,7})\)")
_IGNORED = str.maketrans("", "", " ,'\"")

Reader = TypeVar("Reader", bound=Callable[..., Any])


def per_table(read: Reader) -> Reader:
    """Keeps a result with its table, which is too large to hash."""

    @wraps(read)
    def remembered(table: Table, *arguments: Any) -> Any:
        kept = vars(table).setdefault(f"_{read.__name__}", {})
        if arguments not in kept:
            kept[arguments] = read(table, *arguments)
        return kept[arguments]

    return cast(Reader, remembered)


def folded(text: str) -> str:
    """Without case and accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return text.casefold()


def label_key(label: str) -> str:
    """Ignores what people and the tokenizer may change: case, accents, spacing, quotes and thousands commas."""
    return folded(label).translate(_IGNORED)


def short_label(text: str) -> str:
    """The text as a program writes it. The start of a long one stands for it."""
    text = quotable(text)
    if len(text) <= LONGEST_LABEL:
        return text
    words = text[: LONGEST_LABEL + 1].rpartition(" ")[0]
    return words if len(label_key(words)) >= _SHORTEST_START else text[:LONGEST_LABEL].strip()


def matching(label: str, keys: Sequence[str]) -> list[int]:
    """The places of the keys that a label stands for."""
    wanted = label_key(label)
    found = [place for place, key in enumerate(keys) if key == wanted]
    if found or len(wanted) < _SHORTEST_START:
        return found
    return [place for place, key in enumerate(keys) if key.startswith(wanted)]


def told_apart(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels as a program writes them, with repeated ones numbered: `Other (1)`, `Other (2)`."""
    short = list(map(short_label, labels))
    totals, seen, names = Counter(map(label_key, short)), Counter[str](), []
    for label in short:
        seen[key := label_key(label)] += 1
        names.append(f"{label} ({seen[key]})" if label and totals[key] > 1 else label)
    return tuple(names)


@per_table
def column_names(table: Table) -> tuple[str, ...]:
    return told_apart(table.header)


@per_table
def _keys(table: Table, line: str) -> list[str]:
    labels = table.header if line == "column" else table.texts(0)
    keys = {label: label_key(label) for label in set(labels)}
    return [keys[label] for label in labels]


def place_of(table: Table, line: str, name: Value) -> int:
    """The place from 0 of a `row` or `column`, given its label or its place from 1."""
    keys, label = _keys(table, line), as_scalar(name)
    if not isinstance(label, str):
        if not 1 <= as_integer(label) <= len(keys):
            raise ProgramError(f"The table has no {line} {as_integer(label)}.")
        return as_integer(label) - 1
    found = matching(label, keys)
    if len(found) > 1:  # `Tax` and `TAX` may both be there.
        labels = table.header if line == "column" else table.texts(0)
        found = [place for place in found if quotable(labels[place]) == label] or found
    if not found and (numbered := _NUMBERED.fullmatch(label)):
        wanted, labels = label_key(numbered[1]), table.header if line == "column" else table.texts(0)
        alike = [n for n, key in enumerate(keys) if key.startswith(wanted)]
        alike = [n for n in alike if label_key(short_label(labels[n])) == wanted]
        found = alike[int(numbered[2]) - 1 : int(numbered[2])]
    if len(found) != 1:
        raise ProgramError(f'The table has {"more than one" if found else "no"} {line} called "{label}".')
    return found[0]
