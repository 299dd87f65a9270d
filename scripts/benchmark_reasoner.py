"""Times problems that reach the reasoner, against llama.cpp writing a prose solution with the same model in 8 bits.

python scripts/benchmark_reasoner.py problems.jsonl --gguf SmolLM2-1.7B-Instruct-Q8_0.gguf

Both are loaded first, use the same number of threads, and take turns, one problem at a time.
"""

import json
import socket
import subprocess
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from benchmarking import now, peak_gigabytes, print_table

from unimath import Problem, Solver
from unimath.engines.machine import cores
from unimath.reasoner.cascade import is_for_reasoner, is_in_doubt
from unimath.tasks import get_task

_OPEN = build_opener(ProxyHandler({})).open
_MAX_PROSE_TOKENS = 400


@contextmanager
def llama_server(program: str, gguf: Path) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"--model": gguf, "--port": port, "--threads": cores(), "--ctx-size": 1024, "-np": 1}
    command = [program, "--host", "127.0.0.1", *(str(part) for option in options.items() for part in option)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), _OPEN(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}", psutil.Process(server.pid)
        finally:
            server.terminate()


def prose_tokens(address: str, problem: Problem) -> int:
    body = {
        "messages": [{"role": "user", "content": problem.question}],
        "temperature": 0,
        "max_tokens": _MAX_PROSE_TOKENS,
    }
    request = Request(f"{address}/v1/chat/completions", json.dumps(body).encode(), {"Content-Type": "application/json"})
    with _OPEN(request) as reply:
        return int(json.load(reply)["usage"]["completion_tokens"])


def main(arguments: Namespace) -> None:
    solver, task = Solver(arguments.model, device="cpu"), get_task(arguments.problems)
    rows, weights = task.load("test").problems, solver.prompter.calibration
    quick = solver.attempts(rows, quick=True)
    pairs = zip(rows, quick, strict=True)
    problems = [p for p, one in pairs if one.draft and is_for_reasoner(one) and is_in_doubt(one.draft, weights)]
    problems = problems[:: max(1, len(problems) // arguments.limit)][: arguments.limit]
    solver.attempts(problems[:1])
    timings: dict[str, list[tuple[float, float]]] = {"UniMath, model and reasoner": [], "llama.cpp, prose": []}
    tokens = []
    with llama_server(arguments.llama_server, arguments.gguf) as (address, server):
        for problem in problems:
            for taken, process in zip(timings.values(), (psutil.Process(), server), strict=True):
                started, spent = now(), sum(process.cpu_times()[:2])
                if process is server:
                    tokens.append(prose_tokens(address, problem))
                else:
                    solver.attempts([problem])
                taken.append((now() - started, sum(process.cpu_times()[:2]) - spent))
    columns = ("median s", "median CPU s")
    results = {
        name: dict(zip(columns, map(median, zip(*taken, strict=True)), strict=True)) for name, taken in timings.items()
    }
    ours, theirs = results.values()
    print_table(results | {"ratio": {name: ours[name] / theirs[name] for name in columns}})
    print(f"{len(problems)} problems, {median(tokens)} tokens of prose; UniMath's peak is {peak_gigabytes():.2f} GB.")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("problems", help="a file of problems")
    parser.add_argument("--gguf", type=Path, required=True)
    parser.add_argument("--llama-server", default="llama-server")
    parser.add_argument("--model")
    parser.add_argument("--limit", type=int, default=15)
    main(parser.parse_args())
