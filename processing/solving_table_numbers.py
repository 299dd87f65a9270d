"""Checks that the numbers which a table program works with belong together."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from .program_functions import FUNCTIONS
from .program_labels import short_label
from .program_syntax import COMPARISONS, Binary, Call, Converted, Measured, Node, Num, Text, unparse
from .program_tables import value_columns
from .quantities import find_quantities
from .solving_table_reading import Reading
from .table_columns import Column, read_column
from .table_shapes import Texts
from .units import MINUTE, leading_unit

_SEARCHED_ROWS = 200


def _rows_read(reading: Reading) -> dict[int, set[int] | None]:
    """By column: the rows whose cells the program reads or copies, or None for all."""
    table, read, whole = reading.table, defaultdict[int, set[int]](set), set[int]()
    for call in reading.calls:
        if call.name not in ("cell", "row", "column", "cells"):
            continue
        place = reading.column_of(call)
        places = value_columns(table) if place is None else [place]
        if call.name in ("cell", "row") and (row := reading.place("row", call.arguments[0])) is not None:
            for place in places:
                read[place].add(row)
        else:
            whole.update(places)
    for place in range(len(table.header)):
        if table.column(place).doubt or (table.possible_totals and not reading.pool(place).is_text):
            cells = enumerate(table.texts(place)[:_SEARCHED_ROWS] if reading.reads_by_value else ())
            read[place].update(row for row, cell in cells if reading.copies_from([cell]))
    return {place: rows for place, rows in read.items() if rows} | dict.fromkeys(whole)


def doubted_columns(reading: Reading) -> Iterator[str]:
    """Of a column that mixes `$` and `€`, cells that are all in `$` may still be used."""
    for place, rows in _rows_read(reading).items():
        if doubt := (column := reading.table.column(place)).doubt:
            if rows is not None and column.kind != "duration":
                picked = Texts(column.texts[row] for row in sorted(rows))
                doubt = read_column(column.name, picked, range(len(picked))).doubt
            yield from filter(None, [doubt])


def possible_totals(reading: Reading) -> Iterator[str]:
    table = reading.table
    if not table.possible_totals or not reading.does("sum", "+", "mean", "median", "weighted", "max", "greatest"):
        return
    named = {value.text for value in reading.named.values if value.whole}
    is_filtered = reading.does("select") and any(isinstance(one.wanted, Text) for one in reading.comparisons)
    for place, rows in _rows_read(reading).items():
        for row in () if reading.pool(place).is_text else table.possible_totals:
            is_counted = not is_filtered if rows is None else row in rows and len(rows) > 2
            if is_counted and named.isdisjoint(table.body[row]):
                label = short_label(table.body[row][0])
                yield f'"{label}" equals the sum of other rows, and was counted. If it is their total, label it Total.'


def _source(reading: Reading, node: Node) -> Column | None:
    """The column in whose unit a value is."""
    match reading.resolved(node):
        case Call("column" | "cell") if (place := reading.column_of(node)) is not None:
            return reading.table.column(place)
        case Call("row" | "cells"):
            columns = list(map(reading.table.column, value_columns(reading.table)))
            return columns[0] if len({one.size and one.size.measure for one in columns}) == 1 else None
        case Call("group", (_, values)) | Binary("+" | "-", values, _):
            return _source(reading, values)
        case Call(name, (values, *_)) if name in FUNCTIONS and FUNCTIONS[name].keeps_unit:
            return _source(reading, values)
    return None


def _is_whole_column(reading: Reading, node: Node) -> bool:
    match reading.resolved(node):
        case Binary("+" | "-", left, right):
            return _is_whole_column(reading, left) and _is_whole_column(reading, right)
        case Call("column"):
            return True
    return False


def _pairs(reading: Reading) -> Iterator[tuple[Column, Column, str]]:
    """Columns that meet, with their operator. That is empty where the executor converts one into the other."""
    for node in reading.nodes:
        match node:
            case Binary(symbol, left, right) if symbol in ("+", "-", "/", *COMPARISONS):
                is_converted = symbol != "/" and all(_is_whole_column(reading, side) for side in (left, right))
                operands, symbol = [left, right], "" if is_converted else symbol
            case Call(name, arguments) if name == "growth" or (name in FUNCTIONS and FUNCTIONS[name].takes == "series"):
                operands, symbol = list(arguments), name
            case _:
                continue
        columns = [column for operand in operands if (column := _source(reading, operand))]
        yield from ((columns[0], other, symbol) for other in columns[1:])


def _converts(reading: Reading, factor: Fraction) -> bool:
    return any(isinstance(node, Num) and Fraction(node.text) in (factor, 1 / factor) for node in reading.nodes)


def limits_in_other_units(reading: Reading) -> Iterator[tuple[Binary, Node]]:
    """Each comparison whose bare number the question gives in another unit than the column's, and the limit meant."""
    question = reading.problem.question
    given = {found.source: leading_unit(question[found.end :].lstrip(" -")) for found in find_quantities(question)}
    for node in reading.nodes:
        if not (isinstance(node, Binary) and node.operator in COMPARISONS and isinstance(node.right, Num)):
            continue
        if (asked := given.get(node.right.text)) and (source := _source(reading, node.left)):
            own, limit = MINUTE if source.kind in ("time", "duration") else source.unit, Measured(node.right, asked[0])
            if own and own.dimension == asked[0].dimension and own.size != asked[0].size:
                yield node, Converted(limit, own) if source.unit else limit


def _has_times(column: Column) -> bool:
    return any(":" in shape for shape in column.texts.shapes)


def _times_left_out(reading: Reading) -> Iterator[str]:
    for node in reading.nodes if "day" not in reading.wording else ():
        if isinstance(node, Binary) and node.operator in ("-", "=", "!=") and _source(reading, node.right):
            column = _source(reading, node.left)
            if column and column.kind == "date" and _has_times(column):
                yield f"Only the dates of {column.name} are used, and not their times."


def unlike_units(reading: Reading) -> Iterator[str]:
    yield from _times_left_out(reading)
    for one, other, symbol in _pairs(reading):
        if one.currency and other.currency and one.currency != other.currency and symbol != "/":
            yield f"{one.name} is in {one.currency} and {other.name} in {other.currency}, which do not convert."
        elif symbol and (a := one.size) and (b := other.size) and a.measure == b.measure:
            is_converted = a.amount == b.amount or (symbol == "/" and _converts(reading, a.amount / b.amount))
            if not is_converted:
                yield f"{one.name} is in {a.name} and {other.name} in {b.name}, but the answer does not convert them."
    for test, _ in limits_in_other_units(reading):
        yield f"The question gives the limit {unparse((test.right,))} in a unit that the column is not in."
    source = _source(reading, reading.program[-1])
    for found in re.finditer(r"(?i)\b(?:in|how many) ", reading.wording) if source and source.unit else ():
        asked = leading_unit(reading.wording[found.end() :])
        own = source and source.unit
        if asked and own and asked[0].dimension == own.dimension and asked[0].size != own.size:
            yield f"The question asks for {asked[0]}, but the answer is in {own}."
