"""Every command's arguments. `command` names the function in `unimath.cli` that runs it."""

from argparse import ArgumentParser, ArgumentTypeError
from importlib.metadata import version
from pathlib import Path
from typing import Any


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", help="a checkpoint's folder or a Hub id (default: the released model)")


def _add_solver(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("decoding (defaults come with the checkpoint)")
    group.add_argument("--beams", type=_positive, metavar="N", help="how many programs to search for")
    group.add_argument("--threshold", type=float, metavar="P", help="the confidence below which an answer is unsure")
    group.add_argument("--no-constraints", action="store_true", help="let the model write anything")
    group.add_argument("--no-vote", action="store_true", help="take the best program alone")
    group.add_argument("--precision", choices=("auto", "fp32", "bf16", "int8"), default="auto")
    group.add_argument("--batch-size", type=_positive, default=32, metavar="N")


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace existing output")


def _add_data_dir(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", type=Path, metavar="D", help="holds a folder for each data set (default: the cache)"
    )


def _add_task(parser: ArgumentParser, split: str, required: bool = True) -> None:
    parser.add_argument("--task", required=required, metavar="T", help="a task's name, a file of problems, or hf:NAME")
    _add_data_dir(parser)
    parser.add_argument("--split", choices=("train", "validation", "test"), default=split)
    parser.add_argument("--limit", type=_positive, metavar="N", help="use a fixed sample of N problems")


def _add_file_options(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="utf-8", help="of a text file, such as cp1252 or utf-16 (default: utf-8)")
    parser.add_argument("--decimal", choices=(".", ","), help="the decimal mark, where a file leaves it in doubt")


def _add_endpoint(parser: ArgumentParser, required: bool = False) -> None:
    group = parser.add_argument_group("a chat model (its key is read from OPENAI_API_KEY)")
    group.add_argument("--endpoint", metavar="URL", required=required, help="an OpenAI-compatible base URL")
    group.add_argument("--endpoint-model", metavar="NAME", required=required, help="the model's name there")


def _add_recipe_switches(parser: ArgumentParser) -> None:
    _add_data_dir(parser)
    parser.add_argument(
        "--output-dir", type=Path, metavar="D", help="default: runs/NAME; an unfinished run there resumes"
    )
    parser.add_argument("--backbone", metavar="NAME")
    parser.add_argument("--start-from", metavar="M", help="a checkpoint, an adapter, or `released`")
    parser.add_argument("--epochs", type=float)
    parser.add_argument("--max-steps", type=_positive, metavar="N")
    parser.add_argument("--minutes", type=float, help="stop and save after this much training")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="any setting, such as lora.rank=8"
    )
    _add_overwrite(parser)


def _add_model_switches(parser: ArgumentParser) -> None:
    parser.add_argument("--symbols", choices=("none", "arithmetic", "geometric", "both"))
    parser.add_argument(
        "--image-encoder", choices=("resblocks_vqvae", "resnet_vqvae", "resblocks", "resnet", "resnet_frozen")
    )


def _solving_commands(add: Any) -> None:
    parser = add("solve", "solving.solve", "solve a problem, or a file of them")
    parser.add_argument("text", nargs="?", help="the question; a headline has a blank (____) and --context")
    parser.add_argument("--table", metavar="F", help="a CSV, TSV, XLSX or Markdown file, or the table's text")
    parser.add_argument("--image", type=Path, metavar="F", help="a diagram")
    parser.add_argument("--context", metavar="TEXT", help="the article or passage")
    parser.add_argument("--choices", nargs="+", metavar="CHOICE")
    parser.add_argument("--task", metavar="T", help="`proof` asks for a geometry proof")
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help="JSONL, JSON, CSV, TSV, XLSX, Parquet or a numbered list"
    )
    checking = add("check", "solving.check", "mark a file's answers as agrees, disagrees or unsure")
    checking.add_argument("input", type=Path, metavar="FILE")
    for each in (parser, checking):
        each.add_argument(
            "--output", type=Path, metavar="FILE", help="JSONL, JSON, CSV, TSV, XLSX or Parquet; resumes after a kill"
        )
        each.add_argument("--explain", action="store_true", help="also explain in words")
        for extend in (_add_model, _add_json, _add_overwrite, _add_file_options, _add_solver):
            extend(each)

    parser = add("app", "pages.app", "serve the web page and the HTTP API")
    _add_model(parser)
    _add_solver(parser)
    parser.add_argument(
        "--write-space", type=Path, metavar="DIR", help="write the files of a Hugging Face Space instead"
    )
    reviewing = add("review", "pages.review", "review a teacher's drafts in a web page")
    reviewing.add_argument("drafts", type=Path, metavar="FILE")
    for each in (parser, reviewing):
        each.add_argument("--host", default="127.0.0.1")
        each.add_argument("--port", type=_positive, default=7860)


def _training_commands(add: Any) -> None:
    parser = add("init", "training.init", "make an untrained checkpoint")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--backbone", default="google/flan-t5-base", metavar="NAME")
    _add_model_switches(parser)
    _add_overwrite(parser)

    parser = add("train", "training.train", "train by a recipe")
    parser.add_argument("recipe", help="a built-in recipe's name, or a YAML file")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--images", metavar="DIR", help="the folder of images for the vqvae recipe")
    comparing = add("reproduce", "training.reproduce", "run recipes over seeds and print our table beside the paper's")
    comparing.add_argument("recipes", nargs="+", metavar="RECIPE")
    comparing.add_argument("--seeds", nargs="+", type=int, default=[0], metavar="N")
    comparing.add_argument("--split", choices=("validation", "test"), default="test")
    comparing.add_argument("--limit", type=_positive, metavar="N", help="score a fixed sample of N problems")
    for each in (parser, comparing):
        _add_recipe_switches(each)
        _add_model_switches(each)
        each.add_argument("--explanations", choices=("none", "joint", "separate"))

    parser = add("finetune", "training.finetune", "fine-tune on your own questions and answers")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--commercial", action="store_true", help="start from the stock backbone and generated data")
    _add_model(parser)
    for extend in (_add_recipe_switches, _add_file_options, _add_json):
        extend(parser)


def _data_commands(add: Any) -> None:
    parser = add("label", "data.label", "search for programs that reach each training answer")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a file of problems, in place of --task")
    _add_task(parser, "train", required=False)
    parser.add_argument("--model", metavar="M", help="let this model choose among the programs found")
    parser.add_argument("--output", type=Path, metavar="FILE", help="JSON Lines of the problems with their programs")
    for extend in (_add_json, _add_overwrite, _add_file_options):
        extend(parser)

    parser = add("generate", "data.generate", "write generated problems with their programs")
    parser.add_argument("output", type=Path, metavar="FILE")
    parser.add_argument("--count", type=_positive, default=1000, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--everyday", action="store_true", help="percentages, ratios, money, measures and the like")
    parser.add_argument("--headlines", action="store_true", help="news items whose headline lacks a number")
    _add_overwrite(parser)

    parser = add("annotate", "data.annotate", "have a chat model draft explanations")
    _add_task(parser, "train")
    parser.add_argument(
        "--output", type=Path, required=True, metavar="FILE", help="JSON Lines of drafts; an existing file resumes"
    )
    parser.add_argument("--all", action="store_true", help="also rows that already have an explanation")
    _add_endpoint(parser, required=True)

    parser = add("export-chat", "data.export_chat", "write a task as chat fine-tuning JSON Lines")
    _add_task(parser, "train")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE")
    _add_overwrite(parser)


def _evaluation_commands(add: Any) -> None:
    parser = add("evaluate", "evaluation.evaluate", "score a model or a file of predictions")
    _add_model(parser)
    parser.add_argument("--predictions", type=Path, metavar="F", help="JSON Lines of `id` and `output`")
    parser.add_argument("--shuffle-images", action="store_true", help="give each problem another's diagram")
    voting = add("vote", "evaluation.vote", "vote among checkpoints, prediction files or a chat model")
    voting.add_argument("members", nargs="+", metavar="MEMBER", help="best first: a tie goes to the earliest")
    for each in (parser, voting):
        _add_task(each, "test")
        each.add_argument("--output", type=Path, metavar="FILE", help="write each problem's prediction as JSON Lines")
        each.add_argument(
            "--errors", type=Path, metavar="DIR", help="write error rates by operation, a chart and the worst cases"
        )
        for extend in (_add_json, _add_overwrite, _add_solver, _add_endpoint):
            extend(each)


def _checkpoint_commands(add: Any) -> None:
    parser = add("export", "publishing.export", "write a stand-alone Hub checkpoint")
    parser.add_argument("folder", type=Path, metavar="DIR")
    _add_model(parser)
    _add_overwrite(parser)

    parser = add("push", "publishing.push", "upload a stand-alone checkpoint to the Hub")
    parser.add_argument("repository", metavar="REPO")
    seen_by = parser.add_mutually_exclusive_group()
    seen_by.add_argument(
        "--private", action="store_const", const=True, help="the default for a model trained on your own data"
    )
    seen_by.add_argument("--public", action="store_const", const=False, dest="private", help="let anyone download it")
    _add_model(parser)
    _add_overwrite(parser)

    parser = add("reconstruct", "publishing.reconstruct", "draw diagrams beside the VQ-VAE's reconstructions")
    parser.add_argument("images", metavar="DIR", help="a folder of images")
    parser.add_argument("--output", type=Path, default=Path("reconstructions.png"), metavar="FILE")
    _add_model(parser)
    _add_overwrite(parser)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="unimath", description="Solves word, table, geometry and headline-number problems.")
    parser.add_argument("--version", action="version", version=version("unimath-reasoner"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, command: str, summary: str) -> ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        subparser.set_defaults(command=command)
        return subparser

    for add_commands in (
        _solving_commands,
        _training_commands,
        _data_commands,
        _evaluation_commands,
        _checkpoint_commands,
    ):
        add_commands(add)
    return parser
