import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.data_sets import write_jsonl

from unimath import InputError, Problem, execute
from unimath.data.canonical_form import canonical
from unimath.places import read_json
from unimath.processing.solving_vote import Candidate
from unimath.processing.values import Several
from unimath.tasks import algebra, get_task
from unimath.tasks.equation_notation import from_equations

TASK = get_task("algebra")
SYSTEM = "x + y = 54; x - y = 12"


def pair(name, ans=(33.0, 21.0)):
    text = "Anra 's two jars -LRB- both full -RRB- hold 54 figs , and differ by 12 . How many are in the larger ?"
    return {"id": name, "original_text": text, "equation": "unreadable", "ans": list(ans)}


def dolphin(name, ans, *equations, text="Find  Anra's numbers."):
    return {"id": name, "text": text, "equations": list(equations), "ans": ans}


def write_sets(root, file, **rows):
    for source in algebra.SETS:
        (root / "algebra" / source).mkdir(parents=True, exist_ok=True)
        (root / "algebra" / source / file).write_text(json.dumps(rows.get(source, [])))


def verdicts(root, output, **rows):
    write_sets(root, "validset.json", **rows)
    (problem,) = TASK.load("validation", root).problems
    return TASK.verdicts(TASK.read_prediction(output, problem), [], problem)


@pytest.mark.parametrize(("split", "file"), [("validation", "validset.json"), ("test", "testset.json")])
def test_every_scored_row_counts_under_its_set(tmp_path, split, file):
    write_sets(tmp_path, file, alg514=[pair(1)], draw=[pair(1), pair(1)], dolphin1878=[dolphin("a", "7", "equ: ?")])
    problems = TASK.load(split, tmp_path).problems
    assert [problem.id for problem in problems] == ["alg514-1", "draw-1", "draw-1-2", "dolphin1878-a"]
    assert [TASK.categories(problem) for problem in problems] == [["alg514"], ["draw"], ["draw"], ["dolphin1878"]]
    assert problems[0].question == (
        "Anra's two jars (both full) hold 54 figs, and differ by 12. How many are in the larger?"
    )


def test_missing_files_name_their_source(tmp_path):
    with pytest.raises(InputError, match="MWPToolkit"):
        TASK.load("train", tmp_path)


@pytest.mark.parametrize(
    ("output", "accuracy", "among_labels", "solved"),
    [
        (f"{SYSTEM}; list(y, x)", True, True, True),
        (f"{SYSTEM}; x", True, True, True),
        ("21, 33", True, True, True),
        ("The answer is 33 and 21.0004.", True, True, True),
        ("33, 21.01", False, False, False),
        ("54 + 12; #1 / 2", False, True, False),
        (f"{SYSTEM}; x * y", False, False, True),
        (f"{SYSTEM}; list(x, x)", False, False, True),
        (f"{SYSTEM}; list(x, y, 54)", False, False, True),
        ("x + y = 54; x - y = 10; x + 1", False, True, False),
        ("(x - 33) * (x - 21) = 0; x", False, True, False),
        ("x + y = 54; x", False, False, False),
        ("1 / 0", False, False, False),
        ("", False, False, False),
    ],
)
def test_labels_of_all_unknowns(tmp_path, output, accuracy, among_labels, solved):
    expected = {"accuracy": accuracy, "among_labels": among_labels, "solved": solved}
    assert verdicts(tmp_path, output, draw=[pair(1)]) == expected


@pytest.mark.parametrize(
    ("ans", "output", "right"),
    [
        ("{33; 21}", f"{SYSTEM}; list(y, x)", True),
        ("{33; 21}", f"{SYSTEM}; x", False),
        ("{4; 6}", "x + y = 10; x * y = 24; list(x, y)", True),
        ("6; 7", "x * (x + 1) = 42; list(x, x + 1)", False),
        ("6; 7 or -7; -6", "x * (x + 1) = 42; list(x, x + 1)", True),
        ("6; 7 or -7; -6", "6, 7", False),
        ("6; 7 or -7; -6 | 6; 7", "6, 7", True),
        ("20/3 | 6.667", "20 / 3", True),
        ("x = 1200", "1,200", True),
        ("1", "2 > 1", False),
        ("ans_no_result", "x + 1 = x; x", True),
        ("ans_no_result", "0", False),
    ],
)
def test_labels_of_what_is_asked(tmp_path, ans, output, right):
    assert verdicts(tmp_path, output, dolphin1878=[dolphin("a", ans)])["accuracy"] is right


def test_parts_must_give_every_value(tmp_path):
    write_sets(tmp_path, "validset.json", draw=[pair(1, (5.0, 5.0))])
    (problem,) = TASK.load("validation", tmp_path).problems
    joined = [Candidate("", 1.0, "", Several((Fraction(5),) * count)) for count in range(4)]
    assert [TASK.is_correct(candidate, problem) for candidate in joined] == [False, False, True, False]


def test_a_written_program_trains_only_if_it_gives_the_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(algebra, "_written_programs", lambda: dict.fromkeys(["draw-1", "draw-2"], f"{SYSTEM}; x"))
    write_sets(tmp_path, "trainset.json", draw=[pair(1), pair(2, (30.0, 24.0)), pair(3)])
    rows = TASK.load("train", tmp_path)
    assert [(p.program, p.answer, p.labelled_by) for p in rows.problems] == [(f"{SYSTEM}; x", "33", algebra.WRITTEN_BY)]
    assert rows.skipped == {
        "the program does not give the answer": ["draw-2"],
        "no program was written for the row": ["draw-3"],
    }


def test_written_programs_are_canonical():
    programs = read_json(algebra.WRITTEN_PROGRAMS).values()
    assert len(programs) > 900
    assert [program for program in programs if canonical(program) != program] == []


def test_dolphin_equations_are_converted_or_skipped(tmp_path):
    rows = [
        dolphin("a", "{4; 6}", "unkn: m,h", "equ: 2(m+h)=20", "equ: mh=24"),
        dolphin("b", "6; 7", "unkn: k,k+1", "equ: k(k+1)=42", text="Anra's positive neighbours multiply to 42."),
        dolphin("c", "8", "unkn: n", "equ: 2n=14"),
        dolphin("d", "7", "unkn: n", "equ: is_odd(n)"),
        dolphin("e", "7", "unkn: n", "equ: n % 2 = 1"),
    ]
    write_sets(tmp_path, "trainset.json", dolphin1878=rows)
    loaded = TASK.load("train", tmp_path)
    assert [problem.program for problem in loaded.problems] == [
        "2 * (x + y) = 20; x * y = 24; list(x, y)",
        "x * (x + 1) = 42; x > 0; list(x, x + 1)",
    ]
    assert list(loaded.skipped) == [
        "the program does not give the answer",
        "the equations use a function that the language lacks",
        "the equations cannot be read",
    ]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from("aghLmstx"), st.integers(1, 200), st.integers(0, 200), st.integers(0, 200))
def test_implied_products_keep_their_value(letter, a, b, c):
    program = from_equations([f"{a}.0({letter} + {b}) = gcd({c},{c})"], [f"2{letter}"])
    assert execute(program).value == 2 * (Fraction(c, a) - b)


def reworded(name, text="Anra has 9 figs and eats 4 . How many are left ?", equation="X=(9.0-4.0)", ans=5.0):
    return {"id": name, "original_text": text, "equation": equation, "ans": ans}


def load_rewordings(root, rows, split="train"):
    (root / "paramawps").mkdir(exist_ok=True)
    write_jsonl(root / "paramawps" / "train.jsonl", rows)
    return get_task("paramawps").load(split, root)


def test_rewordings_are_checked(tmp_path):
    rows = [reworded(1), reworded(10001, ans=6.0), reworded(20001, "Anra eats 4 figs. How many are left?")]
    loaded = load_rewordings(tmp_path, [*rows, reworded(30001, equation="9.0=4.0+number")])
    question = "Anra has 9 figs and eats 4. How many are left?"
    assert loaded.problems == [
        Problem(question, 1, task="paramawps", answer="5", program="9 - 4"),
        Problem(question, 30001, task="paramawps", answer="5", program="9 = 4 + x; x"),
    ]
    assert loaded.skipped == {
        "the equation does not give the answer": ["10001"],
        "the rewording has lost a number that the equation needs": ["20001"],
    }


def test_rewordings_stay_with_their_seed(tmp_path):
    rows = [reworded(seed + offset) for seed in range(100) for offset in (0, 10000)]
    train, held = ({p.id % 10000 for p in load_rewordings(tmp_path, rows, s).problems} for s in ("train", "validation"))
    assert held and train == set(range(100)) - held


def test_rewordings_of_another_tasks_validation_row_are_dropped(tmp_path):
    write_sets(tmp_path, "validset.json", draw=[pair(1)])
    twin = "Two jars (both full) hold 60 figs, and differ by 8. How many are in the larger?"
    loaded = load_rewordings(tmp_path, [reworded(1, twin), reworded(10001), reworded(2)])
    assert [problem.id for problem in loaded.problems] == [2]
    assert loaded.skipped == {"the row rewords a validation row of another task": ["1", "10001"]}
