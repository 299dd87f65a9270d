import pytest
import torch
from support.tiny import LEARNED

from unimath import InputError, Problem, Solver, solve


@pytest.mark.parametrize(
    ("precision", "device"),
    [
        ("bf16", "cpu"),
        ("int8", "cpu"),
        pytest.param("auto", "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")),
    ],
)
def test_every_back_end_gives_the_learned_programs(trained, precision, device):
    problems = [Problem.from_record(record, trained.parent) for record in LEARNED[:-1]]
    assert [s.program for s in Solver(trained, precision, device).solve_all(problems)] == [p.program for p in problems]


def test_solve_raises_on_unusable_input(trained):
    assert solve("Bo has 21 and wins 32?", model=trained).value == 53
    with pytest.raises(InputError, match="empty"):
        solve(" ", model=trained)
