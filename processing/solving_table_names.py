"""Checks a table program against the values, columns, dates and other names in its question."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from .errors import ProgramError
from .program_evaluation import Evaluation
from .program_labels import column_names, label_key, short_label
from .program_mentions import FILLERS, Index, Mention, text_indexes
from .program_periods import Period, compared, find_periods, read_period
from .program_syntax import Binary, Call, Num, Text
from .program_tables import filled_cells
from .quantities import find_quantities
from .solving_table_reading import Reading, within
from .solving_table_synonyms import are_alike

# Words of queries, which name no row.
QUERY_WORDS = FILLERS | frozenset(
    re.findall(
        r"\w+",
        """across add altogether amount average avg biggest calculate combined compute count data difference different
        distinct entries every everyone everything fewest figure find get grand greatest highest largest lowest max
        maximum mean median min minimum overall percent percentage please records rows share sheet smallest sum table
        tell together unique value values whole""",
    )
)
# Titles, and words that follow `in` or `for`, which name no row either.
MANNERS = frozenset(
    re.findall(
        r"\w+",
        """advance aggregate billions cents days decimal dollars eur euros full gbp general hours inr least millions
        first last minutes months now order pounds sale second seconds stock terms third thousands time today usd
        weeks years ytd h1 h2 dr mr mrs ms prof""",
    )
)
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ][^\W_]*[^\W_A-Z](?:-\w+)*|(?<=[\w,] )[A-Z]+-?\d[\w-]*")
_LIKELY_NAME = re.compile(r"(?i)\b(?:at|in|for|from) ([^\W\d_]{3,})(?= *[?.,]|$| (?:at|in|for|on|and)\b)|(\w{3,})'s\b")
_YEAR = re.compile(r"(?<![\d$€£.,-])(?:19|20)\d\d(?![\d-]|[.,]\d)")
_YEAR_ASKED = re.compile(rf"(?i)\b(?:in|for|during|of) ({_YEAR.pattern})")
_UNCLEAR_DATE = re.compile(r"\b(0?[1-9]|1[0-2])/(?!\1/)(?:0?[1-9]|1[0-2])/\d{4}\b")
_CALENDAR_WORDS = frozenset(("day", "date", "week", "month", "quarter", "year", "times"))
_ASKS_FOR = r"(?i)\b(?:which|what|each|by) (?:of (?:the|our) )?"
_EXCLUDES = (
    r"(?i)\b(?:exclud\w+|except|other than|apart from|not counting|leaving out|not|\w+n't)(?: at| in| for)? (?:the )?"
)
_SETS_ASIDE = (
    r"\b(?:(?:ignoring|before|excluding|without|not counting|leaving out)(?: the| any)? |\d+ (?:more|extra) "
    r"|an (?=hour)|per (?=head))"
)
_NEGATES = re.compile(
    r"(?i)\b(?:excl\w*|except\w*|other\w*|apart|no[nt]?|never|without|outside"
    r"|le\w+ out|ignor\w+|omit\w*|minus|but|besides?|else|rest|same|away|on top of|un\w+)\b|n't"
)
_NEIGHBOURS = re.compile(
    r"(?i)\b(?:previous|prior|before|earlier|last|next|after|following|grow\w*|chang\w+|\w+crease\w*)\b|-(?:on|over)-"
)


def _uses_value(reading: Reading, value: Mention) -> bool:
    period, table = read_period(value.phrase), reading.table
    if reading.writes(value.text, value.phrase) or (period and period in map(read_period, reading.written)):
        return True
    headers = set(map(label_key, column_names(table)))
    filters = [text for text in reading.written if label_key(text) not in headers]
    if reading.does("has", "span") and any(within(text, [value.text]) for text in filters):
        return True
    cells = filled_cells(table, value.column)
    if any(within(value.phrase, [text]) for text in filters) or len(cells.pool.texts) == 1:
        return True
    if reading.reads_by_value:
        rows = cells.places[cells.codes == cells.pool.texts.index(value.text)][:50].tolist()
        return any(reading.copies_from(table.body[row]) for row in rows)
    if not value.column and any(row[0] == value.text and not any(row[1:]) for row in table.body[:200]):
        return len(table.header) > 1  # a heading over other rows
    # `Ana in Sales` may only say who Ana is.
    is_in_row = any(table.body[row][value.column] == value.text for row in reading.rows)
    return is_in_row or any(c.name in ("cell", "row") and isinstance(c.arguments[0], Num) for c in reading.calls)


def ignored_values(reading: Reading) -> Iterator[str]:
    """Beside a passage, whose words a question may use too, only if other rows are read in their place."""
    named = {value.text for value in reading.asked.values}
    if reading.problem.context and not (reading.rows and named.isdisjoint(reading.labels)):
        return
    values = [value for value in reading.asked.values if value.whole and reading.pool(value.column).is_text]
    used = [value.phrase for value in values if _uses_value(reading, value)]
    used += [header.phrase for header in reading.asked.headers if header.whole] + list(reading.problem.choices)
    used += [one.phrase for one in reading.asked.values if not one.whole and reading.writes(one.text, one.phrase)]
    used += [one.phrase for one in reading.asked.headers if one.column in reading.columns]
    # In `Which is larger, A or B?` the two are only the answers on offer.
    offers = reading.does("greatest", "least", "if", "largest", "smallest", "mode")
    for value in values:
        name = re.escape(value.phrase)
        is_offered = offers and re.search(rf"{name},? or |\bor (?:the )?{name}", reading.request)
        if not (within(value.phrase, used) or is_offered or value.phrase.lower() in QUERY_WORDS):
            yield f'The question names "{short_label(value.text)}", but the answer does not use it.'


def _is_named(reading: Reading, text: str) -> bool:
    named = (*(value.text for value in reading.named.values), *reading.named.periods, *reading.problem.choices)
    period = read_period(text)
    if label_key(short_label(text)) in {label_key(short_label(name)) for name in named}:
        return True
    return bool(period and period in map(read_period, named)) or Index([reading.problem.question]).knows(text)


def _has_spare_word(reading: Reading) -> bool:
    """Whether a word of the question is not accounted for, and so may be another name for something in the table."""
    words = re.findall(r"[^\W\d_]+", reading.wording)
    return bool(reading.story) or any(word not in QUERY_WORDS and not reading.knows(word) for word in words)


def measures(reading: Reading) -> set[int]:
    pools = {place: reading.pool(place) for place in range(1, len(reading.table.header))}
    return {place for place, pool in pools.items() if not (pool.is_text or pool.is_dated)}


def _picks_no_row(reading: Reading, place: int, wanted: Text) -> bool:
    """As when the label is that of a total, which is no data."""
    column = reading.column_call(place)
    with suppress(ProgramError):
        return Evaluation(reading.table).value(Call("count", (Binary("=", column, wanted),))) == 0
    return False


def unasked_filters(reading: Reading) -> Iterator[str]:
    """A filter may put a word of the question in the table's terms, as Paid is No does `unpaid`."""
    for one in reading.comparisons:
        if one.column is None or not isinstance(one.wanted, Text) or one.operator not in ("=", "!="):
            continue
        cell, header = reading.cell_meant(one), reading.table.header[one.column]
        if one.operator == "=" and _picks_no_row(reading, one.column, one.wanted):
            yield f'No row of data has "{cell}" as its {header}.'
        elif not _is_named(reading, cell):
            if not (_has_spare_word(reading) or one.column in reading.asked.columns):
                yield f'The answer keeps to rows where {header} is "{cell}", which the question does not ask.'
        elif one.operator == "!=" and not _NEGATES.search(reading.problem.question):
            yield f'The answer leaves out "{cell}", which the question does not ask.'
        elif one.operator == "=" and not reading.does("not", "-"):
            phrases = [value.phrase for value in reading.asked.values if value.text == cell and value.whole]
            if phrases and re.search(_EXCLUDES + re.escape(phrases[0]) + r"\b", reading.request):
                yield f'The question leaves out "{cell}", but the answer keeps to it.'


def _named_columns(reading: Reading) -> list[Mention]:
    """Not those whose header is only a part of a longer name in the question."""
    wholes = [one.phrase for one in (*reading.asked.headers, *reading.asked.values) if one.whole]
    wholes += [one.phrase for one in reading.asked.headers if one.column in reading.columns]
    return [
        header
        for header in reading.asked.headers
        if header.whole and not within(header.phrase, [other for other in wholes if other != header.phrase])
    ]


def _uses_column(reading: Reading, header: Mention) -> bool:
    place, table = header.column, reading.table
    if place in reading.columns or reading.writes(column_names(table)[place]):
        return True
    if reading.reads_by_value:
        return not place or reading.copies_from([row[place] for row in table.body[:200]])
    if not place and (reading.rows or reading.does("greatest", "least", "labels", "if", "span", "row")):
        return True
    if not place or (reading.pool(place).is_text and not reading.repeats(place)):
        # In `How many pupils`, the column Pupil is only the word for a row.
        return not re.search(_ASKS_FOR + re.escape(header.phrase) + r"(?!')", reading.request)
    is_one_of_several = sum(one.column > 0 for one in _named_columns(reading)) > 1 or len(table.header) == 2
    return reading.does("row", "cells", "leaves") and (is_one_of_several or place not in table.data_columns)


def _is_set_aside(reading: Reading, phrase: str) -> bool:
    """As in `before tax`, or where the header's word is a unit, as in `an hour` and `20 more customers`."""
    name = re.escape(phrase)
    return bool(re.search(rf"(?i){_SETS_ASIDE}{name}\b|\b{name} (?:aside|excluded|apart)\b", reading.request))


def ignored_columns(reading: Reading) -> Iterator[str]:
    headers = reading.asked.headers
    used = [header.phrase for header in headers if (header.whole or header.column) and _uses_column(reading, header)]
    used += [reading.table.header[place].replace("/", " ") for place in reading.columns]
    wanted = _named_columns(reading)
    quantities = measures(reading)
    reads_unnamed = bool((quantities & reading.columns) - set(reading.named.columns))
    if reading.problem.context and not reads_unnamed:
        return
    # `price` stands for Unit Price, if the answer takes its numbers from a column of which nothing is said.
    if reads_unnamed and not _has_spare_word(reading):
        parts = [one for one in headers if one.column in quantities and one.phrase.lower() not in QUERY_WORDS]
        wanted += [one for one in parts if Index(re.sub(r"[(\[].*", "", one.text).split()[-1:]).knows(one.phrase)]
    for header in wanted:
        is_spare = header.phrase.lower() in _CALENDAR_WORDS or _is_set_aside(reading, header.phrase)
        if not (is_spare or within(header.phrase, [*used, *reading.problem.choices])):
            yield f'The question names the column "{short_label(header.text)}", but the answer does not use it.'


def _overlap(one: Period, other: Period) -> bool:
    return 0 in (compared(one, other), compared(other, one))


def ignored_dates(reading: Reading) -> Iterator[str]:
    if reading.reads_by_value:
        return
    pools = list(map(reading.pool, range(len(reading.table.header))))
    dated = [pool for pool in pools if pool.is_dated]
    if (unclear := _UNCLEAR_DATE.search(reading.request)) and any(not pool.is_text for pool in dated):
        yield f"{unclear[0]} may be in either of two months. Write the month's name."
    written = [
        period for text in reading.written for part in (text, *find_periods(text)) if (period := read_period(part))
    ]
    names = [one.phrase for one in (*reading.asked.headers, *reading.asked.values) if reading.writes(one.text)]
    for text in reading.asked.periods if dated else ():
        period = read_period(text)
        if not period or within(text, names) or any(_overlap(period, other) for other in written):
            continue
        if not any(cell and compared(cell, period) == 0 for pool in dated for cell in pool.periods):
            yield f'"{text}" matches nothing in the table.'
        elif not (reading.does("span") and not written):
            yield f'The question names "{text}", but the answer does not use it.'
    years = {year for text in reading.table.header for year in _YEAR.findall(text)}
    years |= {str(period.year) for pool in dated for period in pool.periods if period and period.year}
    years |= {text for pool in pools if all(map(_YEAR.fullmatch, pool.texts)) for text in pool.texts}
    for year in _YEAR_ASKED.findall(reading.request) if years else ():
        is_across = reading.does("row") and years <= set(_YEAR.findall(reading.request))
        is_written = is_across or any(year in text for text in reading.written)
        if year not in years and not reading.knows(year) and not is_written:
            yield f"{year} matches nothing in the table."
        elif year in years and len(years) > 1 and not is_written:
            yield f"The question names {year}, but the answer does not use it."


def picks_unnamed(reading: Reading) -> bool:
    """Whether the program picks rows by a label that the question does not give."""
    picked = [
        reading.cell_meant(one)
        for one in reading.comparisons
        if isinstance(one.wanted, Text) and (one.column is None or reading.table.column(one.column).kind != "yes/no")
    ]
    return not all(_is_named(reading, text) for text in (*reading.labels, *picked))


def unknown_names(reading: Reading) -> Iterator[str]:
    """A name may be a person of the story, unless the table has names of which the question gives none."""

    def unknown(names: Sequence[str]) -> list[str]:
        words = [name for name in names if name.lower() not in QUERY_WORDS and name.lower() not in MANNERS]
        return [name for name in words if not read_period(name) and not reading.knows(name)]

    capitalised = [] if reading.request.istitle() else unknown(_NAME.findall(reading.request))
    # Without capitals to go by, the word may as well be another name for a column, or for the rows.
    is_plain = not (reading.rows or any(isinstance(one.wanted, Text) for one in reading.comparisons))
    is_understood = not reading.reads_by_value and measures(reading) & reading.columns <= set(reading.asked.columns)
    likely = unknown(list(map("".join, _LIKELY_NAME.findall(reading.request))))
    if not picks_unnamed(reading):
        likely = [name for name in likely if is_plain and is_understood and not re.search("[^s]s$|[a-z][A-Z]", name)]
    if not (names := capitalised or likely):
        return
    named = {value.column for value in reading.named.values if value.whole}
    has_other_names = any(
        place not in named and reading.pool(place).is_text and not reading.pool(place).is_dated
        for place, index in text_indexes(reading.table).items()
        if index.texts[0][0].isupper() or not capitalised or reading.repeats(place)
    )
    if has_other_names or picks_unnamed(reading):
        yield f'"{names[0]}" matches nothing in the table.'


def unnamed_rows(reading: Reading) -> Iterator[str]:
    problem, body = reading.problem, reading.table.body
    if len(body) < 2:
        return
    numbers = [literal for found in find_quantities(problem.question) for literal in found.literals]
    known = Index([problem.question, *problem.choices, *numbers, "1" * ("first" in problem.question)])
    named = {row for row in reading.rows if _is_named(reading, reading.label_of(row))}
    beside = {row + step for row in named for step in (-1, 1)} if _NEIGHBOURS.search(problem.question) else set()
    spare = [word for word in re.findall(r"\w+", reading.wording) if not (word in QUERY_WORDS or reading.knows(word))]
    for row in set(reading.rows) - named - beside:
        words = [word for word in re.findall(r"\w+", reading.label_of(row)) if word.lower() not in FILLERS]
        is_meant = any(map(known.knows, words)) or are_alike(words, spare)
        if words and row in reading.table.data_rows and not is_meant:
            yield f'The answer uses the row "{short_label(reading.label_of(row))}", which the question does not name.'
