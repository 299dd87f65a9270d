import random
from itertools import islice

import numpy as np
import pytest
from support.plain_queries import plain_answer

from unimath.data.synthetic.generator import generate_problems
from unimath.data.synthetic.sheet_columns import wording
from unimath.data.synthetic.sheet_own_words import own_wordings, roles
from unimath.data.synthetic.sheet_tables import draw_sheet
from unimath.data.synthetic.sheet_templates import wordings
from unimath.data.synthetic.sheets import ask, ask_in_own_words
from unimath.data.synthetic.stories import outcome, solved
from unimath.processing.decoding_grammar import LANGUAGES
from unimath.processing.input_prompts import tidied
from unimath.processing.program_syntax import parse
from unimath.processing.solving_checks import refusal
from unimath.processing.solving_tables import table_doubt
from unimath.tokenization.text_cleaning import clean_text


@pytest.fixture(scope="module")
def problems():
    return generate_problems(600, 0, ["sheet"])


def is_sound(problem):
    problem = tidied(problem, clean_text)
    is_filled = not set("{}[]|") & set(problem.question)
    return is_filled and LANGUAGES[2].can_write(parse(problem.program), problem) and not refusal(problem)


def any_sound(asked):
    told = (solved(problem, problem.program) for problem in islice(filter(None, asked), 20))
    return any(map(is_sound, filter(None, told)))


def test_a_seed_fixes_the_sheets(problems):
    assert problems[:20] == generate_problems(20, 0, ["sheet"]) != generate_problems(20, 1, ["sheet"])


def test_the_model_can_write_the_programs_from_its_view(problems):
    assert [(problem.question, problem.program) for problem in problems if not is_sound(problem)] == []


def test_programs_use_what_their_questions_name(problems):
    # The check also doubts a few sound programs, such as one that counts "clubs" beside a column called Club.
    doubted = [problem.question for problem in problems if table_doubt(problem, problem.program)]
    assert len(doubted) < 0.03 * len(problems), doubted


def test_every_general_wording_gives_a_sound_problem():
    rng = random.Random(0)
    sheets = [draw_sheet(subject, rng) for subject in wording("subjects") for _ in range(12)]
    unused = [
        one.text
        for one in wordings("questions")
        if not any_sound(ask(rng.choice(sheets), [one], rng) for _ in range(5000))
    ]
    assert unused == []


def test_every_wording_of_a_subject_gives_a_sound_problem():
    rng, unused = random.Random(0), []
    assert set(wording("own_words")) <= {subject["rows"] for subject in wording("subjects")}
    for subject in wording("subjects"):
        sheets = [draw_sheet(subject, rng) for _ in range(80)]
        for one in own_wordings(subject["rows"]):
            if not any_sound(ask_in_own_words(sheet, one, rng) for sheet in sheets * 3 if one.needs <= roles(sheet)):
                unused.append(one.text)
    assert unused == []


def test_a_rate_is_worked_out_from_the_rows_that_its_question_names():
    rng = random.Random(0)
    subject = next(one for one in wording("subjects") if one["rows"] == "hotel/property") | {"shapes": "list"}
    rates = [one for one in own_wordings(subject["rows"]) if one.order == "sum({1}) / sum({0}) * 100"]
    checked = set()
    for sheet in (draw_sheet(subject, rng) for _ in range(60)):
        for one in (one for one in rates if one.needs <= roles(sheet)):
            asked = ask_in_own_words(sheet, one, rng)
            label = sheet.key if "{a}" in one.text else sheet.labels[0]
            name = max((cell for cell in label.cells if cell.lower() in asked.question.lower()), key=len)
            rooms, sold = (
                sum(number or 0 for number, cell in zip(measure.numbers, label.cells, strict=True) if cell == name)
                for measure in sheet.measures[:2]
            )
            assert float(outcome(solved(asked, asked.program)).value) == pytest.approx(sold / rooms * 100, abs=0.005)
            checked.add(label.role)
    assert checked == {"A", "B"}


def test_answers_agree_with_pandas(problems):
    checked = 0
    for problem in problems:
        if (expected := plain_answer(problem.program, problem.table)) is None:
            continue
        said, checked = (problem.question, problem.program, problem.table.rows[:8]), checked + 1
        if isinstance(expected, bool | np.bool_):
            assert problem.answer == ("yes" if expected else "no"), said
        elif isinstance(expected, set):
            if all(isinstance(label, str) for label in expected):
                assert set(problem.answer.split(", ")) == expected, said
        elif isinstance(expected, str):
            assert problem.answer == expected, said
        else:
            assert float(outcome(problem).value) == pytest.approx(expected, abs=0.005), said
    assert checked > 0.7 * len(problems)
