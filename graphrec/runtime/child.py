"""Keeps an object in a child process, which ends when it is idle and so gives all of its memory back."""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from graphrec.errors import GraphrecError, SetupError

IDLE_SECONDS = 10


class Child[T]:
    """The process starts with the first call, makes the object by `create`, and does each call in a thread.

    It ends as soon as its input is closed, which the system sees to if the parent is killed. So its work must be safe
    to interrupt. `multiprocessing` would run the parent's main script again, and keep a third process.
    """

    def __init__(self, create: Callable[[], T]) -> None:
        self._create = create
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._unanswered: dict[int, Future[Any]] = {}
        self._numbers = count()
        self._timer = threading.Timer(IDLE_SECONDS, self._end_if_idle)

    def submit[R](self, work: Callable[[T], R]) -> Future[R]:
        """`work` and its result must be fit for pickling."""
        with self._lock:
            process = self._process or self._start()
            answer = self._unanswered[number := next(self._numbers)] = Future[R]()
            _send(process.stdin, (number, work))
            return answer

    def end(self) -> None:
        """Return once the process has gone. The calls under way fail."""
        with self._lock:
            self._timer.cancel()
            if process := self._process:
                self._process = None
                process.kill()
                with suppress(BrokenPipeError), process:  # which closes its input, and waits
                    pass
                while self._unanswered:
                    error = SetupError(f"A child process ended with status {process.returncode}. Is memory short?")
                    self._unanswered.popitem()[1].set_exception(error)

    def _start(self) -> subprocess.Popen[bytes]:
        self._process = process = subprocess.Popen(
            [_python(), "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A progress bar that is cut off would leave the terminal without its cursor.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "TERM": "dumb"},
            start_new_session=True,  # Ctrl-C is for the parent.
        )
        _send(process.stdin, self._create)
        threading.Thread(target=self._listen, args=[process], name="child", daemon=True).start()
        return process

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        while message := _receive(process.stdout):
            number, result, error = message
            with self._lock:
                if answer := self._unanswered.pop(number, None):
                    answer.set_exception(error) if error else answer.set_result(result)
                    self._timer.cancel()
                    self._timer = threading.Timer(IDLE_SECONDS, self._end_if_idle)
                    self._timer.daemon = True
                    self._timer.start()
        with self._lock:
            if process is self._process:
                self.end()

    def _end_if_idle(self) -> None:
        with self._lock:
            if not self._unanswered:
                self.end()


def _python() -> str:
    """A WSGI server that embeds Python, as uWSGI does, gives its own program as `sys.executable`."""
    return sys.executable if "python" in Path(sys.executable).name.lower() else f"{sys.prefix}/bin/python3"


def _send(pipe: Any, message: object) -> None:
    with suppress(BrokenPipeError):  # Whoever reads from that process learns that it has gone.
        pipe.write(pickle.dumps(message))
        pipe.flush()


def _receive(pipe: Any) -> Any:
    """None once the pipe is closed, at either end."""
    with suppress(EOFError, ValueError, pickle.UnpicklingError):
        return pickle.load(pipe)
    return None


def _serve() -> None:
    answers, lock = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # What a library prints must not be taken for an answer.
    with suppress(OSError):  # Short of memory, Linux is to end this process, whose work can be done again.
        Path("/proc/self/oom_score_adj").write_text("1000")
    create = cache(_receive(sys.stdin.buffer))

    def answer(number: int, work: Callable[[Any], object]) -> None:
        result, error = None, None
        try:
            with lock:
                kept = create()
            result = work(kept)
        except Exception as failure:
            error = failure if isinstance(failure, GraphrecError) else RuntimeError(traceback.format_exc())
        with lock:
            _send(answers, (number, result, error))

    while call := _receive(sys.stdin.buffer):
        threading.Thread(target=answer, args=call).start()
    os._exit(0)


if __name__ == "__main__":
    _serve()
