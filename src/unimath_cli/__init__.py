"""The `unimath` command. It stands outside the package so that `--help` need not import torch."""
