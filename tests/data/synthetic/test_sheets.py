import random
import re
from itertools import islice

import pandas as pd
import pytest

from unimath.data.synthetic.generator import generate_problems
from unimath.data.synthetic.sheet_columns import wording
from unimath.data.synthetic.sheet_tables import draw_sheet
from unimath.data.synthetic.sheets import ask, wordings
from unimath.data.synthetic.stories import outcome, solved
from unimath.processing.decoding_grammar import LANGUAGES
from unimath.processing.input_prompts import tidied
from unimath.processing.program_syntax import parse
from unimath.processing.solving_checks import doubt, refusal, table_doubt
from unimath.tokenization.text_cleaning import clean_text


@pytest.fixture(scope="module")
def problems():
    return generate_problems(600, 0, ["sheet"])


def assert_sound(problem):
    problem, said = tidied(problem, clean_text), (problem.question, problem.program, problem.table.rows[:2])
    assert LANGUAGES[2].can_write(parse(problem.program), problem), said
    assert not (table_doubt(problem, parse(problem.program)) or refusal(problem) or doubt(problem)), said
    assert not set("{}[]|") & set(problem.question), said


def test_a_seed_fixes_the_sheets(problems):
    assert problems[:20] == generate_problems(20, 0, ["sheet"]) != generate_problems(20, 1, ["sheet"])


def test_generated_questions_are_sound(problems):
    for problem in problems:
        assert_sound(problem)


def test_every_wording_gives_a_sound_problem():
    rng = random.Random(0)
    sheets = [draw_sheet(subject, rng) for subject in wording("subjects") for _ in range(12)]
    for one in wordings("questions"):
        asked = (ask(rng.choice(sheets), [one], rng) for _ in range(5000))
        told = (solved(problem, problem.program) for problem in islice(filter(None, asked), 10))
        problem = next(filter(None, told), None)
        assert problem, one
        assert_sound(problem)


def test_sums_and_means_under_a_filter_agree_with_pandas(problems):
    form = re.compile(r'select\(column\("([^"]+)"\), column\("([^"]+)"\) = "([^"]+)"\); (sum|mean|max|min)\(#1\)')
    checked = 0
    for problem in problems:
        if match := form.fullmatch(problem.program):
            measure, label, value, aggregate = match.groups()
            frame = pd.DataFrame(problem.table.body, columns=problem.table.header)
            if (cells := frame[measure][frame[label] == value]).size:
                numbers = pd.to_numeric(cells.str.replace(r"[^\d.]", "", regex=True))
                assert float(outcome(problem).value) == pytest.approx(numbers.agg(aggregate), abs=0.005), problem
                checked += 1
    assert checked >= 20
