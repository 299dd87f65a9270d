"""What this computer has, found without importing torch."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from ..processing.threads import threads


def cores() -> int:
    """The threads to multiply matrices on. Two on one physical core gain nothing."""
    return threads(psutil.cpu_count(logical=False))


def default_device() -> str:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "cpu"
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def free_memory() -> int:
    """psutil sees the whole machine, also from inside a container with a limit."""
    free, group = psutil.virtual_memory().available, Path("/sys/fs/cgroup")
    with suppress(OSError, ValueError):
        held = int(dict(map(str.split, (group / "memory.stat").read_text().splitlines()))["anon"])
        free = min(free, int((group / "memory.max").read_text()) - held)
    return int(free)
