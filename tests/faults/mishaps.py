"""Ways to break things. FAULT_ROUNDS sets how often each kill is tried, and FAULT_SEED where they fall.

Run as a script, this is the `graphrec` command, with a kill: its first arguments are the moment and the victim.
"""

import io
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import count
from unittest.mock import patch

import psutil

from graphrec.cli import main
from graphrec.runtime.server import PrivateServer

ROUNDS = int(os.environ.get("FAULT_ROUNDS", 1))
COMMIT = b"\x00\x02\xb0\x12\x00\x00"  # Bolt's message
GRAPHREC = [sys.executable, "-m", "graphrec"]


def dice(purpose):
    return random.Random(f"{os.environ.get('FAULT_SEED', 0)} {purpose}")


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def processes(home):
    """The supervisor and the JVM, which both name the home's server folder."""
    folder = str(home / "neo4j")
    return [each for each in psutil.process_iter(["cmdline"]) if folder in " ".join(each.info["cmdline"] or [])]


def jvm(home):
    with suppress(psutil.NoSuchProcess):
        return next((each for each in processes(home) if each.name() == "java"), None)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def run(*arguments):
    """Run a command in this process, and give its exit status and what it complained of."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")), redirect_stderr(io.StringIO()) as said:
        return main(list(map(str, arguments))), said.getvalue()


def is_one_line(said):
    return said.startswith("graphrec: ") and len(said.splitlines()) == 1


@contextmanager
def striking(moment, strike):
    """Moments are just before and just after each commit: every state that a kill can leave. Yields their counter."""
    moments, send = count(), socket.socket.sendall

    def sendall(connection, data, *flags):
        commits = bytes(data[-len(COMMIT) :]) == COMMIT
        if commits and next(moments) == moment:
            strike()
        send(connection, data, *flags)
        if commits and next(moments) == moment:
            time.sleep(dice(moment).uniform(0, 0.005))  # Neo4j is in the midst of it, or just done.
            strike()

    with patch.object(socket.socket, "sendall", sendall):
        yield moments


def moments_of(*arguments):
    """Run a command to its end, and count the moments at which it could have been killed."""
    with striking(None, None) as moments:
        assert run(*arguments)[0] == 0
    total = next(moments)
    assert total
    return total


def kill_graphrec(home, moment, *arguments):
    ended = _run_with_a_kill(home, moment, 0, arguments)
    assert ended.returncode in (-signal.SIGKILL, 0), ended.stderr


def kill_neo4j(home, moment, *arguments):
    """The command gets over it, or says so in one line. Returns once Neo4j is back."""
    victim = jvm(home)
    ended = _run_with_a_kill(home, moment, victim.pid, arguments)
    assert (ended.returncode, ended.stderr) == (0, "") or is_one_line(ended.stderr), ended.stderr
    with suppress(psutil.NoSuchProcess):
        victim.kill()  # if this run had fewer commits
    wait_until(lambda: has_ended(victim) and PrivateServer(home).address())


def _run_with_a_kill(home, moment, victim, arguments):
    command = [sys.executable, __file__, moment, victim, *arguments, "--home", home]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


if __name__ == "__main__":
    with striking(int(sys.argv[1]), lambda: os.kill(int(sys.argv[2]) or os.getpid(), signal.SIGKILL)):
        sys.exit(main(sys.argv[3:]))
