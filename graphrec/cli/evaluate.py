"""Commands that measure how well the signals rank."""

import argparse
import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphrec.cli import console
from graphrec.cli.console import tell
from graphrec.cli.context import Context, UsageError
from graphrec.cli.importing import rating_scale
from graphrec.cli.parsing import COMMANDS, argument
from graphrec.errors import InputError

if TYPE_CHECKING:
    from graphrec.evaluation import Run

LISTED_SKIPS = 3


def report_path(text: str) -> Path:
    """Checked at once, so that a long run is not lost at its end."""
    path = Path(text).expanduser()
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{text!r} cannot be written; name a file in a folder of yours")
    return path


SEED = argument("--seed", "for every random choice (default: 0)", type=int, default=0)
USERS = argument("--user", "only this user; repeat it for more", dest="users", action="append", metavar="NAME")
COMMON = (
    argument(
        "--use",
        "a method: signals such as profile,expansion, or cascade, all or none; repeat it for each",
        dest="methods",
        action="append",
        metavar="SIGNALS",
    ),
    argument("--signal", "add a signal of your own", action="append", default=[], metavar="FILE.py:FUNCTION"),
    argument("--items", "use these items, in a temporary home, and not your own", metavar="FILE"),
    argument("--no-published", "do not also run each method as published", dest="published", action="store_false"),
    argument("--details", "print each user's or task's scores too", action="store_true"),
    argument("--html", "write a report with plots to this file", type=report_path, metavar="FILE"),
)


evaluate = COMMANDS.add("evaluate", "Measure how well the signals rank.")


@evaluate.command(
    argument("--ratings", "a table of user, item, rating and time (default: your own)", metavar="FILE"),
    argument("--scale", "its lowest and highest rating, such as 1-5", type=rating_scale),
    USERS,
    argument("--max-users", "draw this many users", type=int, metavar="N"),
    argument("--ratings-per-user", "draw this many ratings of each user", type=int, metavar="N"),
    argument("--per-section", "learn and test within each section", action="store_true"),
    argument("--folds", "how many folds (default: 10)", type=int, default=10, metavar="N"),
    SEED,
    *COMMON,
)
def ratings(ctx: Context, **options: Any) -> None:
    """Cross-validate each user's ratings: precision, recall, accuracy and times."""
    from graphrec.evaluation import cross_validate

    if options["items"] and not options["ratings"]:
        raise UsageError("--items starts with no ratings. Give --ratings too.")
    _evaluate(ctx, cross_validate, **options)


@evaluate.command(
    argument("tasks", "tasks, each with a section, a query, opened items and judgements", metavar="FILE"),
    argument("--keep-opened", "leave the opened items in the lists, as the paper does", action="store_true"),
    *COMMON,
)
def tasks(ctx: Context, **options: Any) -> None:
    """Run search tasks: P@5, P@10 and P@15 for each setting of the toggles."""
    from graphrec.evaluation import run_tasks

    _evaluate(ctx, run_tasks, **options)


@evaluate.command(
    argument("--impressions", "a log of user, time, shown, clicked and history (default: your own)", metavar="FILE"),
    argument("--events", "a log of user, item, kind and time", metavar="FILE"),
    USERS,
    SEED,
    *COMMON,
)
def clicks(ctx: Context, **options: Any) -> None:
    """Replay a click log in time order: AUC, MRR and nDCG."""
    from graphrec.evaluation import replay

    if options["items"] and not (options["impressions"] or options["events"]):
        raise UsageError("--items starts with no clicks. Give --impressions or --events too.")
    _evaluate(ctx, replay, **options)


def _evaluate(
    ctx: Context,
    experiment: Callable[..., Run],
    items: str | None,
    signal: list[str],
    details: bool,
    html: Path | None,
    **options: Any,
) -> None:
    from graphrec.evaluation import html_report, temporary_graph

    for name in ("ratings", "tasks", "impressions", "events"):  # before the wait for a server
        if options.get(name) is not None and not Path(options[name]).expanduser().exists():
            raise InputError(f"There is no file {options[name]!r}. Check the path.")
    signals = dict(map(_own_signal, signal))
    graph = ctx.enter_context(temporary_graph(items)) if items is not None else ctx.graph
    for name, function in signals.items():
        graph.add_signal(name, function)
    run = experiment(graph, **options)
    for place, reason in run.skipped[:LISTED_SKIPS]:
        tell(f"Left out {place}: {reason}")
    if len(run.skipped) > LISTED_SKIPS:
        tell(f"and {len(run.skipped) - LISTED_SKIPS:,} more, which --json lists")
    if html:
        html.write_text(html_report(run), encoding="utf-8")
    ctx.show(run, _lines(run, details))


def _own_signal(place: str) -> tuple[str, Any]:
    import runpy

    path, _, name = place.rpartition(":")
    if not Path(path).is_file() or not callable(function := runpy.run_path(path).get(name)):
        raise InputError(f"{place!r} is not a function in a Python file. Write it as signals.py:brevity.")
    return name, function


def _lines(run: Run, details: bool) -> Iterator[str]:
    from graphrec.evaluation import tables

    yield f"{run.experiment}: {tables.headline(run)}"
    for table in chain(tables.summary(run), tables.details(run) if details else ()):
        yield from ("", console.bold(table.title), *console.table(table.columns, table.rows))
        if table.note:
            yield console.dim(table.note)
