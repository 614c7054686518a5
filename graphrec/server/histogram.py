"""Counts by day, gathered into the bars of a chart that ends on a given day."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple


class Bar(NamedTuple):
    caption: str
    items: int
    since: date
    until: date


class Histogram(NamedTuple):
    unit: str
    bars: list[Bar]  # oldest first
    total: int


# For each unit: how many bars there are, the start of the period that a day lies in, and a bar's caption.
SCALES: dict[str, tuple[int, Callable[[date], date], str]] = {
    "day": (30, lambda day: day, "{0.day} {0:%b}"),
    "week": (26, lambda day: day - timedelta(day.weekday()), "Week of {0.day} {0:%b}"),
    "month": (24, lambda day: day.replace(day=1), "{0:%b %Y}"),
    "year": (30, lambda day: day.replace(month=1, day=1), "{0.year}"),
}


def histogram(days: Counter[date], end: date, unit: str | None = None) -> Histogram:
    """With no known unit, the finest whose chart holds at least half of the items."""
    if unit in SCALES:
        return _binned(days, end, unit)
    charts = [_binned(days, end, unit) for unit in SCALES]
    return next((chart for chart in charts if 2 * chart.total >= days.total()), charts[-1])


def _binned(days: Counter[date], end: date, unit: str) -> Histogram:
    length, start_of, caption = SCALES[unit]
    starts = [start_of(end)]
    while len(starts) < length and starts[-1] > date.min:
        starts.append(start_of(starts[-1] - timedelta(1)))
    periods: Counter[date] = Counter()
    for day in filter(lambda day: day <= end, days):
        periods[start_of(day)] += days[day]
    ends = [end, *(start - timedelta(1) for start in starts[:-1])]
    bars = [Bar(caption.format(start), periods[start], start, last) for start, last in zip(starts, ends, strict=True)][
        ::-1
    ]
    return Histogram(unit, bars, sum(bar.items for bar in bars))
