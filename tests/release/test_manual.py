"""The manual's examples run, and its names and links are real."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from unimath.processing.program_functions import FUNCTIONS
from unimath_cli.main import build_parser

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md")), ROOT / "model_cards" / "README.md"]
SOURCES = ("modeling_unimath", "tokenization", "processing", "src/unimath")
DOCUMENTED = sorted(file for name in SOURCES for file in (ROOT / name).rglob("*.py") if b">>> " in file.read_bytes())


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def words(command):
    return shlex.split(command.replace("\\$", "$"), comments=True)


def assert_python_examples_hold(page):
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.real
def test_the_readmes_python_examples(cached_backbone):
    assert_python_examples_hold(README)


@pytest.mark.parametrize("name", ["programs", "geometry", "table-questions", "tasks"])
def test_a_pages_python_examples(name):
    assert_python_examples_hold(ROOT / "docs" / f"{name}.md")


@pytest.mark.parametrize("file", DOCUMENTED, ids=lambda file: file.stem)
def test_a_modules_docstring_examples(file):
    name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removeprefix("src.unimath.")
    outcome = doctest.testmod(import_module(f"unimath.{name.removesuffix('.__init__')}"))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.real
@pytest.mark.parametrize("example", re.split(r"(?m)^\$ ", blocks(README, "console")[0])[1:])
def test_the_readmes_commands(cached_backbone, cli, example):
    command, shown = example.split("\n", 1)
    printed = cli(*words(command)[1:]).out
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_every_command_shown_parses():
    lines = [line for page in PAGES for block in blocks(page, "bash") for line in block.splitlines()]
    commands = [words(line)[1:] for line in lines if line.startswith("unimath ")]
    assert commands
    assert all(build_parser().parse_args(command).command for command in commands)


def test_every_function_is_in_the_reference():
    reference = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
    assert set(FUNCTIONS) <= set(re.findall(r"`(\w+)[`(]", reference))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
