"""Random expressions and equations, written in each notation, against exact arithmetic."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unimath.processing.decoding_settings import Decoding
from unimath.processing.records import Problem
from unimath.processing.solving_parser import ParserWriter
from unimath.processing.values import Several
from unimath.tokenization.text_cleaning import clean_text

PARSER = ParserWriter(clean_text, Decoding())
SEEDED = settings(max_examples=50, derandomize=True, deadline=None, database=None)
NOTATIONS = ["plain", "unicode", "latex", "words"]
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS = {
    "plain": ["+", "-", "*", "/"],
    "unicode": ["+", "−", "×", "÷"],
    "latex": ["+", "-", r"\times", r"\div"],
    "words": ["plus", "minus", "times", "divided by"],
}
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
PARTS = {(1, 2): ("½", "one half"), (3, 4): ("¾", "three quarters"), (2, 5): ("⅖", "two fifths")}

leaves = st.one_of(
    st.tuples(st.just("whole"), st.integers(0, 12) | st.integers(13, 99_999)),
    st.tuples(st.just("hundredths"), st.integers(1, 9999)),
    st.tuples(st.just("fraction"), st.integers(0, 9), st.sampled_from(list(PARTS))),
    st.tuples(st.just("root"), st.integers(1, 12)),
)
trees = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.tuples(st.sampled_from(list(OPERATIONS)), inner, inner),
        st.tuples(st.just("negative"), inner),
        st.tuples(st.just("power"), leaves, st.integers(2, 3)),
    ),
    max_leaves=6,
)


def value(tree):
    match tree:
        case ("whole" | "root", n):
            return Fraction(n)
        case ("hundredths", n):
            return Fraction(n, 100)
        case ("fraction", whole, parts):
            return whole + Fraction(*parts)
        case ("negative", inner):
            return -value(inner)
        case ("power", base, n):
            return value(base) ** n
    return OPERATIONS[tree[0]](value(tree[1]), value(tree[2]))


def written(tree, notation, lowest=0):
    """With brackets only where the order of operations needs them."""

    def pick(*texts):
        return texts[NOTATIONS.index(notation)]

    match tree:
        case ("whole", n):
            text, rank = pick(str(n), f"{n:,}", f"{n:,}".replace(",", "{,}"), WORDS[n] if n < 13 else str(n)), 5
        case ("hundredths", n):
            text, rank = f"{n // 100}.{n % 100:02d}", 5
        case ("fraction", whole, (top, bottom)):
            (sign, words), lead = PARTS[top, bottom], str(whole or "")
            spoken = f"{WORDS[whole]} and {words}" if whole else words
            text = pick(f"{lead} {top}/{bottom}".strip(), lead + sign, rf"{lead}\frac{{{top}}}{{{bottom}}}", spoken)
            rank = 4
        case ("root", n):
            text, rank = pick(f"sqrt({n * n})", f"√{n * n}", rf"\sqrt{{{n * n}}}", f"(the square root of {n * n})"), 4
        case ("negative", inner):
            text, rank = pick("-", "−", "-", "negative ") + written(inner, notation, 5), 3
        case ("power", base, n):
            power = pick(f"^{n}", "²³"[n - 2], f"^{{{n}}}", [" squared", " cubed"][n - 2])
            text, rank = written(base, notation, 5) + power, 4
        case ("/", left, right) if notation == "latex":
            text, rank = rf"\dfrac{{{written(left, notation)}}}{{{written(right, notation)}}}", 4
        case (symbol, left, right):
            rank, sign = 1 + (symbol in "*/"), SIGNS[notation][list(OPERATIONS).index(symbol)]
            text = f"{written(left, notation, rank)} {sign} {written(right, notation, rank + 1)}"
    return text if rank >= lowest else rf"\left({text}\right)" if notation == "latex" else f"({text})"


def draft_of(frame, maths, notation):
    (draft,) = PARSER.write([Problem(frame.format(f"${maths}$" if notation == "latex" else maths))])
    assert draft is not None
    assert draft.doubt is None
    return draft


@pytest.mark.parametrize("notation", NOTATIONS)
@SEEDED
@given(
    st.tuples(st.sampled_from(list(OPERATIONS)), trees, trees),
    st.sampled_from(["Work out {}.", "What is {}?", "{} = ____", "4) Evaluate: {}"]),
)
def test_an_expression_has_its_exact_value(notation, tree, frame):
    draft = draft_of(frame, written(tree, notation), notation)
    try:
        expected = value(tree)
    except ZeroDivisionError:
        assert draft.error == "Division by zero."
    else:
        assert draft.candidates[0].value == expected


def side(notation, *terms):
    """A sum of whole multiples, such as `3x - 4`."""
    plus, minus, times, _ = SIGNS[notation]
    texts = [
        (minus if count < 0 else plus, f"{abs(count)}{f' {times} ' * (notation == 'words' and bool(name))}{name}")
        for count, name in terms
    ]
    return " ".join(part for pair in texts for part in pair).removeprefix(f"{plus} ")


def equation(notation, left, right):
    return f"{left} {'equals' if notation == 'words' else '='} {right}"


counts = st.integers(-20, 20).filter(bool)
letters = st.sampled_from("xymhtnsgaN")


@pytest.mark.parametrize("notation", NOTATIONS)
@SEEDED
@given(counts, counts, counts, counts, counts, letters)
def test_a_linear_equation_has_its_exact_root(notation, a, b, c, d, k, x):
    left = side(notation, (k, f"({side(notation, (a, x), (b, ''))})"))
    draft = draft_of(f"Solve for {x}: {{}}", equation(notation, left, side(notation, (c, x), (d, ""))), notation)
    if k * a == c:
        assert draft.candidates[0].answer == ("infinitely many solutions" if k * b == d else "no solution")
    else:
        assert draft.candidates[0].value == Fraction(d - k * b, k * a - c)


@pytest.mark.parametrize("notation", NOTATIONS)
@SEEDED
@given(counts, counts, counts, letters)
def test_a_quadratic_has_its_exact_roots(notation, a, p, q, x):
    square = x + ["^2", "²", "^{2}", " squared"][NOTATIONS.index(notation)]
    left = side(notation, (a, square), (-p - a * q, x), (p * q, ""))
    roots = tuple(sorted({Fraction(p, a), Fraction(q)}))
    found = draft_of("Solve {}.", equation(notation, left, "0"), notation).candidates[0].value
    assert found == (Several(roots, either=True) if len(roots) > 1 else roots[0])


@pytest.mark.parametrize("notation", NOTATIONS)
@SEEDED
@given(st.tuples(counts, counts, counts, counts).filter(lambda n: n[0] * n[3] != n[1] * n[2]), counts, counts)
def test_a_system_has_its_exact_solution(notation, coefficients, x, y):
    pairs = (coefficients[:2], coefficients[2:])
    both = [equation(notation, side(notation, (a, "x"), (b, "y")), a * x + b * y) for a, b in pairs]
    assert draft_of("Solve {}", ", ".join(both), notation).candidates[0].answer == f"x = {x}, y = {y}"
