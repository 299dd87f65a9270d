"""How many threads a library should compute on."""

import os


def threads(most: int | None = None) -> int:
    """`OMP_NUM_THREADS`, or else the cores that the process may use, up to `most`."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, most or allowed)
