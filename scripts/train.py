"""The same as `unimath train`, as a file for `accelerate launch`."""

import sys

from unimath_cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
