"""Tunes how a process collects and keeps its memory."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

M_ARENA_MAX = -8


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that builds millions of lasting objects, which the cycle collector would walk again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def share_freed_memory() -> None:
    """glibc would give each thread a heap of its own, and each would grow to what its largest request took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
