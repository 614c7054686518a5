"""The signals that graphrec comes with."""

from pkgutil import resolve_name

from graphrec.signals.base import Signal

# Each is a file of this folder and the class in it, in the order of their toggles.
CLASSES = (
    "profile:Profile",
    "expansion:Expansion",
    "context:Context",
    "bayes:Bayes",
    "rules:Rules",
    "similar:Similar",
    "community:Community",
    "trending:Trending",
    "fresh:Fresh",
)
SIGNALS: tuple[Signal, ...] = tuple(resolve_name(f"graphrec.signals.{name}")() for name in CLASSES)
