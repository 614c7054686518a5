"""Keeps Python and Neo4j busy at the same time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def pipelined(work: Callable[[T], R], tasks: Iterable[T], threads: int) -> Iterator[tuple[T, Future[R]]]:
    """Work on some tasks while the next is being made, and yield each in order. Only a few are held at a time."""
    under_way: deque[tuple[T, Future[R]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for task in tasks:
            under_way.append((task, pool.submit(work, task)))
            while under_way and (len(under_way) > threads or under_way[0][1].done()):
                under_way[0][1].exception()  # Waits for it.
                yield under_way.popleft()
    yield from under_way
