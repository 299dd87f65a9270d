import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.tiny import diagram

from unimath import Problem, Solver
from unimath.places import RELEASED_WEIGHTS

ROOT = Path(__file__).parents[2]
LAPS = "Name | Laps\nAna | 14\nBen | 9\nCho | 21\nDev | 12"
PROBLEMS = [
    ({"question": "What is 15% of 80?"}, "12"),
    ({"question": "What is 144 divided by 9?"}, "16"),
    ({"question": "A shelf holds 46 books. Lena takes 19 of them away. How many books are left?"}, "27"),
    ({"question": "A crate holds 24 bottles. How many bottles are in 13 crates?"}, "312"),
    ({"question": "Omar shares 56 stamps equally among 8 friends. How many does each friend get?"}, "7"),
    ({"question": "How many more laps did Cho swim than Ben?", "table": LAPS}, "12"),
    ({"question": "What is the mean of the numbers?", "table": LAPS}, "14"),
    ({"question": "In △ABC, ∠A = 35° and ∠B = 80°. Find ∠C.", "image": diagram(), "choices": ["55°", "65°"]}, "65°"),
    ({"question": "A right triangle has legs of length 6 and 8. Find the length of the hypotenuse."}, "10"),
    ({"question": "Flood Closes ____ Schools", "context": "A flood closed 17 schools and 2 roads on Monday."}, "17"),
    ({"question": "Painting Sells for $____M", "context": "The painting, made in 1921, sold for $8 million."}, "8"),
]


def test_the_weights_fit_their_budget():
    assert 0 < sum(file.stat().st_size for file in RELEASED_WEIGHTS.iterdir()) <= 25_000_000


@pytest.mark.real
@pytest.mark.parametrize(("record", "answer"), PROBLEMS)
def test_a_few_problems_of_each_kind(released, record, answer):
    assert released.solve(**record).answer == answer


@pytest.mark.real
def test_chatter_with_a_number_gets_no_confident_answer(released):
    assert released.solve("Who won the cup in 1998?").unsure


@pytest.mark.real
def test_the_export_gives_the_same_answers(released, cli, tmp_path):
    cli("export", tmp_path)
    problems = [Problem.from_record(record) for record, _ in PROBLEMS]
    assert list(Solver(tmp_path, "fp32").solve_all(problems)) == list(released.solve_all(problems))


@pytest.mark.real
def test_a_built_wheel_solves_offline_outside_the_checkout(cached_backbone, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "runs", "*.egg-info", "__pycache__"))
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, source], check=True)
    script = "import sys, unimath; print(unimath.__file__); from unimath_cli.main import main; sys.exit(main())"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, "solve", "--json", "What is 15% of 80?"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(target), "HF_HUB_OFFLINE": "1"},
        text=True,
    ).splitlines()
    assert Path(printed[0]).is_relative_to(target)
    assert json.loads(printed[1])["answer"] == "12"
