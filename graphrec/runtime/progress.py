"""Progress bars on standard error, for work that keeps someone waiting at a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

PATIENCE = 0.5  # Seconds of work before a bar is worth drawing.

_lock = threading.Lock()


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield `advance(steps)`. Bars may be nested, and opened or advanced from any thread."""
    if not on_terminal():
        yield lambda steps: None
        return
    bar = _Bar(description, total)
    timer = threading.Timer(PATIENCE, bar.show)
    timer.start()
    try:
        yield bar.advance
    finally:
        timer.cancel()
        timer.join()
        bar.hide()


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@dataclass
class _Bar:
    description: str
    total: int | None
    done: int = 0
    task: TaskID | None = None

    def advance(self, steps: int) -> None:
        with _lock:
            self.done += steps
            if self.task is not None:
                _display().update(self.task, completed=self.done, count=self._count())

    def show(self) -> None:
        with _lock:
            self.task = _display().add_task(
                self.description, total=self.total, completed=self.done, count=self._count()
            )
            _display().start()

    def hide(self) -> None:
        with _lock:
            if self.task is not None:
                _display().remove_task(self.task)
                self.task = None
                if not _display().tasks:
                    _display().stop()

    def _count(self) -> str:
        if self.total is not None:
            return f"{self.done:,}/{self.total:,}"
        return f"{self.done:,}" if self.done else ""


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
