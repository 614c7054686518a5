"""Measures the memory of a home's processes, and holds them to a limit."""

import math
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from graphrec.runtime.memory import GROUPS, MEGABYTE, limit_files

IDLE_SECONDS, IDLE_SHARE = 8, 0.05  # for how long processes must use less than this share of a core


def processes(home: Path) -> dict[psutil.Process, str]:
    """The kind of each process that serves a home. `serve` must have been given `--home`."""
    kinds = {}
    for process in psutil.process_iter(["cmdline"]):
        words = process.info["cmdline"] or []
        with suppress(psutil.NoSuchProcess):
            if str(home) in words and "serve" in words:
                kinds |= {process: "serve"} | dict.fromkeys(process.children(recursive=True), "its children")
            elif str(home / "neo4j") in words:
                kinds |= {process: "supervisor"} | dict.fromkeys(process.children(), "Neo4j")
    return kinds


def pss(home: Path) -> Counter[str]:
    """The megabytes of each kind of process, as proportional set size: a page that several share counts once."""
    sizes = Counter[str]()
    for process, kind in processes(home).items():
        with suppress(psutil.NoSuchProcess):
            sizes[kind] += process.memory_full_info().pss // MEGABYTE
    return sizes


def pss_when_idle(home: Path) -> Counter[str]:
    before = -math.inf
    while True:
        with suppress(psutil.NoSuchProcess):
            used = sum(sum(process.cpu_times()[:2]) for process in processes(home))
            if 0 <= used - before < IDLE_SHARE * IDLE_SECONDS:
                return pss(home)
            before = used
        time.sleep(IDLE_SECONDS)


@contextmanager
def limited(megabytes: int) -> Iterator[Path | None]:
    """The list of processes of a new control group, within this process's own. None if it may not make one."""
    own = next(limit_files(), GROUPS / "memory.max")
    group = own.with_name(f"graphrec-benchmark-{os.getpid()}")
    try:
        group.mkdir()
        (group / own.name).write_text(str(megabytes * MEGABYTE))
    except OSError as error:
        print(f"\nThere is no limit on memory, since {group} cannot be set up: {error.strerror}.")
        yield None
    else:
        yield group / "cgroup.procs"
        while (group / "cgroup.procs").read_text():
            time.sleep(0.1)
    finally:
        with suppress(OSError):
            group.rmdir()
