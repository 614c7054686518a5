"""What every command is given: the graph, opened on first use, and the way to print results."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import graphrec
from graphrec import export, resident
from graphrec.cli import console
from graphrec.errors import GraphrecError
from graphrec.model import Hit
from graphrec.settings import home_folder

if TYPE_CHECKING:
    from graphrec.graph import Graph
    from graphrec.user import User

LINGER_SECONDS = 300  # so that the next command finds the server up


class UsageError(GraphrecError):
    """The command was not written as its help says."""


class Context(ExitStack):
    def __init__(self, home: str | None, json: bool, name: str | None) -> None:
        super().__init__()
        self.home = home
        self.json = json
        self.name = name  # what --user gave
        self.failed = False
        self.has_models = False  # that later commands could use

    @cached_property
    def graph(self) -> Graph:
        linger = os.environ.get("GRAPHREC_LINGER_SECONDS") or LINGER_SECONDS
        return self.enter_context(graphrec.open(self.home, linger_seconds=linger))

    @property
    def user(self) -> User:
        return self.graph.user(self.name)

    def hits(self, method: Literal["search", "recommend"], **options: Any) -> list[Hit]:
        """From the process that an earlier command has left, if there is one."""
        call, private = resident.Call(self.name, method, options), self.home or not os.environ.get("NEO4J_URI")
        if private and (hits := resident.ask(home_folder(self.home), call)) is not None:
            return hits
        self.has_models = True
        return call.on(self.graph)

    def show(self, result: Any, lines: Iterable[str], otherwise: str = "") -> None:
        """Print the result as JSON if that was asked for, or else the lines. With no lines, say `otherwise`."""
        if not self.json:
            line = None
            for line in lines:
                console.write(console.safe(line) + "\n")
            if line is None and otherwise:
                console.tell(otherwise)
        elif isinstance(result, list | Iterator):
            sys.stdout.writelines(export.json_array(result))
        else:
            print(json.dumps(export.jsonable(result), indent=2))

    def show_csv(self, lines: Iterable[str]) -> None:
        if self.json:
            raise UsageError("--csv and --json do not go together. Choose one.")
        on_screen = sys.stdout.isatty()
        for line in lines:
            console.write(console.safe(line).rstrip() + "\n" if on_screen else line)

    def show_document(self, text: str, *, is_json: bool = False) -> None:
        """Print what would be a file, in UTF-8 whatever the locale."""
        if self.json and not is_json:
            raise UsageError("This command prints a file that is not JSON. Leave out --json.")
        if sys.stdout.isatty():
            console.write("".join(console.safe(line) + "\n" for line in text.splitlines()))
        else:
            sys.stdout.buffer.write(text.encode())

    def fail(self, message: str) -> None:
        """Report an error and go on. The command will end with status 1."""
        console.complain(message)
        self.failed = True
