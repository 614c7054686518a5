"""A run as one HTML page that needs no other file and no script."""

import json
import math
from importlib.resources import files
from typing import NamedTuple

from graphrec.evaluation import tables
from graphrec.evaluation.results import TIMES, Run
from graphrec.export import jsonable

MAX_DOTS = 200  # of a method; more would only hide each other


class Strip(NamedTuple):
    """One method in a plot. Places run from 0 to 1 along the axis."""

    label: str
    kind: str  # which gives its colour
    mean: float
    interval: tuple[float, float]
    text: str
    dots: list[tuple[float, str]]


class Plot(NamedTuple):
    title: str
    ticks: list[tuple[float, str]]
    strips: list[Strip]


def html_report(run: Run) -> str:
    from jinja2 import Environment

    template = files("graphrec.evaluation").joinpath("report.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        .from_string(template)
        .render(
            run=run,
            headline=tables.headline(run),
            summary=tables.summary(run),
            details=tables.details(run),
            plots=[_plot(run, measure) for measure in run.measures],
            max_dots=MAX_DOTS,
            splits=json.dumps(jsonable(run.splits), ensure_ascii=False),
        )
    )


def _plot(run: Run, measure: str) -> Plot:
    """Shares lie on an axis from 0 to 1, and times on one of powers of ten."""
    values = [value for by in run.scores.values() for one in by.values() if (value := one[measure])]
    timed = measure in TIMES
    low = math.floor(math.log10(min(values, default=1)))
    high = math.floor(math.log10(max(values, default=1))) + 1

    def place(value: float) -> float:
        return min(max((math.log10(max(value, 10.0**low)) - low) / (high - low) if timed else value, 0), 1)

    strips = []
    for method in sorted(run.methods, key=lambda one: [other.name for other in run.methods].index(one.name)):
        if (mean := run.means[method.label][measure]) is None:
            continue
        margin, users = run.margins[method.label][measure] or 0, list(run.scores[method.label].items())
        dots = [
            (place(value), f"{user}: {tables.number(measure, value)}")
            for user, one in users[:: math.ceil(len(users) / MAX_DOTS)]
            if (value := one[measure]) is not None
        ]
        kind = "published" if method.as_published else method.origin
        interval = place(mean - margin), place(mean + margin)
        strips.append(Strip(method.label, kind, place(mean), interval, tables.number(measure, mean), dots))
    ticks = [10.0**power for power in range(low, high + 1)] if timed else [0, 0.25, 0.5, 0.75, 1]
    return Plot(tables.heading(measure), [(place(tick), f"{tick:g}") for tick in ticks], strips)
