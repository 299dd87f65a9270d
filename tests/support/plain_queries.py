"""Answers the common programs on sheets with pandas, and with nothing of the executor."""

import ast
import operator
import re
from functools import reduce

import pandas as pd

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
}
AMOUNT = re.compile(r"[$£€]?([\d,.]+)(?:%| (?!Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\S+)?")


def typed(cells):
    found = [AMOUNT.fullmatch(cell) for cell in cells]
    if all(match or not cell for match, cell in zip(found, cells, strict=True)):
        return pd.Series([match and float(match[1].replace(",", "")) for match in found], cells.index, float)
    return cells.where(cells != "")


def alone(value):
    return value.item() if isinstance(value, pd.Series) and len(value) == 1 else value


def all_hold(conditions):
    return reduce(operator.and_, conditions)


def functions(table):
    texts = pd.DataFrame([row for row in table.body if "total" not in row[0].lower()], columns=table.header)
    frame = texts.apply(typed)
    named = dict(zip(texts.iloc[:, 0], texts.index, strict=True))

    def labels(values, extreme):
        places = values.index[values == extreme]
        return set(texts.iloc[places, 0] if values.index.name is None and places.dtype.kind == "i" else places)

    return {name: operator.methodcaller(name) for name in ("sum", "mean", "median", "min", "max")} | {
        "column": lambda name: frame[name],
        "row": lambda name: frame.iloc[named[name], 1:].astype(float),
        "cell": lambda row, name: frame[name][named[row]],
        "select": lambda values, *conditions: values[all_hold(conditions).reindex(values.index, fill_value=False)],
        "count": lambda *lists: all_hold(lists).sum() if lists[0].dtype == bool else lists[0].count(),
        "group": lambda keys, values: values.groupby(keys),
        "greatest": lambda values: labels(values, values.max()),
        "least": lambda values: labels(values, values.min()),
        "largest": lambda values, rank=1: values == values.nlargest(rank).iloc[-1],
        "smallest": lambda values, rank=1: values == values.nsmallest(rank).iloc[-1],
        "unique": lambda values: values.drop_duplicates(),
        "mode": lambda values: values.mode(),
        "either": operator.or_,
        "blank": pd.isna,
        "abs": abs,
        "growth": lambda old, new: (alone(new) - alone(old)) / alone(old) * 100,
        "weighted": lambda values, weights: (values * weights).sum() / weights[values.notna()].sum(),
    }


def plain_answer(program, table):
    """A number, or a set of labels. None for a program with dates, times or a rarer function."""
    known, results = functions(table), {}

    def value(node):
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return results[name]
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return OPERATORS[type(sign)](alone(value(left)), alone(value(right)))
        return known[node.func.id](*map(value, node.args))

    code = re.sub(r"\bor\(", "either(", re.sub(r"#(?=\d)", "step", program.replace(" = ", " == ")))
    timed = [
        name
        for name, cell in zip(table.header, table.body[0], strict=True)
        if re.search(r"\d[-/:]|\d,? \w+ \d|\d, \d", cell)
    ]
    is_rare = re.search(r"(?:greatest|least)\([^;]*,|(?:growth|group)\([^,;]*(?:;|$)", re.sub(r'"[^"]*"', "", code))
    if is_rare or any(f'"{name}"' in code for name in timed):
        return None
    steps = ast.parse(code).body
    if any(isinstance(node, ast.Call) and node.func.id not in known for step in steps for node in ast.walk(step)):
        return None
    for place, step in enumerate(steps, 1):
        last = results[f"step{place}"] = value(step.value)
    if isinstance(last, pd.Series):
        last = last.dropna()
        return last.item() if len(last) == 1 and last.dtype.kind in "if" else set(last)
    return last
