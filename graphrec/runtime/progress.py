"""Progress bars on standard error, for work that keeps someone waiting at a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.5  # Seconds of work before a bar is worth drawing.
REFRESH_SECONDS = 0.1

_lock = threading.Lock()


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield `advance(steps)`. Bars may be nested, and opened or advanced from any thread."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda steps: None
        return
    done, ended = 0, threading.Event()

    def advance(steps: int) -> None:
        nonlocal done
        with _lock:
            done += steps

    def draw() -> None:
        if ended.wait(PATIENCE):
            return
        with _lock:
            display = _display()
            task = display.add_task(description, total=total, count="")
            display.start()
        while not ended.wait(REFRESH_SECONDS):
            count = f"{done:,}/{total:,}" if total is not None else f"{done:,}" if done else ""
            display.update(task, completed=done, count=count)
        with _lock:
            display.remove_task(task)
            if not display.tasks:
                display.stop()

    (drawing := threading.Thread(target=draw, daemon=True)).start()
    try:
        yield advance
    finally:
        ended.set()
        drawing.join()


@cache
def _display() -> Progress:
    """The one live display, which all bars share: two would draw over each other."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
