"""The `graphrec` command: a thin layer over the library, which it imports only once a command needs the graph."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from graphrec import resident
from graphrec.cli import console
from graphrec.cli.context import Context, UsageError
from graphrec.cli.parsing import COMMANDS, Parser
from graphrec.errors import GraphrecError

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE
# Each adds its commands to COMMANDS as it is imported, in the order in which the help lists them.
MODULES = (
    "servers importing ranking stories querying interests alerts rules steering feeds inbox groups concepts accounts "
    "backup fitting evaluate"
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        status = _run(arguments)
        sys.stdout.flush()
        return status
    except GraphrecError as error:
        console.complain(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except OSError as error:
        console.complain(str(error))
        _drop_output()
        return 1


def _run(arguments: Sequence[str] | None) -> int:
    # The matrices are small. Further threads would only spin, on the cores that Neo4j needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for module in MODULES.split():
        import_module(f"graphrec.cli.{module}")
    parser = Parser(COMMANDS, prog="graphrec")
    parser.add_argument("--version", help="print the version", action=_Version, nargs=0, default=argparse.SUPPRESS)
    given = vars(parser.parse_args(arguments))
    run = given.pop("run")
    with Context(given.pop("home", None), given.pop("json", False), given.pop("acting_user", None)) as ctx:
        run(ctx, **given)
        if ctx.has_models and arguments is None:  # It is a process of its own, and not a program's call.
            sys.stdout.flush()
            resident.stay(ctx.graph)
    return int(ctx.failed)


class _Version(argparse.Action):
    """argparse's own would need the version for every command, and looking it up is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"graphrec {version('graphrec')}")
        parser.exit()


def _drop_output() -> None:
    """Python flushes standard output as it exits, which would fail once more."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
