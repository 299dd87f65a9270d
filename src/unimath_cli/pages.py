"""`app` and `review`."""

import logging
from argparse import Namespace
from pathlib import Path

from .commands import command, option, positive
from .options import (
    MODEL,
    SOLVER,
    make_solver,
)

logger = logging.getLogger("unimath")
_ADDRESS = (option("--host", default="127.0.0.1"), option("--port", type=positive, default=7860))


@command(
    MODEL,
    SOLVER,
    option("--write-space", "write the files of a Hugging Face Space instead", type=Path, metavar="DIR"),
    *_ADDRESS,
)
def app(arguments: Namespace) -> None:
    """Serve the web page and the HTTP API."""
    if arguments.write_space:
        from unimath.app.space import write_space
        from unimath.checkpoints.identity import locate
        from unimath.checkpoints.storage import read_terms

        write_space(arguments.write_space, arguments.model, quick=arguments.quick)
        private = locate(arguments.model).is_dir() and read_terms(arguments.model).private
        logger.info(
            "Wrote a Space to %s. Upload it with `hf upload NAME/SPACE DIR --repo-type space%s`.",
            arguments.write_space,
            " --private" if private else "",
        )
    else:
        from unimath.app.server import build_app, serve

        serve(build_app(make_solver(arguments, arguments.model)), arguments.host, arguments.port)


@command(option("drafts", type=Path, metavar="FILE"), *_ADDRESS)
def review(arguments: Namespace) -> None:
    """Review a teacher's drafts in a web page."""
    from unimath.app.review_page import build_review_page
    from unimath.app.server import mount, serve

    serve(mount(build_review_page(arguments.drafts)), arguments.host, arguments.port)
