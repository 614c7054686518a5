"""Commands that start, inspect and stop the servers."""

from collections.abc import Iterator
from typing import Any

import graphrec
from graphrec.cli.console import tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, argument


@COMMANDS.command(
    argument("--host", "the address to listen on (default: 127.0.0.1)", default="127.0.0.1"),
    argument("--port", "the port to listen on (default: 8000)", type=int, default=8000),
    argument("--no-jobs", "leave feeds and other background jobs to `graphrec worker`", action="store_true"),
)
def serve(ctx: Context, host: str, port: int, no_jobs: bool) -> None:
    """Serve the reader to browsers."""
    from graphrec import server

    server.serve(ctx.graph, host, port, jobs=not no_jobs)


@COMMANDS.command()
def worker(ctx: Context) -> None:
    """Keep feeds fresh and do background jobs, for web workers on the same database."""
    ctx.graph.jobs.work()


@COMMANDS.command()
def status(ctx: Context) -> None:
    """Show whether Neo4j is running, what it holds, and how to connect to it."""
    facts = graphrec.status(ctx.home)
    ctx.show(facts, _status_lines(facts))


@COMMANDS.command()
def stop(ctx: Context) -> None:
    """Stop the private Neo4j server."""
    if (was_running := graphrec.stop(ctx.home)) is None:
        tell("NEO4J_URI names your own server, which graphrec does not stop.")
    else:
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
