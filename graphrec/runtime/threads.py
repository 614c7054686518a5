"""Ways to run work in threads, chiefly to keep Python and Neo4j busy at the same time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from threading import Thread


def in_thread[T](work: Callable[[], T]) -> Future[T]:
    """Start work that may never end, in a thread that sees the caller's context variables and does not delay exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True, context=copy_context()).start()
    return outcome


def grouped[T, R](
    work: Callable[[list[T]], list[R]], tasks: Iterable[T], most: int
) -> Iterator[tuple[T, Callable[[], R]]]:
    """For work that is cheaper in bulk: one thread takes all the tasks that have come while it was busy.

    Each is yielded in order, with a call for its result. Where a group has failed, that call tries the task alone.
    """
    waiting: deque[tuple[T, Future[R]]] = deque()
    under_way: deque[tuple[T, Future[R]]] = deque()

    def run_group() -> None:
        group = [waiting.popleft() for _ in range(len(waiting))]
        try:
            for (_, future), result in zip(group, work([task for task, _ in group]) if group else (), strict=True):
                future.set_result(result)
        except Exception as error:
            for _, future in group:
                future.set_exception(error if len(group) == 1 else _SharedFailure())

    def outcome(task: T, future: Future[R]) -> tuple[T, Callable[[], R]]:
        return task, (lambda: work([task])[0]) if isinstance(future.exception(), _SharedFailure) else future.result

    with ThreadPoolExecutor(1) as pool:
        for task in tasks:
            under_way.append((task, Future()))
            waiting.append(under_way[-1])
            pool.submit(run_group)
            while under_way and (len(under_way) > most or under_way[0][1].done()):
                yield outcome(*under_way.popleft())
        while under_way:
            yield outcome(*under_way.popleft())


class _SharedFailure(Exception):
    """Any task of the group may be to blame."""
