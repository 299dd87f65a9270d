"""Parses the command line and runs the command. Results go to standard output, and messages to standard error."""

import errno
import io
import logging
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from types import ModuleType

from . import data, evaluation, pages, publishing, solving, training  # noqa: F401  (they declare the commands)
from .commands import COMMANDS

BAD_INPUT = 2

# safetensors and torch report a full disk in the text of errors of their own.
_FULL_DISK = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "PytorchStreamWriter failed writing")
_EXTRAS = {"fastapi": "app", "uvicorn": "app", "openai": "teacher"}


def _quieten(transformers: ModuleType) -> None:
    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()


@contextmanager
def _messages() -> Iterator[None]:
    from wrapt import register_post_import_hook

    logger, handler = logging.getLogger("unimath"), logging.StreamHandler(sys.stderr)
    logger.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    logger.addHandler(handler)
    logger.propagate = False
    register_post_import_hook(_quieten, "transformers")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.propagate = True


def _disk_is_full(error: BaseException | None) -> bool:
    return error is not None and (any(sign in str(error) for sign in _FULL_DISK) or _disk_is_full(error.__context__))


def _advice(error: Exception) -> str | None:
    """What the user can do about an error, if anything."""
    from unimath.processing.errors import UniMathError

    if isinstance(error, UniMathError):
        return str(error)
    if _disk_is_full(error):
        return "The disk is full. Free some space, and run the same command again."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}. Check the path." if error.filename else str(error)
    if isinstance(error, ModuleNotFoundError) and error.name in _EXTRAS:
        return f'This needs {error.name}. In the UniMath folder, run: pip install ".[{_EXTRAS[error.name]}]"'
    return None


def _settle_output() -> None:
    """Output that cannot be written is dropped, or Python would try again, loudly, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="unimath", description="Solves word, table, geometry and headline-number problems.")
    parser.add_argument("--version", action="version", version=version("unimath-reasoner"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for handler, options in COMMANDS.items():
        own = commands.add_parser(handler.__name__.replace("_", "-"), help=handler.__doc__, description=handler.__doc__)
        own.set_defaults(command=handler)
        for add_option in options:
            add_option(own)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console's code page may lack × or ∠
    try:
        with _messages():
            status = arguments.command(arguments) or 0
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    except Exception as error:
        if (message := _advice(error)) is None:
            raise
        print(f"unimath: {' '.join(message.split())}", file=sys.stderr)
        return BAD_INPUT
    finally:
        _settle_output()
