"""Solves the same real problems with plain CTranslate2, stock `generate` and our engines, and prints the ratios.

Each contender imports only what it needs, so that its peak memory is its own.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarking import Figures, now, print_table, run_alone

from unimath import Problem, Solver
from unimath.engines.machine import cores, default_device
from unimath.processing.solving_vote import Candidate, read_output
from unimath.solver import WINDOW, Precision
from unimath.tasks import get_task

BATCH, BEAMS, MAX_TOKENS = 32, 4, 160
TASKS = ("svamp", "tabmwp", "gsm8k")

SolveMany = Callable[[Sequence[Problem]], list[Candidate]]


def stock(name: str | None) -> SolveMany:
    from plain_t5 import as_plain_t5

    from unimath.checkpoints.storage import load

    model, processor = load(name)
    plain = as_plain_t5(model).to(default_device())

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


def convert_for_both(name: str | None, folder: str) -> Figures:
    from ctranslate2.converters.transformers import T5Loader
    from plain_t5 import as_plain_t5

    solver, loader = Solver(name, "int8"), T5Loader()
    plain, tokenizer = as_plain_t5(solver.model), solver.processor.tokenizer
    spec = loader.get_model_spec(plain)
    loader.set_config(spec.config, plain, tokenizer)
    loader.set_vocabulary(spec, tokenizer.convert_ids_to_tokens(range(plain.config.vocab_size)))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(folder)
    return {}


def plain_ctranslate2(folder: str, name: str | None) -> SolveMany:
    from ctranslate2 import Translator

    translator, prompter = Translator(folder, compute_type="int8", intra_threads=cores()), Solver(name).prompter
    ids = prompter.tokenizer.get_vocab()
    tokens = {number: token for token, number in ids.items()}

    def solve(problems: Sequence[Problem]) -> list[Candidate]:
        prompts = [prompter.prompt(problem) for problem in problems]
        sources = [[tokens[number] for number in prompt.ids] for prompt in prompts]
        results = translator.translate_batch(
            sources, max_batch_size=BATCH, beam_size=BEAMS, length_penalty=0, max_decoding_length=MAX_TOKENS
        )
        texts = [prompter.output_text([ids[token] for token in result.hypotheses[0]]) for result in results]
        return [read_output(text, 1, "program", prompt.problem) for text, prompt in zip(texts, prompts, strict=True)]

    return solve


def ours(precision: Precision, name: str | None) -> SolveMany:
    settings = {"beams": BEAMS, "choice_beams": BEAMS, "max_tokens": MAX_TOKENS}
    solver = Solver(name, precision, None, BATCH, True, **settings)
    return lambda problems: [attempt.chosen or Candidate("", 0.0) for attempt in solver.attempts(problems)]


def measure(make: Callable[[str | None], SolveMany], name: str | None, rows: list[tuple[str, Problem]]) -> Figures:
    solve, problems = make(name), [problem for _, problem in rows]
    latencies = []
    for problem in problems[:7]:  # which also warms up
        started = now()
        solve([problem])
        latencies.append(now() - started)
    started = now()
    found = [one for start in range(0, len(rows), WINDOW) for one in solve(problems[start : start + WINDOW])]
    rate = len(rows) / (now() - started)
    right = sum(get_task(task).is_correct(one, problem) for (task, problem), one in zip(rows, found, strict=True))
    return {"problems/s": rate, "accuracy %": 100 * right / len(rows), "one problem, s": statistics.median(latencies)}


def main(folder: str) -> None:
    from unimath.evaluation.scoring import load_split

    contenders: dict[str, Callable[[str | None], SolveMany]] = {"ctranslate2": partial(plain_ctranslate2, folder)}
    contenders |= {"default": partial(ours, "auto"), "bf16": partial(ours, "bf16"), "fp32": partial(ours, "fp32")}
    contenders |= {"stock": stock}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--model", help="default: the released model")
    parser.add_argument("--problems", type=int, default=288)
    parser.add_argument("--contenders", nargs="+", choices=contenders, default=["ctranslate2", "default"])
    parser.add_argument("--scaling", action="store_true", help="time the default alone, on 1 and 10 times the problems")
    arguments = parser.parse_args()
    each = arguments.problems // len(TASKS)
    splits = {task: load_split(get_task(task), "validation", arguments.data_dir, each) for task in TASKS}
    rows = [(task, problem) for task, split in splits.items() for problem in split.problems]
    runs = {name: (contenders[name], rows) for name in arguments.contenders}
    if arguments.scaling:
        runs = {
            f"{n} problems": (contenders["default"], [*islice(cycle(rows), n)]) for n in (len(rows), 10 * len(rows))
        }
    if "ctranslate2" in runs or default_device() == "cpu":
        run_alone(convert_for_both, arguments.model, folder)
    results = {name: run_alone(measure, make, arguments.model, problems) for name, (make, problems) in runs.items()}
    first = next(iter(results.values()))["problems/s"]
    print(f"{len(rows)} problems of {', '.join(TASKS)}; batch {BATCH}, {BEAMS} beams; {cores()} threads")
    print_table({name: {"ratio": figures["problems/s"] / first} | figures for name, figures in results.items()})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
