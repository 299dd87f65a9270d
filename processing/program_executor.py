"""Runs a program, step by step, and solves its equations when a step needs an unknown's value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from .errors import ProgramError
from .limits import MAX_LISTED, MAX_UNKNOWNS
from .program_cells import Cells
from .program_equations import Assignment, Working
from .program_evaluation import Evaluation
from .program_functions import as_scalar
from .program_steps import Steps, works_in_fractions
from .program_syntax import COMPARISONS, Binary, Call, Converted, Name, Node, Program, parse, walk
from .program_undoing import enclosures, undone
from .tables import Table
from .values import Number, Scalar, Several, Statement, Value, format_money

NO_SOLUTION, MANY_SOLUTIONS = Statement("no solution"), Statement("infinitely many solutions")


@dataclass(frozen=True)
class Result:
    """`solutions` has the unknowns' values, for each solution of the program's equations."""

    value: Scalar
    steps: list[str]
    solutions: list[Assignment] = field(default_factory=list)


def _check_listed(count: int) -> None:
    if count > MAX_LISTED:
        raise ProgramError(f"The answer would list {count:,} values; the limit is {MAX_LISTED}.")


def _listed(cells: Cells) -> Scalar:
    if not len(cells):
        raise ProgramError(f"There is no {cells}.")
    if len(set(cells.pool.identities[cells.codes].tolist())) == 1 and not (cells.by_label and len(cells) > 1):
        return cells.taken([0]).answers()[0]
    _check_listed(len(cells))
    if not cells.by_label:
        return Several(tuple(cells.answers()))
    shown = Steps(decimals=True).show
    texts = [
        format_money(value, cells.currency) if cells.currency and isinstance(value, Number) else shown(value)
        for value in cells.answers()
    ]
    return Several(tuple(Statement(f"{label}: {text}") for label, text in zip(cells.labels, texts, strict=True)))


def _as_answer(value: Value | None) -> Scalar:
    if value is None:
        raise ProgramError("The program has no result.")
    if isinstance(value, Cells):
        return _listed(value)
    if isinstance(value, tuple) and len(value) > 1:
        _check_listed(len(value))
        return Several(tuple(entry.value for entry in value))
    return as_scalar(value)


def _assignment(step: Node, scope: Evaluation, relations: Sequence[Binary]) -> tuple[str, Node] | None:
    """The two sides of `name = ...`, if the name is new."""
    match step:
        case Binary("=", Name(name) as left, right) if scope.unknowns(left):
            if not any(name in scope.unknowns(earlier) for earlier in (right, *relations)):
                return name, right
    return None


def _name_step(name: str, expression: Node, scope: Evaluation) -> Value:
    lines, before = scope.steps.lines, len(scope.steps.lines)
    scope.names[name] = value = scope.value(expression)
    if len(lines) > before and isinstance(expression, Binary | Call | Converted):
        lines[-1] = f"{name}: {lines[-1]}"
    else:
        scope.steps.note(f"{name} = {scope.steps.show(value)}")
    return value


class _Run:
    def __init__(self, steps: Steps) -> None:
        self.working = Working(steps.note, steps.show)
        self.solutions: list[Assignment] = []

    def _holds(self, relation: Binary, scope: Evaluation, may_be_false: bool = False) -> bool:
        """A root may divide by zero, break a condition, or come only from squaring."""
        try:
            holds = scope.quietly().value(relation)
        except ProgramError:
            return False
        return (relation.operator == "=" and not may_be_false) or as_scalar(holds) is True

    def _inequalities(self, relations: Sequence[Binary], scope: Evaluation, name: str) -> Scalar:
        bounds = []
        for relation in relations:
            sides = scope.formula(relation.left), relation.operator, scope.formula(relation.right)
            scope.steps.note(written := scope.steps.written(relation, scope.known))
            gathered = self.working.gathered(written, *sides)
            if gathered.degree:
                bounds.append(self.working.bound(gathered, relation.operator))
            elif not self._holds(relation, replace(scope, names=scope.names | {name: gathered.constant})):
                return NO_SOLUTION
        interval = self.working.interval(name, bounds) if bounds else MANY_SOLUTIONS.text
        return NO_SOLUTION if interval is None else Statement(interval)

    def _solved(self, relations: Sequence[Binary], rest: Program, scope: Evaluation) -> Scalar:
        """The rest of the program runs once for each solution."""
        names = sorted({name for relation in relations for name in scope.unknowns(relation)})
        equations = [relation for relation in relations if relation.operator == "="]
        if len(names) > MAX_UNKNOWNS or len(equations) > 2 * MAX_UNKNOWNS:
            raise ProgramError(f"The limit is {MAX_UNKNOWNS} unknowns and {2 * MAX_UNKNOWNS} equations.")
        if not equations:
            if rest or len(names) > 1:
                raise ProgramError(f"No equation gives `{names[-1]}` a value.")
            return self._inequalities(relations, scope, names[0])
        enclosing = [equation for equation in equations if enclosures(equation, scope)]
        if len(enclosing) > 1:
            raise ProgramError("Only one equation may have an unknown in a root, in bars or in an exponent.")
        cases = product(*(undone(equation, scope, self.working) for equation in equations))
        found, answers = [values for case in cases for values in self.working.solutions(case)], []
        if enclosing:
            if any(len(values) < len(names) for values in found):
                raise ProgramError("The equation holds over a range of values, which cannot be given.")
            found.sort(key=lambda values: [values[name] for name in names])
        if len(self.solutions) + len(found) > MAX_LISTED:
            raise ProgramError(f"The equations have more than {MAX_LISTED} solutions.")
        for values in found:
            if len(values) < len(names):
                return MANY_SOLUTIONS
            branch = replace(scope, results=list(scope.results), names=scope.names | values)
            if broken := next((r for r in relations if not self._holds(r, branch, r in enclosing)), None):
                shown = ", ".join(f"{name} = {scope.steps.show(values[name])}" for name in names)
                scope.steps.note(f"{shown} does not fit {scope.steps.written(broken, scope.known)}")
            else:
                self.solutions.append({name: values[name] for name in names})
                answers.append(self.run(rest or (Call("list", tuple(map(Name, names))),), branch))
        distinct = tuple(dict.fromkeys(answers))
        return Several(distinct, either=True) if len(distinct) > 1 else distinct[0] if distinct else NO_SOLUTION

    def run(self, program: Program, scope: Evaluation) -> Scalar:
        relations: list[Binary] = []
        for place, step in enumerate(program):
            assignment, is_last = _assignment(step, scope, relations), place == len(program) - 1
            if assignment and not scope.unknowns(assignment[1]):
                scope.results.append(_name_step(*assignment, scope))
            elif not scope.unknowns(step):
                scope.results.append(scope.value(step))
                match step:
                    case Binary("=", Name(name)) if scope.results[-1] is False and not is_last:
                        raise ProgramError(f"`{name}` already has another value.")
            elif isinstance(step, Binary) and _is_relation(step, scope, relations, is_last, bool(assignment)):
                relations.append(step)
                scope.results.append(None)
            elif relations:
                return self._solved(relations, program[place:], scope)
            else:
                raise ProgramError(f"`{scope.unknowns(step)[-1]}` has no value.")
        return self._solved(relations, (), scope) if relations else _as_answer(scope.results[-1])


def _is_relation(step: Binary, scope: Evaluation, relations: Sequence[Binary], is_last: bool, is_new: bool) -> bool:
    """Whether a step with unknowns says something about them, and does not ask for what follows from them."""
    has_equations = any(relation.operator == "=" for relation in relations)
    if step.operator != "=":
        return step.operator in COMPARISONS and not (is_last and has_equations)
    calls_on_unknown = any(isinstance(node, Call) and scope.unknowns(node) for node in walk(step))
    return not (is_new and has_equations and (is_last or calls_on_unknown))


def execute(
    program: str | Program, table: Table | None = None, choices: Sequence[Scalar] = (), fractions: bool | None = None
) -> Result:
    """Runs a program. Raises `ProgramError`, and nothing else, if it has no result.

    `fractions` says whether the steps write 1/4 and not 0.25. By default they do if the program calculates with one.

    >>> execute("48 / 2; 48 + #1").steps
    ['48 ÷ 2 = 24', '48 + 24 = 72']
    """
    parsed = parse(program) if isinstance(program, str) else program
    steps = Steps(works_in_fractions(parsed) if fractions is None else fractions)
    run = _Run(steps)
    try:
        return Result(run.run(parsed, Evaluation(table, choices, steps)), steps.lines, run.solutions)
    except OverflowError as error:
        raise ProgramError("A result is too large.") from error
