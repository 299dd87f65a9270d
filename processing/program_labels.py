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
from .table_cells import MONTH
from .tables import Table
from .values import Value

LONGEST_LABEL = 60
_SHORTEST_START = 25
_NUMBERED = re.compile(r"(.*)\((\d{1,7})\)")
_MONTH = re.compile(rf"\b(?=[jfmasond]){MONTH}\b")
_NEGATIONS = frozenset(("no", "non", "not", "never", "without", "excluding"))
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


def plain_words(text: str) -> str:
    """Words in lower case, one space apart. Lines are kept."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", folded(text))
    text = re.sub(r"(?:[^\w\n.]|_|\.(?!\d)|(?<!\d)\.)+", " ", text)
    return _MONTH.sub(lambda month: month[0][:3], text)


def forms(phrase: str) -> list[str]:
    """The phrase, and with its last word as a plural or a singular."""
    if not re.search(r"[a-z]{3}$", phrase):
        return [phrase]
    singulars = [
        re.sub(ending, stem, phrase) for ending, stem in ((r"\Bs$", ""), (r"(?<=[sxho])es$", ""), ("ies$", "y"))
    ]
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", phrase) + ("es" if phrase.endswith(("s", "x", "ch", "sh")) else "s")
    return list(dict.fromkeys([phrase, *singulars, plural]))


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


def nearest(label: str, texts: Sequence[str]) -> str | None:
    """The one text that a label can mean, though it is not spelled so: `fees` for Fee, or `Ruiz` for Dr. Ana Ruiz."""
    if not re.search(r"[^\W\d_]{3}", label):  # `A` is not `A+`, and `1` is not `1-0`.
        return None
    wanted, distinct = forms(plain_words(label).strip()), list(dict.fromkeys(texts))
    lines = plain_words("\n".join(text.replace("\n", " ") for text in distinct)).split("\n")
    holding = [n for n, line in enumerate(lines) if any(f" {form} " in f" {line} " for form in wanted)]
    found = [n for n in holding if lines[n].strip() in wanted] or holding
    is_one = len({label_key(distinct[n]) for n in found}) == 1
    return (
        distinct[found[0]]
        if is_one and not (set(lines[found[0]].split()) - set(wanted[0].split())) & _NEGATIONS
        else None
    )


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
def _labels(table: Table, line: str) -> Sequence[str]:
    return table.header if line == "column" else table.texts(0)


@per_table
def _keys(table: Table, line: str) -> list[str]:
    labels = _labels(table, line)
    keys = {label: label_key(label) for label in set(labels)}
    return [keys[label] for label in labels]


def _rows_named_further_on(table: Table, label: str) -> list[int]:
    """Where an ID or a rank comes first, the names are in the next column."""
    if len(table.header) < 3 or table.column(1).kind != "text":
        return []
    keys = {text: label_key(text) for text in table.texts(1).distinct}
    return matching(label, [keys.get(text, "") for text in table.texts(1)]) if label else []


def place_of(table: Table, line: str, name: Value) -> int:
    """The place from 0 of a `row` or `column`, given its label or its place from 1."""
    keys, label = _keys(table, line), as_scalar(name)
    if not isinstance(label, str):
        if not 1 <= as_integer(label) <= len(keys):
            raise ProgramError(f"The table has no {line} {as_integer(label)}.")
        return as_integer(label) - 1
    found, labels = matching(label, keys), _labels(table, line)
    if len(found) > 1:  # `Tax` and `TAX` may both be there.
        found = [place for place in found if quotable(labels[place]) == label] or found
    if not found and (numbered := _NUMBERED.fullmatch(label)):
        wanted = label_key(numbered[1])
        alike = [n for n, key in enumerate(keys) if key.startswith(wanted)]
        alike = [n for n in alike if label_key(short_label(labels[n])) == wanted]
        found = alike[int(numbered[2]) - 1 : int(numbered[2])]
    if not found and (meant := nearest(label, labels)):
        found = matching(meant, keys)
    if not found and line == "row":
        found = _rows_named_further_on(table, label)
    if len(found) != 1:
        raise ProgramError(f'The table has {"more than one" if found else "no"} {line} called "{label}".')
    return found[0]
