"""Times the reasoner against llama.cpp with the same model in 8 bits, on a file's problems that reach it.

python scripts/benchmark_reasoner.py problems.jsonl --gguf SmolLM2-1.7B-Instruct-Q8_0.gguf

Both are loaded first, use the same number of threads, and take turns. One at a time, our whole cascade meets a prose
solution. On all at once, each writes one working for each problem, after the same cached examples.
"""

import json
import socket
import subprocess
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from benchmarking import now, peak_gigabytes, print_table

from unimath import Problem, Solver
from unimath.engines.machine import cores
from unimath.reasoner.cascade import is_for_reasoner, is_in_doubt
from unimath.reasoner.prompts import Brief, examples, problem_text
from unimath.reasoner.search import MAX_TOKENS
from unimath.tasks import get_task

_OPEN = build_opener(ProxyHandler({})).open
_MAX_PROSE_TOKENS, _SLOTS = 400, 2


@contextmanager
def llama_server(program: str, gguf: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"--model": gguf, "--port": port, "--threads": cores(), "--ctx-size": 1536 * _SLOTS}
    options |= {"--parallel": _SLOTS}
    command = [program, "--host", "127.0.0.1", *(str(part) for option in options.items() for part in option)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), _OPEN(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def post(url: str, **body: Any) -> Any:
    request = Request(url, json.dumps(body | {"temperature": 0}).encode(), {"Content-Type": "application/json"})
    with _OPEN(request) as reply:
        return json.load(reply)


def seconds(work: Callable[..., Any], *arguments: Any) -> float:
    started = now()
    work(*arguments)
    return now() - started


def one_at_a_time(solver: Solver, address: str, problems: list[Problem]) -> tuple[float, float]:
    timings = []

    def prose(problem: Problem) -> None:
        messages = [{"role": "user", "content": problem.question}]
        timings.append(
            post(f"{address}/v1/chat/completions", messages=messages, max_tokens=_MAX_PROSE_TOKENS)["timings"]
        )

    ours, theirs = zip(*((seconds(solver.attempts, [p]), seconds(prose, p)) for p in problems), strict=True)
    tokens, rate = (median(timing[name] for timing in timings) for name in ("predicted_n", "predicted_per_second"))
    print(f"llama.cpp wrote a median of {tokens:.0f} tokens, at {rate:.1f} a second.")
    return median(ours), median(theirs)


def all_at_once(solver: Solver, address: str, problems: list[Problem]) -> tuple[float, float]:
    briefs, timings = [Brief(problem, "word") for problem in problems], list[Any]()

    def working(brief: Brief) -> Any:
        prompt = examples(brief.prompt) + problem_text(brief.problem)
        return post(f"{address}/completion", prompt=prompt, n_predict=MAX_TOKENS, stop=["\n\n"], cache_prompt=True)

    def theirs(part: list[Brief]) -> None:
        with ThreadPoolExecutor(_SLOTS) as pool:
            timings[:] = [reply["timings"] for reply in pool.map(working, part)]

    def ours(part: list[Brief]) -> None:
        assert solver.reasoner is not None
        list(solver.reasoner.write(part, lambda *_: 0))

    # Each reads the examples once, in every slot, on a problem that is not timed.
    for contender in (ours, theirs):
        contender([Brief(Problem("How many legs do 6 cats have?"), "word")] * _SLOTS)
    times = seconds(ours, briefs), seconds(theirs, briefs)
    cached, read, written = (sum(timing[name] for timing in timings) for name in ("cache_n", "prompt_n", "predicted_n"))
    print(f"llama.cpp took {cached} tokens from its cache, read {read} and wrote {written}.")
    return times


def main(arguments: Namespace) -> None:
    solver, task = Solver(arguments.model, device="cpu"), get_task(arguments.problems)
    rows, weights = task.load("test").problems, solver.prompter.calibration
    quick = solver.attempts(rows, quick=True)
    pairs = zip(rows, quick, strict=True)
    problems = [p for p, one in pairs if one.draft and is_for_reasoner(one) and is_in_doubt(one.draft, weights)]
    problems = [problem for problem in problems if problem.table is None]
    problems = problems[:: max(1, len(problems) // arguments.limit)][: arguments.limit]
    solver.attempts(problems[:1])
    results = {}
    with llama_server(arguments.llama_server, arguments.gguf) as address:
        for compare in (one_at_a_time, all_at_once):
            ours, theirs = compare(solver, address, problems)
            name = compare.__name__.replace("_", " ")
            results[name] = {"UniMath, s": ours, "llama.cpp, s": theirs, "ratio": ours / theirs}
    print_table(results)
    print(f"{len(problems)} problems on {cores()} threads; UniMath's peak is {peak_gigabytes():.2f} GB.")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("problems", help="a file of problems")
    parser.add_argument("--gguf", type=Path, required=True)
    parser.add_argument("--llama-server", default="llama-server")
    parser.add_argument("--model")
    parser.add_argument("--limit", type=int, default=15)
    main(parser.parse_args())
