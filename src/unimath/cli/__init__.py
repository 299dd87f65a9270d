"""Runs the commands that `unimath_cli` parses. Results go to standard output, and messages to standard error."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import transformers

from ..processing.errors import UniMathError

BAD_INPUT = 2

_EXTRAS = {"gradio": "app", "fastapi": "app", "uvicorn": "app", "openai": "teacher", "ctranslate2": "fast"}


@contextmanager
def _messages() -> Iterator[None]:
    logger, handler = logging.getLogger("unimath"), logging.StreamHandler(sys.stderr)
    logger.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    logger.addHandler(handler)
    logger.propagate = False
    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
        transformers.logging.disable_progress_bar()
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.propagate = True


def run(arguments: Namespace) -> int:
    module, function = arguments.command.split(".")
    try:
        with _messages():
            return getattr(import_module(f"{__name__}.{module}"), function)(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except UniMathError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}. Check the path." if error.filename else str(error)
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        message = f'This needs {error.name}. In the UniMath folder, run: pip install ".[{_EXTRAS[error.name]}]"'
    print(f"unimath: {' '.join(message.split())}", file=sys.stderr)
    return BAD_INPUT
