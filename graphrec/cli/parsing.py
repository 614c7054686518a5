"""Declares commands, and parses them with argparse, which costs the least at start-up."""

import argparse
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from graphrec.cli.console import tell
from graphrec.cli.context import Context, UsageError


class Argument(NamedTuple):
    flag: str
    options: dict[str, Any]


class Command:
    """A command, or a group of them."""

    def __init__(self, summary: str, arguments: tuple[Argument, ...] = ()) -> None:
        self.summary, self.arguments = summary, arguments
        self.commands: dict[str, Command] = {}
        self.run: Callable[..., None]

    def add(self, name: str, summary: str, *arguments: Argument) -> Command:
        """Add a command to this group. It takes the group's arguments too."""
        self.commands[name] = Command(summary, self.arguments + arguments)
        return self.commands[name]

    def command(self, *arguments: Argument, name: str = "") -> Callable[[Callable[..., None]], None]:
        """Add a function as a command. It gets the context and each argument by name, and its docstring is the help."""

        def register(run: Callable[..., None]) -> None:
            self.add(name or run.__name__.replace("_", "-"), run.__doc__ or "", *arguments).run = run

        return register

    def calls(self, method: Callable[[Context], Callable[..., object]], message: str) -> None:
        """For a command that only passes its arguments, in order, to a method. The message may name them and `user`."""

        def run(ctx: Context, **given: Any) -> None:
            method(ctx)(*given.values())
            tell(message.format(user=ctx.name, **given))

        self.run = run


COMMANDS = Command("A news reader and recommender that ranks by what you care about, and shows why.")


def argument(flag: str, help: str, **options: Any) -> Argument:
    """What `ArgumentParser.add_argument` takes."""
    return Argument(flag, {"help": help, **options})


def words(name: str, help: str) -> Argument:
    """A text of several words, which needs no quotes."""
    return argument(name, help, nargs="+", action=_Join)


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not written as NAME=VALUE")
    return name.strip(), value


def folder(text: str) -> str:
    if not text:  # An unset shell variable would make a home of the current folder.
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return text


USER = argument("--user", "the user's name", dest="acting_user", required=True, metavar="NAME")
VIEWER = argument("--user", "as this user sees it (default: a visitor)", dest="acting_user", metavar="NAME")
ITEM = argument("item", "the item's id")
SECTION = argument("--section", "only this section")
ABOUT = argument("--about", "a concept and all under it; may be repeated", action="append", metavar="CONCEPT")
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

    def __init__(self, command: Command, **options: Any) -> None:
        super().__init__(description=command.summary, allow_abbrev=False, **options)
        self._command = command

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        command = self._command
        for flag, options in _EVERYWHERE if command.commands else command.arguments + _EVERYWHERE:
            self.add_argument(flag, **options)
        if command.commands:
            choices = self.add_subparsers(title="commands", metavar="COMMAND", required=True)
            for name, child in command.commands.items():
                choices.add_parser(name, help=child.summary, command=child)
        else:
            self.set_defaults(run=command.run)
        given, unknown = super().parse_known_args(args, namespace)
        if unknown:  # Here, the error points to the help of the command itself.
            self.error(f"unrecognised arguments: {' '.join(unknown)}")
        return given, unknown

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See '{self.prog} --help'.")


class _Join(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, " ".join(values))
