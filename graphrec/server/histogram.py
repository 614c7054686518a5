"""Counts by day, gathered into the bars of a chart that ends today."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple


class Bar(NamedTuple):
    caption: str
    items: int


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


def histogram(days: Counter[date], today: date, unit: str | None = None) -> Histogram:
    """With no known unit, the finest whose chart holds at least half of the items."""
    if unit in SCALES:
        return _binned(days, today, unit)
    charts = [_binned(days, today, unit) for unit in SCALES]
    return next((chart for chart in charts if 2 * chart.total >= days.total()), charts[-1])


def _binned(days: Counter[date], today: date, unit: str) -> Histogram:
    length, start_of, caption = SCALES[unit]
    starts = [start_of(today)]
    while len(starts) < length:
        starts.append(start_of(starts[-1] - timedelta(1)))
    periods: Counter[date] = Counter()
    for day, items in days.items():
        periods[start_of(day)] += items
    bars = [Bar(caption.format(start), periods[start]) for start in reversed(starts)]
    return Histogram(unit, bars, sum(bar.items for bar in bars))
