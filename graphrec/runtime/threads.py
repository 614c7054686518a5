"""Work that may never end, and so must not hold up the thread that waits for it, nor the program's exit."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread


def in_thread[T](work: Callable[[], T]) -> Future[T]:
    """Start the work in a thread of its own, which sees the caller's context variables."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True, context=copy_context()).start()
    return outcome
