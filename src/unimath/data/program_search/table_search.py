"""Proposes programs over a table: arithmetic on the cells that the question names, aggregates, conditions, look-ups."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from string import Formatter

from ...processing.errors import ProgramError
from ...processing.program_executor import execute
from ...processing.program_labels import column_names
from ...processing.program_syntax import Call, Node, Num, Text, parse, quotable, rewrite, unparse
from ...processing.quantities import Quantity
from ...processing.records import Problem
from ...processing.tables import Table
from ...processing.values import Number
from .found import UNUSED_COST, Found, Leaf
from .mentions import Mention, find_mentions, quantity_leaves, question_quantities

_AGGREGATES = ("sum", "mean", "median", "mode", "range", "min", "max", "count")
_COMPARISONS = ("<", "<=", ">", ">=", "=")
_MAX_NAMED, _MAX_COLUMNS = 5, 8

_SMALL_ROWS, _SMALL_COLUMNS, _PRICE_LIST_ROWS = 11, 6, 200

Proposal = tuple[str, float]


def is_small(table: Table) -> bool:
    """Whether it is a word problem's table: a few labels, each with its numbers or times."""
    width = len(table.header)
    if len(table.body) > _SMALL_ROWS or width > _SMALL_COLUMNS:
        return False
    return width <= 3 or all(table.column(place).kind != "text" for place in range(1, width))


def with_column_names(program: str, table: Table | None) -> str:
    """The program with each column that has a header called by it, as every other source of programs does."""
    if table is None or not table.has_header:
        return program
    names: dict[Node, Node] = {Num(str(n)): Text(name) for n, name in enumerate(column_names(table), 1) if name}

    def named(node: Node) -> Node:
        match node:
            case Call("column", (place,)):
                return Call("column", (names.get(place, place),))
            case Call("cell", (row, place)):
                return Call("cell", (row, names.get(place, place)))
            case Call("cell", (row,)) if len(table.header) == 2 and Num("2") in names:
                return Call("cell", (row, names[Num("2")]))
        return node

    return unparse(tuple(rewrite(step, named) for step in parse(program)))


class TableSearch:
    """Proposals are templates over `{r0}`, `{c0}`, `{n0}` and `{k0}`: named rows, named columns, numbers and choices.

    The template is also the program's shape.
    """

    def __init__(self, problem: Problem, table: Table) -> None:
        self.problem, self.table = problem, table
        has_leaf_lists = table.header[-1].lower().startswith("lea") or any(" " in row[-1] for row in table.body)
        self.is_plot = has_leaf_lists and self._number("count(leaves())") is not None
        labels = [] if self.is_plot else [row[0] for row in table.body]
        self.rows = find_mentions(labels, problem.question)[-_MAX_NAMED:]
        self.columns = find_mentions(table.header[1:], problem.question)[-_MAX_NAMED:] if len(table.header) > 2 else []
        self.numbers = question_quantities(problem.question)[-_MAX_NAMED:]
        named: dict[str, Sequence[Mention | Quantity]] = {"r": self.rows, "c": self.columns, "n": self.numbers}
        self.fields = {f"{kind}{n}": item.source for kind, items in named.items() for n, item in enumerate(items)}
        self.fields |= {f"k{n}": f'"{quotable(choice)}"' for n, choice in enumerate(sorted(problem.choices))}
        self.spans = {
            f"{kind}{n}": (item.start, item.end) for kind, items in named.items() for n, item in enumerate(items)
        }
        self.places = [str(place) for place in range(1, min(len(table.header), _MAX_COLUMNS) + 1)]

    def _number(self, program: str) -> float | None:
        try:
            value = execute(program, self.table).value
        except ProgramError:
            return None
        return float(value) if isinstance(value, Number) else None

    def _names(self, kind: str) -> list[str]:
        return [f"{{{name}}}" for name in self.fields if name[0] == kind]

    def _overlap(self, name: str, other: str) -> bool:
        return self.spans[name][0] < self.spans[other][1] and self.spans[other][0] < self.spans[name][1]

    def _value_columns(self) -> list[str]:
        return self._names("c") or self.places[1:] or self.places

    def _cell(self, row: str, column: str) -> str:
        return f"cell({row})" if len(self.places) == 2 else f"cell({row}, {column})"

    def _cells(self) -> list[str]:
        return [self._cell(row, column) for row, column in product(self._names("r"), self._value_columns())]

    def _series(self) -> list[str]:
        if self.is_plot:
            return ["leaves()"]
        whole = ["cells()", *(f"row({row})" for row in self._names("r"))] if len(self.places) > 2 else []
        return [*(f"column({column})" for column in self._value_columns()), *whole]

    def _free_numbers(self) -> list[str]:
        """Numbers that are not part of a label."""
        labels = [name for name in self.spans if name[0] != "n"]
        return [
            name for name in self.spans if name[0] == "n" and not any(self._overlap(name, label) for label in labels)
        ]

    def _baskets(self, skipped: int) -> Iterator[str]:
        """The sum of the named cells, each times the number that stands before its name, if one does.

        The first `skipped` numbers are not counts, but a budget.
        """
        for column in self._value_columns():
            free, terms, after = self._free_numbers()[skipped:], [], 0
            for place, row in enumerate(self.rows):
                counts = [name for name in free if after <= self.spans[name][0] < row.start]
                cell = self._cell(f"{{r{place}}}", column)
                terms.append(f"({{{counts[-1]}}}) * {cell}" if counts else cell)
                after = row.end
            if terms:
                yield " + ".join(terms)

    def _sums(self) -> Iterator[Proposal]:
        yield from ((basket, 0.5) for basket in (*self._baskets(0), *self._baskets(1)))
        for name, basket in product(self._free_numbers()[:1], self._baskets(1)):
            yield f"({{{name}}}) - ({basket})", 1

    def _aggregates(self) -> Iterator[Proposal]:
        for name, series in product(_AGGREGATES, self._series()):
            yield f"{name}({series})", 1 if name in self.problem.question.lower() else 2

    def _conditions(self, subject: str) -> Iterator[str]:
        numbers = self._names("n")
        yield from (f"{subject} {symbol} {number}" for symbol, number in product(_COMPARISONS, numbers))
        for (low, high), above, below in product(combinations(numbers, 2), (">=", ">"), ("<", "<=")):
            yield f"{subject} {above} {low}, {subject} {below} {high}"

    def _counts(self) -> Iterator[Proposal]:
        for series in self._series():
            yield from ((f"count({condition})", 1.5) for condition in self._conditions(series))
        if not self.is_plot:
            for column, condition in product(self._value_columns(), self._conditions("column(1)")):
                yield f"sum(select(column({column}), {condition}))", 2

    def _labels(self) -> Iterator[Proposal]:
        groups = [(series, 1.0) for series in self._series()] + [(f"abs({series})", 1.5) for series in self._series()]
        groups += [(", ".join(cells), 1.0) for cells in [self._cells()] if len(cells) > 1]
        yield from ((f"{pick}({group})", cost) for pick, (group, cost) in product(("least", "greatest"), groups))
        for column, number in product(self._value_columns(), self._names("n")):
            yield f"select(column(1), column({column}) = {number})", 1.5

    def _comparisons(self) -> Iterator[Proposal]:
        tests = [f"({{{name}}}) >= ({basket})" for name, basket in product(self._free_numbers()[:1], self._baskets(1))]
        tests += [f"{a} > {b}" for a, b in combinations(self._cells(), 2)]
        tests += ["linear(column(1), column(2))", "distinct(column(1))", "distinct(column(2))"]
        is_yes_or_no = {choice.lower() for choice in self.problem.choices} <= {"yes", "no"}
        for test in tests:
            if is_yes_or_no:
                yield test, 1
            elif len(self.problem.choices) == 2:
                yield from ((f"if({test}, {a}, {b})", 1) for a, b in permutations(self._names("k")))

    def _look_ups(self) -> Iterator[Proposal]:
        yield from ((cell, 0.5) for cell in self._cells())
        yield from ((f"{a} - {b}", 1) for a, b in permutations(self._cells()[:4], 2))
        rows, numbers = [f"row({row})" for row in self._names("r")], self._names("n")
        for (here, there), number in product(permutations(rows, 2), numbers):
            yield f"select({there}, {here} = {number})", 1
            yield f"first(select({there}, {here} >= {number}))", 1.5
        yield from ((f"first({there}) - first({here})", 1.5) for here, there in permutations(rows, 2))
        for row, number in product(rows, numbers):
            yield f"first(select({row}, {row} > {number}))", 2
            yield f"first(select({row}, {row} > {number})) - {number}", 2

    def _unused_cost(self, template: str) -> float:
        used = {name for _, name, _, _ in Formatter().parse(template) if name in self.spans}
        unused = [name for name in self.spans if not any(self._overlap(name, other) for other in used)]
        return UNUSED_COST * len({self.spans[name][0] for name in unused})

    def proposals(self) -> Iterator[Found]:
        families = (self._sums, self._look_ups, self._aggregates, self._counts, self._labels, self._comparisons)
        for template, cost in dict(proposal for family in reversed(families) for proposal in family()).items():
            yield Found(template.format(**self.fields), cost + self._unused_cost(template), template)

    def leaves(self) -> list[Leaf]:
        """What free arithmetic may start from: named cells, the question's numbers, and totals."""
        cells = [(cell, UNUSED_COST, 0.0) for cell in self._cells()]
        totals = [(f"sum({series})", 0.0, 0.7) for series in self._series()]
        leaves = [
            Leaf(source, value, weight, cost)
            for template, weight, cost in cells + totals
            if (value := self._number(source := template.format(**self.fields))) is not None
        ]
        free = {self.spans[name] for name in self._free_numbers()}
        for found in self.numbers:
            own = quantity_leaves([found], self.problem.question)
            leaves += own if (found.start, found.end) in free else [Leaf(leaf.source, leaf.value, 0, 1) for leaf in own]
        return leaves


def purchases(problem: Problem, table: Table) -> list[Found]:
    """For a longer list of prices: so many of one row and so many of another, with nothing left unused."""
    if len(table.body) > _PRICE_LIST_ROWS or not question_quantities(problem.question):
        return []
    return [
        found for found in TableSearch(problem, table).proposals() if found.cost <= 1 and ") * cell(" in found.program
    ]
