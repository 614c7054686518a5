"""Commands that start, inspect and stop the servers."""

from collections.abc import Iterator
from typing import Any

import graphrec
from graphrec.cli.parsing import argument, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import tell


@command(
    argument("--host", "the address to listen on (default: 127.0.0.1)", default="127.0.0.1"),
    argument("--port", "the port to listen on (default: 8000)", type=int, default=8000),
    argument("--no-jobs", "leave feeds and other background jobs to `graphrec worker`", action="store_true"),
)
def serve(session: Session, host: str, port: int, no_jobs: bool) -> None:
    """Serve the reader to browsers."""
    from graphrec import server

    server.serve(session.graph, host, port, jobs=not no_jobs)


@command()
def worker(session: Session) -> None:
    """Keep feeds fresh and do background jobs, for web workers on the same database."""
    from graphrec.jobs.worker import work

    work(session.graph.engine)


@command()
def status(session: Session) -> None:
    """Show whether Neo4j is running, what it holds, and how to connect to it."""
    from graphrec.engine import locate

    home, server = locate(session.home)
    address = server and server.address()
    facts: dict[str, Any] = {"home": home, "private": bool(server), "running": bool(address or not server)}
    if facts["running"]:
        with graphrec.open(session.home) as graph:  # Not the session's, since looking must not keep the server up.
            facts |= {"uri": graph.engine.database.uri, "counts": graph.counts()}
    if server and address:
        facts |= {"username": address.username, "password_file": server.password_file}
    session.show(facts, _status_lines(facts))


@command()
def stop(session: Session) -> None:
    """Stop the private Neo4j server."""
    from graphrec.engine import locate

    _, server = locate(session.home)
    if server is None:
        tell("NEO4J_URI names your own server, which graphrec does not stop.")
        return
    was_running = server.address()
    server.stop()
    tell("Stopped Neo4j." if was_running else "Neo4j is not running.")


def _status_lines(facts: dict[str, Any]) -> Iterator[str]:
    yield f"Home     {facts['home']}"
    if not facts["running"]:
        yield "Neo4j    stopped; the next command starts it"
        return
    yield f"Neo4j    {'running' if facts['private'] else 'your own server'} at {facts['uri']}"
    yield "Holds    " + ", ".join(f"{count:,} {name}" for name, count in facts["counts"].items())
    if facts["private"]:
        yield f"Clients  log in as {facts['username']}, with the password in the file {facts['password_file']}"
