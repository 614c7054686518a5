"""Runs the app until it is told to stop."""

import gc
import logging
import socket
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, nullcontext
from functools import partial
from ipaddress import ip_address
from threading import BoundedSemaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from graphrec.errors import SetupError
from graphrec.graph import Graph
from graphrec.public.jobs import SIGNAL_SECONDS, in_thread, share_freed_memory, until_stopped
from graphrec.public.pictures import MAX_WAITING
from graphrec.server.app import MAX_UPLOAD, create_app
from graphrec.server.state import AppState

THREADS = 8  # for pages; more wait for pictures
STOP_SECONDS = 5
# A page waits this long for the interpreter after each socket call, while a job computes. Python's default is 0.005.
SWITCH_SECONDS = 0.0005


def serve(graph: Graph, host: str = "127.0.0.1", port: int = 8000, *, jobs: bool = True) -> None:
    """Serve the pages until SIGINT or SIGTERM. Port 0 is any free one. Without `jobs`, a worker must do those."""
    from waitress import create_server, wasyncore

    share_freed_memory()
    app = create_app(graph)
    app.extensions["graphrec"].hosts.add(host.lower())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, object] = {}
    with until_stopped(), _listen(host, port) as listener:
        server = create_server(
            _limited(app),
            map=channels,
            sockets=[listener],
            threads=THREADS + MAX_WAITING,
            ident="graphrec",
            max_request_body_size=4 * MAX_UPLOAD,  # Up to here, the app explains its limit on a page.
            clear_untrusted_proxy_headers=False,  # BehindProxy decides whom to believe.
        )
        with running(app, _address(listener), jobs=jobs):
            # In this thread, a signal could interrupt the loop while it holds a lock, and stopping would hang.
            loop = in_thread(server.run)
            try:
                while not wait([loop], SIGNAL_SECONDS).done:
                    pass
                loop.result()
            finally:
                server.task_dispatcher.shutdown()  # which gives the requests under way some seconds
                server.trigger.pull_trigger(partial(wasyncore.close_all, channels))
                wait([loop], STOP_SECONDS)


@contextmanager
def running(app: Flask, address: str = "", *, jobs: bool) -> Iterator[None]:
    """All that goes on beside an app while it is served."""
    shared: AppState = app.extensions["graphrec"]
    sys.setswitchinterval(SWITCH_SECONDS)

    def warm_up() -> None:
        shared.graph.warm_up(next((account.name for account in shared.accounts.list()), None))
        gc.freeze()  # A full collection would stop every page to walk through all that is loaded by now.

    with shared.graph.jobs.deferred(warm_up, working=jobs):
        address = shared.graph.settings.base_url.rstrip("/") or address
        lines = [f"graphrec is at {address}/ (Ctrl-C stops it)" if address else "graphrec is ready"]
        if shared.needs_setup():
            lines.append(f"Make the first account at {address}/setup/{shared.setup_token}")
        print(*lines, sep="\n", file=sys.stderr, flush=True)
        yield


def _limited(app: Flask) -> WSGIApplication:
    """Pages that compute would only slow each other down if they took the pictures' threads too."""
    turns = BoundedSemaphore(THREADS)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with nullcontext() if "/picture/" in environ["PATH_INFO"] else turns:
            return app(environ, start_response)

    return answer


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise SetupError(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from error


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
