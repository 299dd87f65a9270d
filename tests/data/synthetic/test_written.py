import random
import re
from fractions import Fraction

from unimath.data.parts import by_parts
from unimath.data.synthetic.stories import outcome
from unimath.data.synthetic.written import Written, written_problems
from unimath.data.synthetic.written_questions import written_questions
from unimath.processing.answer_comparing import reaches_answer, same_answer
from unimath.processing.decoding_grammar import LANGUAGES
from unimath.processing.input_prompts import tidied
from unimath.processing.program_syntax import parse
from unimath.processing.values import Number, Several, round_half_up
from unimath.tasks import get_task
from unimath.tasks.task import wording
from unimath.tokenization.text_cleaning import clean_text

EVERY = (*written_problems(held_out=False), *written_problems(held_out=True))


def gives(value, answer):
    if isinstance(value, Several):
        listed = re.split(r", | or ", answer)
        return len(listed) == len(value.values) and all(map(gives, value.values, listed))
    decimals = re.fullmatch(r"-?\d+\.(\d+)", answer)
    rounded = decimals and isinstance(value, Number) and round_half_up(value, len(decimals[1])) == Fraction(answer)
    return rounded or reaches_answer(value, answer)


def reaches_its_answer(problem):
    found = outcome(problem)
    if found.error or not (gives(found.value, problem.answer) or same_answer(found.answer, problem.answer)):
        return False
    return LANGUAGES[2].can_write(parse(problem.program), tidied(problem, clean_text)) and bool(by_parts(problem))


def is_sound(written):
    return all(reaches_its_answer(written.as_written(which)) for which in (0, 1))


def test_every_program_gives_the_writers_answers_for_both_sets_of_numbers():
    assert len({wording(written.question) for written in EVERY}) >= 3000
    assert [written.id for written in EVERY if not is_sound(written)] == []


def test_every_question_on_a_sheet_gets_the_writers_answer_and_validation_has_its_own_sheets():
    trained, held_out = map(written_questions, (False, True))
    assert [problem.id for problem in (*trained, *held_out) if not reaches_its_answer(problem)] == []
    assert held_out and {problem.table for problem in trained}.isdisjoint(problem.table for problem in held_out)


def test_a_program_that_is_right_by_chance_fails_on_the_second_numbers():
    question = "Al has {2|5} bags with two figs in each. How many figs?"
    assert not is_sound(Written("chance", question, "2 + 1 + 1", ("4", "10")))
    assert is_sound(Written("true", question, "2 * (1 + 1)", ("4", "10")))


def test_retelling_changes_text_program_and_answer_together_and_keeps_a_count_whole():
    written = Written("figs", "Share {96|60} figs among {8|5} people. How many each?", "96 / 8", ("12", "12"))
    told = [written.retold(random.Random(seed)) for seed in range(20)]
    for problem in told:
        figs, people = map(int, re.findall(r"\d+", problem.question))
        assert (problem.program, int(problem.answer) * people) == (f"{figs} / {people}", figs)
    assert len({problem.question for problem in told}) > 5


def test_training_never_draws_a_validation_problem():
    task = get_task("written")
    held_out = {problem.id for problem in task.load("validation").problems}
    assert held_out and not held_out & {problem.id for problem in task.training_rows(None, 200, 0).problems}
