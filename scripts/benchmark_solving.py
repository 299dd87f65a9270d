"""Solves the same real problems with stock `generate`, plain CTranslate2 and our back ends, and prints the ratios."""

import argparse
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

import torch
from benchmarking import Figures, now, print_table, run_alone

from unimath import Problem, Solver
from unimath.checkpoints.storage import load
from unimath.engines.hardware import best_device, describe
from unimath.engines.plain_t5 import as_plain_t5
from unimath.evaluation.scoring import NO_OUTPUT, load_split
from unimath.processing.solving_vote import Candidate, read_output
from unimath.solver import WINDOW, Precision
from unimath.tasks import get_task

BATCH, BEAMS, MAX_TOKENS = 32, 4, 160
TASKS = ("svamp", "tabmwp", "gsm8k")

SolveMany = Callable[[Sequence[Problem]], list[Candidate]]


def stock(name: str | None) -> SolveMany:
    model, processor = load(name)
    plain = as_plain_t5(model).to(best_device())

    @torch.inference_mode()
    def solve(problems: Sequence[Problem]) -> list[Candidate]:
        prompts, outputs = [processor.prompt(problem) for problem in problems], []
        for start in range(0, len(prompts), BATCH):
            inputs = processor.collate(prompts[start : start + BATCH]).to(plain.device)
            outputs += plain.generate(**inputs, num_beams=BEAMS, length_penalty=0.0, max_new_tokens=MAX_TOKENS).tolist()
        return [
            read_output(processor.output_text(ids), 1, "program", p.problem)
            for ids, p in zip(outputs, prompts, strict=True)
        ]

    return solve


def plain_ctranslate2(name: str | None) -> SolveMany:
    from unimath.engines.ctranslate import convert

    model, processor = load(name)
    tokenizer, translator = processor.tokenizer, convert(model, processor.tokenizer, best_device())

    def solve(problems: Sequence[Problem]) -> list[Candidate]:
        prompts = [processor.prompt(problem) for problem in problems]
        tokens = [tokenizer.convert_ids_to_tokens(prompt.ids) for prompt in prompts]
        results = translator.translate_batch(
            tokens, max_batch_size=BATCH, beam_size=BEAMS, length_penalty=0, max_decoding_length=MAX_TOKENS
        )
        texts = [processor.output_text(tokenizer.convert_tokens_to_ids(result.hypotheses[0])) for result in results]
        return [read_output(text, 1, "program", prompt.problem) for text, prompt in zip(texts, prompts, strict=True)]

    return solve


def ours(precision: Precision, name: str | None) -> SolveMany:
    solver = Solver(name, precision, batch_size=BATCH, beams=BEAMS, choice_beams=BEAMS, max_tokens=MAX_TOKENS)
    return lambda problems: [attempt.chosen or NO_OUTPUT for attempt in solver.attempts(problems)]


def measure(make: Callable[[str | None], SolveMany], name: str | None, rows: list[tuple[str, Problem]]) -> Figures:
    solve, problems = make(name), [problem for _, problem in rows]
    latencies = []
    for problem in problems[:7]:  # which also warms up
        started = now()
        solve([problem])
        latencies.append(now() - started)
    started, right = now(), 0
    for start in range(0, len(rows), WINDOW):
        window = rows[start : start + WINDOW]
        candidates = solve([problem for _, problem in window])
        right += sum(
            get_task(task).is_correct(c, problem) for (task, problem), c in zip(window, candidates, strict=True)
        )
    rate = len(rows) / (now() - started)
    return {"problems/s": rate, "accuracy %": 100 * right / len(rows), "one problem, s": statistics.median(latencies)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--model", help="default: the released model")
    parser.add_argument("--problems", type=int, default=288)
    parser.add_argument(
        "--scaling", action="store_true", help="time ours alone, on the problems and on ten times as many"
    )
    arguments = parser.parse_args()
    splits = {
        task: load_split(get_task(task), "validation", arguments.data_dir, arguments.problems // len(TASKS))
        for task in TASKS
    }
    rows = [(task, problem) for task, split in splits.items() for problem in split.problems]
    contenders: dict[str, Callable[[str | None], SolveMany]] = {"stock generate, fp32": stock}
    contenders |= {"ours, fp32": partial(ours, "fp32"), "ours, default": partial(ours, "auto")}
    if find_spec("ctranslate2"):
        contenders |= {"plain CTranslate2, int8": plain_ctranslate2, "ours, int8": partial(ours, "int8")}
    runs = {name: (make, rows) for name, make in contenders.items()}
    if arguments.scaling:
        runs = {
            f"ours, {n} problems": (partial(ours, "auto"), list(islice(cycle(rows), n)))
            for n in (len(rows), 10 * len(rows))
        }
    results = {name: run_alone(measure, make, arguments.model, problems) for name, (make, problems) in runs.items()}
    first = next(iter(results.values()))["problems/s"]
    print(f"{len(rows)} problems of {', '.join(TASKS)}; batch {BATCH}, {BEAMS} beams; {describe(best_device())}")
    print_table({name: {"ratio": figures["problems/s"] / first} | figures for name, figures in results.items()})


if __name__ == "__main__":
    main()
