import random

import pytest
import torch
from support.tiny import TABLE, diagram

from unimath import Problem, UniMathProcessor
from unimath.processing.decoding_search import beam_search
from unimath.processing.program_functions import FUNCTIONS
from unimath.processing.program_operands import find_operands, foreign_operands
from unimath.processing.program_syntax import Call, parse, walk
from unimath.processing.solving_torch import TorchEngine

PROBLEM = Problem.from_record(
    {"question": "Is 120 or 12.5 due by 7:25 P.M.?", "table": TABLE, "choices": ["a (b", "no"]}
)


def admits(processor, program):
    guide = processor.guide(PROBLEM, 160)
    state = guide.start()
    for length, token in enumerate(processor.target_ids(processor.prompt(PROBLEM), program), 1):
        state = guide.follow(state, token, length)
    return bool(state)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("max_tokens", [5, 40, 160])
def test_every_random_walk_ends_in_time_with_a_valid_program(checkpoint, max_tokens, version):
    processor, rng = UniMathProcessor(checkpoint[1].tokenizer, language_version=version), random.Random(0)
    guide, end = processor.guide(PROBLEM, max_tokens), processor.tokenizer.eos_token_id
    for _ in range(150):
        state, tokens = guide.start(), []
        while end not in tokens:
            tokens.append(rng.choice([token for token in guide.allowed(state) if token != end] or [end]))
            state = guide.follow(state, tokens[-1], len(tokens))
        program = parse(guide.source(state))
        assert len(tokens) <= max_tokens
        assert program == parse(processor.decode(tokens, skip_special_tokens=True))
        assert processor.language.can_write(program, PROBLEM)
        for call in (node for node in walk(*program) if isinstance(node, Call)):
            assert FUNCTIONS[call.name].fewest <= len(call.arguments) <= FUNCTIONS[call.name].most


@pytest.mark.parametrize(
    ("program", "allowed"),
    [('120 - 12.5; if(#1 <= cell("pen"), "a (b", "no")', True), ("7:25 P.M. + hours(12)", True), ("121 - 1", False)],
)
def test_the_constraint_allows_a_training_target_only_over_the_problems_operands(checkpoint, program, allowed):
    assert admits(checkpoint[1], program) == allowed


@pytest.mark.parametrize("program", ["x + 120 = 12.5; x", "120 km/h * 12.5 min to m", "ratio(120, 12.5)", "120 + 14"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_writes_only_its_own_version_of_the_language(checkpoint, program, version):
    processor = UniMathProcessor(checkpoint[1].tokenizer, language_version=version)
    assert admits(processor, program) == processor.language.can_write(parse(program), PROBLEM) == (version == 2)


def test_generate_with_the_logits_processor_writes_valid_programs(checkpoint):
    model, processor = checkpoint
    texts = ["What is 37 + 58?", "Halve 91."]
    constraint = processor.logits_processor(texts, max_new_tokens=50)
    output = model.generate(**processor(texts), logits_processor=constraint, num_beams=3, max_new_tokens=50)
    for text, program in zip(texts, processor.batch_decode(output, skip_special_tokens=True), strict=True):
        assert not foreign_operands(parse(program), find_operands(Problem(text)))


def test_the_step_decoder_scores_as_the_model_does(checkpoint):
    model, processor = checkpoint
    prompts = [processor.prompt(Problem("Find angle B of 40.", image=diagram())), processor.prompt(Problem("2?"))]
    for row, beams in enumerate(
        beam_search(TorchEngine(model, processor).decoder(prompts), None, beams=3, max_tokens=6)
    ):
        alone = processor(*(("Find angle B of 40.", diagram()), ("2?",))[row])
        for beam in beams:
            summed = model(**alone, labels=torch.tensor([beam.tokens]), loss_only=True).row_losses * len(beam.tokens)
            assert beam.log_probability == pytest.approx(-summed.item(), abs=1e-3)


def test_solving_in_a_batch_equals_solving_alone(solver):
    problems = [
        Problem("Bo has 21 and wins 32?"),
        PROBLEM,
        Problem("Find the angle next to 70°.", image=diagram()),
        Problem("Halve 91?"),
    ]
    for together, problem in zip(solver.solve_all(problems), problems, strict=True):
        (alone,) = solver.solve_all([problem])
        assert (together.program, together.confidence) == (alone.program, pytest.approx(alone.confidence, abs=1e-3))
