"""Declares commands, and parses them with argparse, which costs the least at start-up."""

import argparse
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, NoReturn

from graphrec.errors import GraphrecError


class UsageError(GraphrecError):
    """The command was not written as its help says."""


class Argument(NamedTuple):
    flag: str
    options: dict[str, Any]


class Command(NamedTuple):
    summary: str
    run: Callable[..., None]
    arguments: tuple[Argument, ...]


class Group(NamedTuple):
    summary: str
    commands: Mapping[str, Command | Group | Lazy]
    arguments: tuple[Argument, ...] = ()


class Lazy(NamedTuple):
    """A command whose module is imported only when it is chosen."""

    summary: str
    load: Callable[[], Command | Group]


def argument(flag: str, help: str, **options: Any) -> Argument:
    """What `ArgumentParser.add_argument` takes."""
    return Argument(flag, {"help": help, **options})


def words(name: str, help: str) -> Argument:
    """A text of several words, which needs no quotes."""
    return argument(name, help, nargs="+", action=_Join)


def command(*arguments: Argument) -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function of the session and these arguments. Its docstring is the help."""
    return lambda run: Command(run.__doc__ or "", run, arguments)


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not written as NAME=VALUE")
    return name.strip(), value


def folder(text: str) -> str:
    if not text:  # An unset shell variable would make a home of the current folder.
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return text


USER = argument("--user", "the user's name", required=True, metavar="NAME")
VIEWER = argument("--user", "as this user sees it (default: a visitor)", metavar="NAME")
ITEM = argument("item", "the item's id")
SECTION = argument("--section", "only this section")
ABOUT = argument("--about", "a concept, with all that lies under it", metavar="CONCEPT")
DATES = (
    argument("--since", "the first day or time, such as 2027-01-31", metavar="DATE"),
    argument("--until", "the last day or time", metavar="DATE"),
)
UNDO = argument("--undo", "do the opposite", action="store_true")
CSV = argument("--csv", "print CSV", action="store_true")

# These are taken before and after a command's name. With no default, a later parser keeps what an earlier one read.
_EVERYWHERE = (
    argument("--home", "the graph's folder (default: GRAPHREC_HOME)", type=folder, default=argparse.SUPPRESS),
    argument("--json", "print results as JSON", action="store_true", default=argparse.SUPPRESS),
)


class Parser(argparse.ArgumentParser):
    """Declares its arguments only when it is asked to parse, so commands that are not chosen cost nothing."""

    def __init__(self, node: Command | Group | Lazy, **options: Any) -> None:
        super().__init__(description=node.summary, allow_abbrev=False, **options)
        self._node = node

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        node = self._node.load() if isinstance(self._node, Lazy) else self._node
        for flag, options in node.arguments + _EVERYWHERE:
            self.add_argument(flag, **options)
        if isinstance(node, Command):
            self.set_defaults(run=node.run)
        else:
            choices = self.add_subparsers(title="commands", metavar="COMMAND", required=True)
            for name, child in node.commands.items():
                choices.add_parser(name, help=child.summary, node=child)
        given, unknown = super().parse_known_args(args, namespace)
        if unknown:  # Here, the error points to the help of the command itself.
            self.error(f"unrecognised arguments: {' '.join(unknown)}")
        return given, unknown

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See '{self.prog} --help'.")


class _Join(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, " ".join(values))
