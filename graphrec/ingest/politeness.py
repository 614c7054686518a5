"""Many downloads at once, but few from any one host."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread

from graphrec.sources.addresses import host_of

AT_ONCE = 16
PER_HOST = 4


def politely[T, R](
    get: Callable[[T], R], tasks: Iterable[tuple[str, T]], stopping: Event | None = None
) -> Iterator[tuple[T, Future[R]]]:
    """Call `get` for each task, which comes with its address, and yield them as they finish."""
    waiting: dict[str, deque[T]] = defaultdict(deque)
    for address, task in tasks:
        waiting[host_of(address)].append(task)
    turns = deque([*waiting] * PER_HOST)
    finished: SimpleQueue[tuple[str, T, Future[R]]] = SimpleQueue()

    def run(host: str, task: T) -> None:
        outcome: Future[R] = Future()
        try:
            outcome.set_result(get(task))
        except Exception as error:
            outcome.set_exception(error)
        finished.put((host, task, outcome))

    running = 0
    while not (stopping and stopping.is_set()):
        while turns and running < AT_ONCE:
            if waiting[host := turns.popleft()]:
                # A pool's threads would keep the program from exiting until the slowest server had answered.
                Thread(target=run, args=(host, waiting[host].popleft()), name="fetching", daemon=True).start()
                running += 1
        if not running:
            return
        with suppress(Empty):
            host, task, outcome = finished.get(timeout=0.2)
            running -= 1
            turns.append(host)
            yield task, outcome
