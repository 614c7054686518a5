"""Spreads work over the machine's cores. The models run without Python's lock, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

type Mapper = Callable[..., Iterator[Any]]  # as `map`


@contextmanager
def thread_map(reserved: int = 0) -> Iterator[Mapper]:
    """A `map` that starts at once, on all cores but the `reserved` ones. With none left, its caller does the work."""
    if (count := (os.cpu_count() or 1) - reserved) < 1:
        yield map
        return
    pool = ThreadPoolExecutor(count)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def meanwhile[T](work: Callable[[], T]) -> Future[T]:
    """Start some work in a thread of its own."""
    worker = ThreadPoolExecutor(1)
    future = worker.submit(work)
    worker.shutdown(wait=False)
    return future


def load_once[T](load: Callable[[], T]) -> Callable[[], T]:
    """As `cache`, but threads that ask together wait for one copy of a model, and do not each load their own."""
    cached, lock = cache(load), threading.Lock()

    @cache  # so later calls skip the lock
    def loaded() -> T:
        with lock:
            return cached()

    return loaded
