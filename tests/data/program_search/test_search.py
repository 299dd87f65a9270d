import json
import re
from dataclasses import replace

import pytest
from support.data_sets import read_jsonl, write_jsonl

from unimath import Problem
from unimath.data.program_search.audit import count_agreements
from unimath.data.program_search.choosing import choose_by_likelihood
from unimath.data.program_search.search import Coverage, find_programs, label
from unimath.data.synthetic.written import written_problems

PRICES = "red pen | $1.25\nblue pen | $2\ncap | $7"


@pytest.mark.parametrize(
    ("record", "program"),
    [
        ({"question": "Ann has 17 figs, eats 4 and is 9 years old. How many are left?", "answer": 13}, "17 - 4"),
        ({"question": "What is 15% of 80?", "answer": 12}, "15 / 100 * 80"),
        ({"question": "A van takes 6. How many vans do 50 need?", "answer": 9}, "50 / 6; ceil(#1)"),
        ({"question": "Of 7 kg, 450 g is used. How many kg remain?", "answer": "6.55"}, "7 kg - 450 g to kg"),
        ({"question": "Give the ratio of 14 to 21.", "answer": "2:3"}, "ratio(14, 21)"),
        ({"question": "Share 10 among 3.", "answer": "3.33"}, "10 / 3"),
        ({"question": "In △ABC, AB = AC and ∠A = 38. Then ∠B = ()", "answer": 71}, "90 - 38 / 2"),
        ({"question": "In △ABC, ∠C = 90, AC = 5 and BC = 12. Find the length of AB.", "answer": 13}, "hypot(5, 12)"),
        (
            {"question": "It starts at 2:15 pm and lasts 50 minutes. When does it end?", "answer": "3:05 PM"},
            "2:15 P.M. + minutes(50)",
        ),
        (
            {"question": "____K Trees", "context": "They planted 12,400 trees in 3 days.", "answer": "12.4"},
            "thousands(12400)",
        ),
        (
            {"question": "What do 3 red pens and a cap cost?", "table": PRICES, "answer": "10.75"},
            '3 * cell("red pen") + cell("cap")',
        ),
        ({"question": "Which costs most?", "table": PRICES, "answer": "cap"}, "greatest(column(2))"),
        (
            {"question": "Is $8 enough for a blue pen and a cap?", "table": PRICES, "answer": "no"},
            '8 >= cell("blue pen") + cell("cap")',
        ),
    ],
)
def test_the_true_program_is_found_first(record, program):
    assert find_programs(Problem.from_record(record))[0].program == program


def test_a_round_up_is_never_labelled_as_a_round_down_plus_one():
    problem = Problem("1 van takes 6. How many vans do 50 need?", answer="9")
    programs = [found.program for found in find_programs(problem)]
    assert "50 / 6; ceil(#1)" in programs
    assert not [program for program in programs if "floor" in program and re.search(r"\+ 1\b|\b1 \+", program)]


def test_a_program_that_merely_states_the_answer_is_not_coverage():
    labelled = label(
        [Problem("Ann has 37 figs. How many?", answer="37"), Problem("How far is 1234567?", answer="0.77123")]
    )
    assert Coverage.of(labelled) == Coverage(rows=2, covered=0, copies=1)


def test_rows_of_like_wording_settle_an_ambiguous_one():
    def row(limit, answer):
        return Problem.from_record(
            {"question": f"How many are at least {limit}?", "table": "Stem | Leaf\n1 | 2, 4, 6, 8", "answer": answer}
        )

    assert label([row(13, 3), *[row(14, 3), row(16, 2)] * 5])[0].program == "count(leaves() >= 13)"


def test_found_programs_agree_with_hidden_true_ones_after_the_numbers_change():
    stories = [written for written in written_problems(held_out=True) if written.id.startswith(("adding", "groups"))]
    truths = [written.as_written() for written in stories]
    assert count_agreements(truths, label([replace(problem, program=None) for problem in truths])) >= 0.8 * len(truths)


def test_the_audit_catches_a_chance_hit():
    truth = Problem("Add 2 and 2.0 or 4 and 6?", program="4 + 6")
    assert count_agreements([truth] * 2, [replace(truth, program=program) for program in ("6 + 4", "2 * 2 + 6")]) == 1


def test_a_model_chooses_by_its_own_likelihood(solver):
    problem = Problem("Bo has 21 and wins 32?", program="32 * 21", other_programs=("21 + 32",))
    assert choose_by_likelihood([problem], (solver.model, solver.processor))[0].program == "21 + 32"


def test_label_writes_programs_that_say_they_are_model_labelled(cli, tmp_path):
    rows = [
        {"question": "What is 17 less 4?", "answer": 13},
        {"question": "Double 8.", "answer": 16, "program": "8 + 8"},
    ]
    report = json.loads(
        cli("label", write_jsonl(tmp_path / "in.jsonl", rows), "--output", tmp_path / "out.jsonl", "--json").out
    )
    found, kept = read_jsonl(tmp_path / "out.jsonl")
    assert (report["covered"], report["shuffled"]["rows"], report["agreeing"]) == (2, 2, 1)
    assert (found["program"], found["labelled_by"].split(":")[0]) == ("17 - 4", "model-labelled")
    assert (kept["program"], "labelled_by" in kept) == ("8 + 8", False)


def test_a_final_test_is_never_searched(cli, data_dir):
    assert "only ever scored" in cli("label", "--task", "svamp", "--split", "test", "--data-dir", data_dir).err
