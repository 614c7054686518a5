"""Keeps the models warm between commands: the first one stays behind, and lingers as the private server does.

That only makes lists sooner. A command that finds no such process, or gets no answer, does the work itself.
"""

import hashlib
import os
import select
import socket
import sys
import time
from contextlib import chdir, suppress
from importlib.resources import files
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from graphrec.errors import GraphrecError
from graphrec.model import Hit

if TYPE_CHECKING:
    from graphrec.graph import Graph

FOLDER = "commands"
LOOK_SECONDS = 2  # between two looks at whether the server is still there
ANSWER_SECONDS = 10
SMALLEST_MACHINE = 1900  # megabytes


class Call(NamedTuple):
    user: str | None
    method: Literal["search", "recommend"]
    options: dict[str, Any]

    def on(self, graph: Graph) -> list[Hit]:
        hits: list[Hit] = getattr(graph.user(self.user), self.method)(**self.options)
        return hits


def ask(home: Path, call: Call) -> list[Hit] | None:
    """None unless a process of this home, code and environment has answered."""
    with suppress(OSError, EOFError), socket.socket(socket.AF_UNIX) as channel:
        with chdir(home / FOLDER):  # The path of a socket must be short.
            channel.connect(_name())
        with Connection(channel.detach()) as connection:
            connection.send(call)
            hits: list[Hit] | None = connection.recv() if connection.poll(ANSWER_SECONDS) else None
            return hits
    return None


def stay(graph: Graph) -> None:
    """End this command, and answer later ones from a copy of its process. Returns only if that cannot be done."""
    from filelock import FileLock

    from graphrec.runtime.memory import available_megabytes

    # A user's own signals may be edited at any time, and macOS's libraries do not survive a fork.
    fit = graph.engine.server and graph.settings.linger_seconds and not graph.settings.signals
    if not fit or sys.platform != "linux" or available_megabytes() < SMALLEST_MACHINE:
        return
    name, folder = _name(), graph.home / FOLDER
    graph.engine.let_go()
    try:
        if os.fork():
            os._exit(0)
    except OSError:
        return
    try:
        _detach()
        folder.mkdir(mode=0o700, exist_ok=True)
        os.chdir(folder)
        with FileLock(f"{name}.lock", timeout=0), socket.socket(socket.AF_UNIX) as listener:
            Path(name).unlink(missing_ok=True)
            listener.bind(name)
            listener.listen()
            _serve(graph, listener)
    finally:
        os._exit(0)


def _name() -> str:
    """Differs with whatever a command's result may depend on, besides the graph."""
    settings = sorted(setting for setting in os.environ.items() if setting[0].startswith("GRAPHREC_"))
    code = [*Path(__file__).parent.rglob("*.py"), *Path(str(files("graphrec.cypher"))).rglob("*.cypher")]
    edited = max(path.stat().st_mtime for path in code)
    return hashlib.blake2b(ascii([settings, __file__, edited]).encode(), digest_size=8).hexdigest()


def _detach() -> None:
    """Nobody may have to wait for this process: it leaves the terminal, and lets go of the files that it was given."""
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDWR)
    for file in map(int, (path.name for path in list(Path("/proc/self/fd").iterdir()))):
        with suppress(OSError):
            if os.get_inheritable(file):
                os.dup2(nothing, file)


def _serve(graph: Graph, listener: socket.socket) -> None:
    asked = time.monotonic()
    while _is_up(graph) and time.monotonic() - asked < graph.settings.linger_seconds:
        if select.select([listener], [], [], LOOK_SECONDS)[0]:
            with suppress(OSError, EOFError), Connection(listener.accept()[0].detach()) as connection:
                connection.send(_answer(graph, connection.recv()))
            asked = time.monotonic()


def _is_up(graph: Graph) -> bool:
    return bool(graph.engine.server and graph.engine.server.address())


def _answer(graph: Graph, call: Call) -> list[Hit] | None:
    """After an error, the command runs by itself and says what is wrong."""
    try:
        if _is_up(graph):
            graph.engine.take_hold()
            return call.on(graph)
    except GraphrecError:
        pass
    finally:
        graph.engine.let_go()
    return None
