"""The same as `unimath evaluate`, as a file for `accelerate launch`."""

import sys

from unimath_cli.main import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
