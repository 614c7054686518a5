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
from graphrec.cli.parsing import COMMANDS, argument, folder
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


def export_path(text: str) -> Path:
    path = Path(folder(text)).expanduser()
    existing = next(one for one in (path, *path.parents) if one.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise argparse.ArgumentTypeError(f"{text!r} cannot be written; name a folder of yours")
    return path


SEED = argument("--seed", "for every random choice (default: 0)", type=int, default=0)
USERS = argument("--user", "only this user; repeat it for more", dest="users", action="append", metavar="NAME")
RATINGS = (
    argument("--ratings", "a table of user, item, rating and time (default: your own)", metavar="FILE"),
    argument("--scale", "its lowest and highest rating, such as 1-5", type=rating_scale),
    argument("--like", "the lowest rating on that scale that is a like", type=float, metavar="RATING"),
    USERS,
    argument("--max-users", "draw this many users", type=int, metavar="N"),
)
EVENTS = argument("--events", "a log of user, item, kind and time", metavar="FILE")
SPLITS = ("time", "last", "random")
HOLDOUT = (
    argument("--holdout", "the share to hold out, or the number (default: 0.2)", type=float, metavar="SIZE"),
    argument("--cut", "with the split by time, hold out all from this day or time on", metavar="DATE"),
)
COMMON = (
    argument(
        "--use",
        "a method: signals such as bayes,similar=0.2, or cascade, all or none; repeat it for each",
        dest="methods",
        action="append",
        metavar="SIGNALS",
    ),
    argument("--signal", "add a signal of your own", action="append", default=[], metavar="FILE.py:FUNCTION"),
    argument("--items", "use these items, in a temporary home, and not your own", metavar="FILE"),
    argument("--no-published", "do not also run each method as published", dest="published", action="store_false"),
    argument("--no-baselines", "do not also run the baselines", dest="baselines", action="store_false"),
    SEED,
    argument("--details", "print each user's or task's scores too", action="store_true"),
    argument("--html", "write a report with plots to this file", type=report_path, metavar="FILE"),
)


evaluate = COMMANDS.add("evaluate", "Measure how well the signals rank.")


@evaluate.command(
    *RATINGS,
    EVENTS,
    argument("--n", "the length of a list (default: 10)", type=int, default=10),
    argument(
        "--split", "at one time for all (the default), or each user's last or any", choices=SPLITS, default="time"
    ),
    *HOLDOUT,
    argument("--export", "write the split and the lists here, for other toolkits", type=export_path, metavar="FOLDER"),
    argument("--run", "also measure another program's lists", dest="runs", action="append", default=[], metavar="FILE"),
    *COMMON,
)
def top_n(ctx: Context, runs: list[str], export: Path | None, **options: Any) -> None:
    """Recommend from the whole catalogue: nDCG, recall, MRR, diversity and coverage."""
    from graphrec import evaluation

    if options["items"] and not (options["ratings"] or options["events"]):
        raise UsageError("--items starts with no feedback. Give --ratings or --events too.")
    named = {Path(file).stem: _existing(file) for file in runs}
    if len(named) < len(runs):
        raise UsageError("A run is named after its file, and two have the same name. Rename one.")
    run = _evaluate(ctx, evaluation.top_n, runs=named, **options)
    if export:
        evaluation.export_run(run, export)


@evaluate.command(
    *RATINGS,
    argument("--ratings-per-user", "draw this many ratings of each user", type=int, metavar="N"),
    argument("--per-section", "learn and test within each section", action="store_true"),
    argument("--folds", "how many folds (default: 10)", type=int, default=10, metavar="N"),
    argument("--split", "in place of folds: at one time for all, or each user's last or any", choices=SPLITS),
    *HOLDOUT,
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
    EVENTS,
    USERS,
    *COMMON,
)
def clicks(ctx: Context, **options: Any) -> None:
    """Replay a click log in time order: AUC, MRR and nDCG."""
    from graphrec.evaluation import replay

    if options["items"] and not (options["impressions"] or options["events"]):
        raise UsageError("--items starts with no clicks. Give --impressions or --events too.")
    _evaluate(ctx, replay, **options)


def _evaluate[R: Run](
    ctx: Context,
    experiment: Callable[..., R],
    items: str | None,
    signal: list[str],
    details: bool,
    html: Path | None,
    **options: Any,
) -> R:
    from graphrec.evaluation import html_report, load_signal, temporary_graph

    for name in ("ratings", "tasks", "impressions", "events"):  # before the wait for a server
        if options.get(name) is not None:
            _existing(options[name])
    signals = list(map(load_signal, signal))
    graph = ctx.enter_context(temporary_graph(items)) if items is not None else ctx.graph
    for loaded in signals:
        graph.add_signal(*loaded)
    run = experiment(graph, **options)
    for place, reason in run.skipped[:LISTED_SKIPS]:
        tell(f"Left out {place}: {reason}")
    if len(run.skipped) > LISTED_SKIPS:
        tell(f"and {len(run.skipped) - LISTED_SKIPS:,} more, which --json lists")
    if html:
        html.write_text(html_report(run), encoding="utf-8")
    ctx.show(run, _lines(run, details))
    return run


def _existing(file: str) -> str:
    if not Path(file).expanduser().exists():
        raise InputError(f"There is no file {file!r}. Check the path.")
    return file


def _lines(run: Run, details: bool) -> Iterator[str]:
    from graphrec.evaluation import tables

    yield f"{run.experiment}: {tables.headline(run)}"
    for table in chain(tables.summary(run), tables.details(run) if details else ()):
        yield from ("", console.bold(table.title), *console.table(table.columns, table.rows))
        if table.note:
            yield console.dim(table.note)
