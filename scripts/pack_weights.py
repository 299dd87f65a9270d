"""Makes a run's adapter the package's released model, with its LoRA matrices in 8 bits."""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from unimath.checkpoints.adapters import pack_adapter
from unimath.modeling_unimath.terms import RUN_FILE
from unimath.places import RELEASED_WEIGHTS

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("adapter", type=Path, help="such as runs/release/adapter")
    source = parser.parse_args().adapter
    pack_adapter(source, RELEASED_WEIGHTS)
    shutil.copyfile(source / RUN_FILE, RELEASED_WEIGHTS / RUN_FILE)
