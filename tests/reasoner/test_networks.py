"""The engines, the tree of tokens and the search."""

from dataclasses import replace

import pytest
import torch
from support.tiny_llama import save_llama
from transformers import AutoModelForCausalLM

from unimath import Problem
from unimath.engines.torch_network import TorchNetwork
from unimath.processing.program_operands import find_operands, foreign_operands
from unimath.processing.program_syntax import parse
from unimath.processing.solving_vote import read_output
from unimath.reasoner.grammar import Grammar
from unimath.reasoner.identity import ReasonerName
from unimath.reasoner.loading import load_reasoner
from unimath.reasoner.operands import given_operands
from unimath.reasoner.prompts import Brief
from unimath.reasoner.search import Request, Vocabulary, search
from unimath.reasoner.token_tree import TokenTree, chain, remembered
from unimath.reasoner.writer import Reasoner

CPU = "cpu"
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))]


def branches_differ_by(network, model):
    """From the plain model's logits, as a share of their spread, for branches fed together into reused memory."""
    prompt = list(range(1, 220))
    tree = TokenTree(network, remembered(network, prompt))
    tree.feed(old := chain(None, [9, 9, 9]))
    tree.release(old)
    tree.feed(stem := chain(None, [5, 6]))
    tree.feed([*(left := chain(stem[-1], [7, 8])), *(right := chain(stem[0], [3])), *(apart := chain(None, [4]))])
    found = torch.stack([torch.from_numpy(nodes[-1].logits) for nodes in (left, right, apart)])
    with torch.no_grad():
        rows = [torch.tensor([prompt + rest], device=model.device) for rest in ([5, 6, 7, 8], [5, 3], [4])]
        wanted = torch.stack([model(row).logits[0, -1].cpu() for row in rows])
    return (found - wanted).std() / wanted.std()


@pytest.mark.parametrize("device", DEVICES)
def test_each_branch_of_the_tree_gets_the_logits_of_its_own_text(llama, device):
    model = AutoModelForCausalLM.from_pretrained(llama).to(device)
    assert branches_differ_by(TorchNetwork(model), model) < 1e-3


@pytest.mark.parametrize("key_value_heads", [2, 4])
def test_the_converted_model_is_close_to_the_original(key_value_heads, tmp_path):
    folder = save_llama(tmp_path, key_value_heads)
    network = load_reasoner(ReasonerName(str(folder)), CPU).network
    assert branches_differ_by(network, AutoModelForCausalLM.from_pretrained(folder)) < 0.05


@pytest.mark.parametrize("device", DEVICES)
def test_samples_do_not_depend_on_the_other_problems(llama, brief, device):
    network = TorchNetwork(AutoModelForCausalLM.from_pretrained(llama, dtype=torch.float64).to(device))
    tree, vocabulary = TokenTree(network, remembered(network, [1, 2])), Vocabulary(llama)
    questions = ["Add 13 and 27.", "Halve 88."]
    requests = [Request(q, Grammar(Problem(q)), lambda samples: 2 * (len(samples) == 1)) for q in questions]
    lone = [replace(requests[1], begun=4)]
    together, apart = dict(search(tree, vocabulary, requests)), dict(search(tree, vocabulary, lone))
    assert [sample.text for sample in together[1]] == [sample.text for sample in apart[0]]
    assert len({sample.text for sample in together[0]}) == 3
    assert all(sample.program for sample in together[0])
    assert tree.capacity == 2


def test_a_question_cannot_name_a_special_token(llama):
    assert 0 not in Vocabulary(llama).encode("1 <end> 2")


@pytest.mark.real
@pytest.mark.parametrize("device", DEVICES)
def test_a_pretrained_model_writes_programs_that_run(cached_model, device):
    reasoner = Reasoner(ReasonerName(cached_model("HuggingFaceTB/SmolLM2-135M-Instruct")), device)
    problem = Problem("A crate holds 18 melons. How many melons are in 7 crates?")
    ((_, samples),) = reasoner.write([Brief(problem, "word")], lambda _, samples: 4 * (len(samples) == 1))
    # So small a model is seldom right, but the constraint holds it to the problem's numbers.
    programs = [sample.program for sample in samples if sample.program]
    foreign = {text for program in programs for text in foreign_operands(parse(program), find_operands(problem))}
    assert foreign <= set(given_operands(problem))
    assert any(read_output(program, 1, "program", problem).answer for program in programs)
