import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from unimath import Problem
from unimath.data.synthetic.everyday import everyday_stories, tell_everyday
from unimath.data.synthetic.generator import KINDS, generate_problems
from unimath.data.synthetic.headlines import headline_stories, tell_headlines
from unimath.data.synthetic.stories import outcome
from unimath.data.synthetic.substitution import substitute_numbers
from unimath.files.problem_files import read_problems
from unimath.processing.input_articles import date_as_sentence
from unimath.processing.input_parts import split_inline_choices, split_parts
from unimath.processing.input_prompts import tidied
from unimath.processing.program_operands import find_operands, foreign_operands
from unimath.processing.program_syntax import parse
from unimath.processing.solving_checks import doubt, refusal
from unimath.tokenization.text_cleaning import clean_text


def test_a_seed_fixes_the_problems():
    assert generate_problems(30, 1) == generate_problems(30, 1) != generate_problems(30, 2)


def assert_sound(problem):
    problem = tidied(problem, clean_text)
    assert not foreign_operands(parse(problem.program), find_operands(problem)), problem
    assert outcome(problem).error is None and problem.answer, problem
    read = split_inline_choices(problem)
    assert split_parts(problem) or not (refusal(read) or doubt(read)), problem
    assert not set("{}[]|") & set(problem.question)


def test_generated_programs_run_on_the_problems_own_operands():
    problems = generate_problems(600)
    assert {problem.category for problem in problems} == set(KINDS)
    for problem in problems:
        if problem.category != "none":
            assert_sound(problem)


def test_every_everyday_template_gives_sound_problems():
    rng = random.Random(0)
    for story in everyday_stories():
        told = list(islice((problem for _ in range(40) for problem in tell_everyday(story, rng)), 3))
        assert told, story
        for problem in told:
            assert_sound(problem)


def test_every_headline_template_gives_sound_problems_with_short_answers():
    rng = random.Random(0)
    for story in headline_stories():
        told = [problem for _ in range(12) for problem in tell_headlines(story, rng)]
        assert len(told) >= 12, story
        for problem in told:
            assert problem.kind == "headline" and not set("{}[]|") & set(problem.context)
            assert_sound(replace(problem, context=date_as_sentence(problem.context)))
            if re.search("____[KMB]", problem.question):
                assert re.fullmatch(r"\d\.\d|\d{1,3}|1000", problem.answer), problem


@pytest.mark.parametrize(
    ("flag", "kind"), [("--everyday", "everyday"), ("--headlines", "headline"), ("--sheets", "sheet")]
)
def test_other_kinds_are_written_on_request(cli, tmp_path, flag, kind):
    cli("generate", tmp_path / "made.jsonl", "--count", 20, flag)
    problems = list(read_problems(tmp_path / "made.jsonl"))
    assert [problem.category for problem in problems] == [kind] * 20
    assert [outcome(problem).answer for problem in problems] == [problem.answer for problem in problems]


def test_generated_files_read_back_with_their_diagrams(cli, tmp_path):
    cli("generate", tmp_path / "made.jsonl", "--count", 300)
    problems = list(read_problems(tmp_path / "made.jsonl"))
    assert [(p.question, p.table, p.program) for p in problems] == [
        (p.question, p.table, p.program) for p in generate_problems(300)
    ]
    assert {problem.image.is_file() for problem in problems if problem.image} == {True}


def test_substitution_changes_text_program_and_answer_together():
    original = Problem("Share 96 figs less 16 among 2 people.", program="96 - 16; #1 / 2", answer="40")
    for seed in range(20):
        copy = substitute_numbers(original, random.Random(seed))
        total, eaten = (int(word) for word in copy.question.split()[1:5:3])
        assert (copy.program, int(copy.answer) * 2) == (f"{total} - {eaten}; #1 / 2", total - eaten)
        assert int(copy.answer) not in (0, 40)
