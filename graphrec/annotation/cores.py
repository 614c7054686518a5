"""Spreads work over the machine's cores. The models run without Python's lock, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

type Mapper = Callable[..., Iterator[Any]]  # as `map`


@contextmanager
def cores(spared: int = 0) -> Iterator[Mapper]:
    """A `map` that starts at once, on all cores but the `spared` ones. With none left, its caller does the work."""
    if (count := (os.cpu_count() or 1) - spared) < 1:
        yield map
        return
    pool = ThreadPoolExecutor(count)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def once[T](load: Callable[[], T]) -> Callable[[], T]:
    """As `cache`, but threads that ask together wait for one copy of a model, and do not each load their own."""
    cached, lock = cache(load), threading.Lock()

    @cache  # which spares later calls the lock
    def loaded() -> T:
        with lock:
            return cached()

    return loaded
