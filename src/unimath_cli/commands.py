"""Declares commands. A handler imports the package only when it runs, so that `--help` need not load torch."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any

Handler = Callable[[Namespace], int | None]
Option = Callable[[ArgumentParser], object]

COMMANDS: dict[Handler, tuple[Option, ...]] = {}


def command(*options: Option) -> Callable[[Handler], Handler]:
    """The handler's name is the command's, and its docstring is the summary."""

    def register(handler: Handler) -> Handler:
        COMMANDS[handler] = options
        return handler

    return register


def option(name: str, help: str | None = None, **settings: Any) -> Option:
    return lambda parser: parser.add_argument(name, help=help, **settings)


def flag(name: str, help: str) -> Option:
    return option(name, help, action="store_true")


def group(title: str | None, *options: Option) -> Option:
    """Without a title, the options exclude each other."""

    def add(parser: Any) -> object:
        section = parser.add_argument_group(title) if title else parser.add_mutually_exclusive_group()
        return [add_option(section) for add_option in options]

    return add


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
