"""A run as tables of text, for the terminal and for the report."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from graphrec.evaluation.results import TIMES, Comparison, Run
from graphrec.fitting.intervals import CONFIDENCE

SIGNIFICANT = 0.05
HEADINGS = {"learning_ms": "learning (ms)", "classifying_ms": "classifying (ms)"}


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""


def headline(run: Run) -> str:
    count = len(run.users)
    options = {"seed": run.seed, **run.options}
    facts = [
        name.replace("_", " ") + ("" if value is True else f" {value:g}" if isinstance(value, float) else f" {value}")
        for name, value in options.items()
        if value is not None and value is not False
    ]
    return ", ".join([f"{count:,} {run.unit}{'s' * (count > 1)}", *facts])


def summary(run: Run) -> Iterator[Table]:
    yield _means(run)
    if len(run.users) < 2:
        return
    measure, baseline = run.best_baseline or ("", "")
    if rows := [[test.first, _lead(test), _p(test)] for test in run.comparisons if test.second == baseline]:
        title = f"Against the best baseline, {baseline.removesuffix(', baseline')}"
        yield Table(title, ["method", f"difference in {measure}", "Wilcoxon p"], rows)
    pairs = groupby((test for test in run.comparisons if test.second != baseline), lambda test: test[:2])
    if rows := [[*pair, *map(_verdict, tests)] for pair, tests in pairs]:
        note = f"Two-sided p, not corrected for the number of tests. Below {SIGNIFICANT}, the method ahead is named."
        yield Table("Wilcoxon signed-rank tests", ["A", "B", *run.tested], rows, note)


def _means(run: Run) -> Table:
    rows = [
        [
            method,
            *(number(name, value) + _margin(name, run.margins[method][name]) for name, value in means.items()),
            *(number(name, value) for name, value in run.totals.get(method, {}).items()),
        ]
        for method, means in run.means.items()
    ]
    columns = [*map(heading, run.measures), *next(iter(run.totals.values()), ())]
    notes = [
        f"± gives the {CONFIDENCE:.0%} confidence interval." * (len(run.users) > 1),
        f"A {run.unit} for whom a measure is undefined is left out of its mean.",
        "Times are processor time for one fold." * (TIMES[0] in run.measures),
    ]
    return Table(f"Means over {run.unit}s", ["method", *columns], rows, " ".join(filter(None, notes)))


def details(run: Run) -> Iterator[Table]:
    """A table for each measure, laid out as in Esposito et al.: a row to a user, a column to a method."""
    for measure in run.measures:
        rows = [[user, *(number(measure, by[user][measure]) for by in run.scores.values())] for user in run.users]
        yield Table(f"{heading(measure)} by {run.unit}", [run.unit, *run.scores], rows)


def heading(measure: str) -> str:
    return HEADINGS.get(measure, measure)


def number(measure: str, value: float | None) -> str:
    return "–" if value is None else f"{value:.{2 if measure in TIMES else 3}f}"


def _margin(measure: str, margin: float | None) -> str:
    return "" if margin is None or measure in TIMES else f" ± {number(measure, margin)}"


def _lead(test: Comparison) -> str:
    return "–" if test.difference is None else f"{test.difference:+.3f}{_margin(test.measure, test.margin)}"


def _p(test: Comparison) -> str:
    return "<0.001" if test.p < 0.001 else f"{test.p:.3f}"


def _verdict(test: Comparison) -> str:
    return _p(test) if test.p >= SIGNIFICANT else f"{_p(test)} {'A' if test.ahead == test.first else 'B'}"
