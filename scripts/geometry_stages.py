"""Shows what each stage loses on Geometry3K's validation rows, by putting the annotations in its place."""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from unimath import InputError, Problem, ProgramError, Solver
from unimath.data.figure_facts.annotated_diagrams import annotated_diagram
from unimath.data.figure_facts.annotations import from_logic_form
from unimath.data.figure_facts.labels import compact, transcribed
from unimath.evaluation.remembering import remembering
from unimath.evaluation.scoring import load_split
from unimath.places import read_json
from unimath.processing.diagrams import Diagram
from unimath.processing.input_figures import diagram_for
from unimath.processing.solving_engine import Output
from unimath.processing.solving_figures import figured
from unimath.tasks import get_task

TASK, BATCH = get_task("geometry3k_open"), 32


def is_solved(problem: Problem, outputs: Sequence[Output], diagram: Diagram | None) -> bool:
    candidates = figured(problem, outputs, lambda _: diagram).candidates
    return bool(candidates) and TASK.is_correct(candidates[0], problem)


def labels(diagram: Diagram | None) -> Counter[str]:
    texts = (getattr(fact, "text", "") for fact in (diagram.facts if diagram else ()))
    return Counter(re.sub(r"[^\w.]", "", text) for text in texts if text)


def outcomes(problem: Problem, written: Sequence[Output]) -> list[str]:
    annotations = read_json(problem.image.with_name("logic_form.json"))
    annotated = annotated_diagram(annotations)
    try:
        forms = annotations["text_logic_form"]
        gold = [Output(transcribed(compact(problem.question), forms, lambda form, _: from_logic_form(form)), 0.0)]
    except ProgramError:
        gold = []
    try:
        read = diagram_for(problem)
    except InputError:
        read = None
    right = {
        "right: annotated text, annotated picture": is_solved(problem, gold, annotated),
        "right: the model's text, annotated picture": is_solved(problem, written, annotated),
        "right: annotated text, read picture": is_solved(problem, gold, read),
        "right: the model's text, read picture": is_solved(problem, written, read),
    }
    from_gold, _, from_read, whole = right.values()
    if whole:
        lost = None
    elif from_read:
        lost = "transcribing"
    elif not from_gold:
        lost = "constructing, or faulty annotations"
    else:
        lost = (
            "reading a label" if labels(annotated) - labels(read) else "attaching labels, and finding lines and marks"
        )
    return [name for name, is_right in right.items() if is_right] + [f"lost in {lost}"] * (lost is not None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--model", help="default: the released model")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the model's outputs")
    arguments = parser.parse_args()
    solver, counts = Solver(arguments.model), Counter[str]()
    engine = (remembering(solver, arguments.cache) if arguments.cache else solver).engine
    problems = load_split(TASK, "validation", arguments.data_dir, arguments.limit).problems
    for start in range(0, len(problems), BATCH):
        prompts = [solver.prompter.prompt(replace(p, task="facts")) for p in problems[start : start + BATCH]]
        for prompt, written in zip(prompts, engine.search([(prompts, solver.decoding)])[0], strict=True):
            counts.update(outcomes(replace(prompt.problem, task=None), written))
    for name, count in sorted(counts.items(), reverse=True):
        print(f"{100 * count / len(problems):5.1f}%  {count:3} of {len(problems)}  {name}")


if __name__ == "__main__":
    main()
