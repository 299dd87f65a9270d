import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support.held_solver import HeldSolver
from support.servers import serving_app
from support.tiny import LEARNED

from unimath import Problem

pytest.importorskip("fastapi")

from unimath.app.batcher import FAILED, Batcher
from unimath.app.server import build_app
from unimath.app.shared_solver import REASONER_TURN

STORY = LEARNED[0]["question"]


def test_requests_that_wait_are_solved_together_and_one_fault_spares_the_rest(solver):
    sizes, release = [], threading.Event()

    def slowly(problems, explain):
        sizes.append(len(problems))
        release.wait()
        return solver.attempts(problems, explain)

    async def visitors(batcher):
        tasks = [asyncio.create_task(batcher.attempts([Problem(text)], False)) for text in (*[STORY] * 5, None)]
        await asyncio.sleep(0)
        release.set()
        return [attempt.solution for (attempt,) in await asyncio.gather(*tasks)]

    with ThreadPoolExecutor(1) as pool:
        solutions = pool.submit(asyncio.run, visitors(Batcher(slowly, 32))).result()
    assert max(sizes) > 1
    assert [solution.answer or solution.error for solution in solutions] == ["53"] * 5 + [FAILED]


def test_the_solver_may_be_used_by_both_queues_at_once(solver):
    problems = [Problem(row["question"]) for row in LEARNED[:9]]
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(lambda quick: solver.attempts(problems[:: 1 if quick else -1], quick=quick), [True, False] * 3)
        answers = [sorted(attempt.solution.answer for attempt in attempts) for attempts in runs]
    assert answers == [sorted(row["answer"] for row in LEARNED[:9])] * 6


def test_a_long_job_blocks_no_quick_answer_and_stops_when_its_visitor_leaves(solver):
    held, sheet = HeldSolver(solver), {"file": ("a.csv", "question\n" + f"{STORY}\n" * 3 * REASONER_TURN)}
    with serving_app(build_app(held)) as address, httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        with client.stream("POST", "/page/worksheet", files=sheet):
            assert held.asked.wait(60)
            assert client.post("/api/solve", json={"question": "2 + 2"}).json()["answer"] == "4"
        with client.stream("POST", "/page/question", files={"question": (None, LEARNED[1]["question"])}) as reply:
            events = map(json.loads, reply.iter_lines())
            quick = next(events)
            held.release.set()
            assert [(one["solution"]["answer"], one["pending"]) for one in (quick, next(events))] == [
                ("55", True),
                ("99", False),
            ]
        assert client.post("/api/solve", json={"question": LEARNED[2]["question"]}).json()["answer"] == "99"
    assert sum(problem.question == STORY for problem in held.reasoned) <= REASONER_TURN
