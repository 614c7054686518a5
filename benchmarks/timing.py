"""Times work and prints the figures as rows of a table."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np


class Timing(NamedTuple):
    """In milliseconds."""

    median: float
    p95: float


def heading(title: str) -> None:
    print(f"\n| {title} | Median, ms | 95th percentile | Runs |\n|---|--:|--:|--:|")


def timed[T](
    name: str, work: Callable[[T], object], inputs: Iterable[T], before: Callable[[], object] = bool
) -> Timing:
    """Time the work on each input. `before` runs ahead of each, untimed."""
    times = []
    for given in inputs:
        before()
        start = time.perf_counter()
        work(given)
        times.append(1000 * (time.perf_counter() - start))
    timing = Timing(float(np.median(times)), float(np.percentile(times, 95)))
    print(f"| {name} | {timing.median:,.1f} | {timing.p95:,.1f} | {len(times)} |", flush=True)
    return timing


def within(name: str, ours: float, other: float, target: float) -> None:
    """Print how many times the other's time ours takes, beside the most that it should."""
    _verdict(name, f"{ours / other:.1f}× the time", f"within {target:g}×", ours <= target * other)


def faster(name: str, ours: float, peer: float, target: float) -> None:
    """Print how many times faster than a peer ours is, beside the least that it should be."""
    _verdict(name, f"{peer / ours:.1f}× as fast", f"{target:g}× as fast", target * ours <= peer)


def _verdict(name: str, found: str, target: str, met: bool) -> None:
    print(f"| *{name}* | {found} | target: {target} | {'met' if met else '**missed**'} |", flush=True)
