"""How much memory there is, and how a process collects and keeps its own."""

import ctypes
import gc
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MEGABYTE = 2**20
M_ARENA_MAX = -8
GROUPS, OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
# By the controller's name, which version 2 of control groups leaves empty.
LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}


def available_megabytes() -> int:
    """The machine's memory, or the limit of the container or service that this process runs in."""
    size = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for limit in limit_files():
        with suppress(ValueError):  # It says "max".
            size = min(size, int(limit.read_text()))
    return size // MEGABYTE


def limit_files() -> Iterator[Path]:
    """Those that limit the memory of this process's control group, and of each group above it."""
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controller, group = line.split(":", 2)
        if name := LIMIT_FILES.get(controller):
            levels = Path(group.lstrip("/"), name).parents
            yield from filter(Path.exists, (GROUPS / controller / level / name for level in levels))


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


def return_freed_memory() -> None:
    """glibc would keep all that lies below the last block in use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
