"""Finds the names in a question that no capital marks, by where they stand: `total tax`, `for the west`."""

import re
from collections.abc import Iterator

from .program_mentions import FILLERS, text_indexes
from .program_periods import read_period
from .program_syntax import Text
from .solving_table_names import MANNERS, QUERY_WORDS, measures, picks_unnamed
from .solving_table_reading import Reading
from .solving_table_synonyms import are_alike, singular, word_sets
from .units import read_unit

# Headers that do not say what they measure.
_VAGUE = frozenset(("total", "number", "count", "frequency", "sum", "figure", "actual", "plan"))
# Values that a column holds only some of.
_FAMILIES = word_sets(
    """north south east west central northeast northwest southeast southwest midwest northern southern eastern western;
    red blue green yellow black white grey gray purple pink brown; spring summer autumn fall winter;
    morning afternoon evening night; gold silver bronze platinum"""
)
# What a whole table may be about.
_WHOLES = word_sets(
    """business class club company data dataset day entire event family file firm group house household log lot month
    office order period project quarter report season series set shop spreadsheet staff store team term trip week year
    chart graph plot survey sample end start beginning moment rest same following given above below top bottom"""
)[0]
_COMPUTES = ("+", "-", "*", "/", "changes", "growth")
_WORD = r"([^\W\d_]{3,})"
_CLOSES = r"(?= *[?.,!]| *$| (?:at|in|for|on|of|from|by|across|over|per|during|where|when|with|is|was|did|do|does)\b)"
_AGGREGATE = r"total|sum of|average|avg|mean|median|highest|lowest|largest|smallest|maximum|minimum|max|min"
_MEASURE = re.compile(
    rf"(?<!\bon )(?<!\bin )\b(?:{_AGGREGATE})(?: of)?(?: all)?(?: the| our)? {_WORD}{_CLOSES}"
    rf"|\bhow much {_WORD} (?:is|was|did|do|does)\b"
)
_PLACE = re.compile(rf"\b(?:at|in|for|from) the {_WORD}(?!,| with| where){_CLOSES}")


def _is_unknown(reading: Reading, word: str) -> bool:
    is_common = {word, singular(word)} & (QUERY_WORDS | MANNERS | {"money"})
    return not (is_common or read_period(word) or read_unit(word) or reading.knows(word))


def _may_name(word: str, header: str) -> bool:
    """Whether a word may be another name for a column, or its header spelled out or misspelled."""
    own = {singular(one) for one in re.findall(r"[^\W\d_]+", header.lower()) if not read_period(one)}
    named = {one for one in own - _VAGUE - FILLERS if len(one) > 1}
    if not named or singular(word) in header.lower() or are_alike([word], own):
        return True
    # A bare unit, such as Hours, names no quantity either.
    return all(map(read_unit, named)) or any(re.match(".*".join(one[:4]), word) for one in named)


def unknown_measures(reading: Reading) -> Iterator[str]:
    """The word after `total` or `average` names a quantity, for which the program may have taken any column."""
    read = (measures(reading) & reading.columns) - {one.column for one in reading.comparisons}
    if not read or reading.rows or not read.isdisjoint(reading.named.columns) or reading.does(*_COMPUTES):
        return
    if re.search(r"\bhow (?!much|many)", reading.wording):  # In `How old is the average pupil`, the word is a row.
        return
    for word in map("".join, _MEASURE.findall(reading.wording)):
        headers = [reading.table.header[place] for place in sorted(read)]
        if _is_unknown(reading, word) and not any(_may_name(word, header) for header in headers):
            yield f'"{word}" matches nothing in the table. The answer uses the column "{headers[0]}".'


def unknown_values(reading: Reading) -> Iterator[str]:
    """A word is meant as a cell if cells are of its family, or if it picks among categories that nothing else does."""
    texts = [one for one in reading.comparisons if isinstance(one.wanted, Text)]
    indexes = {place: index for place, index in text_indexes(reading.table).items() if reading.pool(place).is_text}
    for word in re.findall(_WORD, reading.wording):
        for family in (family for family in _FAMILIES if word in family and not reading.knows(word)):
            cells = {line for index in indexes.values() for line in index.lines if line in family}
            if cells and not any(
                cell[:4] == word[:4] and {cell, word} & {f"{cell}ern", f"{word}ern"} for cell in cells
            ):
                yield f'"{word}" matches nothing in the table.'
    if picks_unnamed(reading) or reading.reads_by_value:
        return
    free = [place for place in indexes if place not in {one.column for one in texts} and reading.repeats(place)]
    words = _PLACE.findall(reading.wording) if any(not reading.pool(place).is_dated for place in free) else []
    # `in the shops` are the rows, and `for the cheapest` is one of them.
    words = [word for word in words if not re.search(r"(?:[^s]s|est(?<!west))$", word)]
    for header in (header for header in reading.asked.headers if header.whole and header.column in free):
        before = re.findall(rf"(?i)\b(?:at|in|for|from) the {_WORD} {re.escape(header.phrase)}\b", reading.request)
        words += [word.lower() for word in before if not re.search(r"(?:est(?<!west)|ing)$", word)]
    for word in words:
        if word not in _WHOLES and _is_unknown(reading, word):
            yield f'"{word}" matches nothing in the table.'
