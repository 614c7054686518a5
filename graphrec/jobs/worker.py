"""A process that does background jobs until it is told to stop."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from graphrec.engine import Engine
from graphrec.jobs.scheduler import scheduled


def work(engine: Engine) -> None:
    """Keep feeds fresh, and do the jobs that web workers ask for, until SIGINT or SIGTERM."""
    with until_stopped(), scheduled(engine):
        print(f"graphrec is working for {engine.database.uri} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        while True:
            time.sleep(3600)


@contextmanager
def until_stopped() -> Iterator[None]:
    """SIGINT and SIGTERM end the block quietly."""
    with suppress(KeyboardInterrupt), ExitStack() as handlers:
        for stop in (signal.SIGINT, signal.SIGTERM):
            handlers.callback(signal.signal, stop, signal.signal(stop, signal.default_int_handler))
        yield
