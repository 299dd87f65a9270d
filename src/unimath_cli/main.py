"""Parses the command line, and only then loads the package."""

from collections.abc import Sequence

from .arguments import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        from unimath.cli import run

        return run(arguments)
    except KeyboardInterrupt:
        return 130
