"""A user's own signal: a plain function or a `Signal`, from a script, a file or an installed package."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from graphrec import checks
from graphrec.errors import GraphrecError, InputError
from graphrec.models.batch import Batch
from graphrec.models.cache import UserLoader
from graphrec.models.user import ITEM_VECTORS, Component
from graphrec.signals.base import Evidence, Needs, Opinion, Request, Signal, SignalFunction

ENTRY_POINTS = "graphrec.signals"
_WEIGHTED = re.compile(r"(.*)=(-?\d*\.?\d+)")
_CALLERS = {"contextlib", "graphrec", "importlib", "pkgutil", "runpy"}  # what lies between an error and a user's code


class Loaded(NamedTuple):
    """The arguments of `add_signal`."""

    name: str
    signal: SignalFunction | Signal
    weight: float | None


class _Function(Signal):
    weight = 1.0

    def __init__(self, name: str, function: SignalFunction) -> None:
        self.in_groups, self._function = name, function

    def needs(self, use: frozenset[str]) -> Needs:
        return [ITEM_VECTORS]

    def score(self, request: Request, batch: Batch) -> Iterable[Opinion]:
        return self._function(request, batch)


def custom(name: str, own: SignalFunction | Signal, weight: float | None) -> Signal:
    """The signal under this name, with its mistakes turned into errors that name it."""
    signal = copy(own) if isinstance(own, Signal) else _Function(name, own)
    signal.name, signal.label = name, signal.label or name
    weight = getattr(signal, "weight", _Function.weight) if weight is None else weight
    signal.weight = checks.number(weight, f"The weight of the signal {name!r}", -1000, 1000)
    vars(signal).update(
        needs=cache(partial(_needs, name, signal.needs)),  # since models are kept by the identity of their components
        score=partial(_opinions, name, signal.score),
        estimate=_naming(name, "failed")(signal.estimate),
        propose=_naming(name, "failed")(signal.propose),
    )
    return signal


def load_signals(places: str) -> list[Loaded]:
    """From between commas: `FILE.py:NAME`, `MODULE:NAME` or an entry point's name, each with `=WEIGHT` or without."""
    loaded = [load_signal(place.strip()) for place in places.split(",") if place.strip()]
    names = [one.name for one in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two signals of your own are called {twice[0]!r}. Rename one, or leave it out.")
    return loaded


def load_signal(place: str) -> Loaded:
    weight = None
    if weighted := _WEIGHTED.fullmatch(place):
        place, weight = weighted[1], float(weighted[2])
    with _naming(place, "cannot be loaded"):
        found = _find(place)
        found = found() if isinstance(found, type) and issubclass(found, Signal) else found
    if not (callable(found) or isinstance(found, Signal)):
        raise InputError(f"{place!r} is not a function or a Signal. Write it as signals.py:brevity.")
    return Loaded(getattr(found, "name", place.rpartition(":")[2]), found, weight)


def _find(place: str) -> Any:
    import runpy
    from importlib.metadata import entry_points

    source, _, name = place.rpartition(":")
    if source.endswith(".py"):
        if not (path := Path(source).expanduser()).is_file():
            raise InputError(f"There is no file {source!r} for the signal {name!r}. Check the path.")
        return runpy.run_path(str(path)).get(name)
    if source:
        return resolve_name(place)
    if name not in (installed := entry_points(group=ENTRY_POINTS)).names:
        known = f", only {', '.join(sorted(installed.names))}" if installed else ""
        raise InputError(f"No installed package has a signal {name!r}{known}. For a file, write signals.py:brevity.")
    return installed[name].load()


def _needs(name: str, needs: Callable[[frozenset[str]], Needs], use: frozenset[str]) -> Needs:
    """A component that fits the others goes first, so that a mistake in one of them names the signal too."""

    def fit(user: UserLoader, _: object) -> None:
        with _naming(name, "failed to learn"):
            user.model(components)

    with _naming(name, "failed"):
        components = list(needs(use))
    return [Component(fit, inputs=lambda _: object()), *components]


def _opinions(name: str, score: SignalFunction, request: Request, batch: Batch) -> list[Opinion]:
    with _naming(name, "failed"):
        given = score(request, batch)
        opinions = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(one, tuple) and len(one) == 2 and callable(one[1]) for one in opinions):
            raise InputError(f"The signal {name!r} must yield Opinion(scores, explain), where explain is a function.")
        return [Opinion(np.asarray(scores, float), partial(_reason, name, explain)) for scores, explain in opinions]


def _reason(name: str, explain: Callable[[int], Evidence | str], row: int) -> Evidence | str:
    with _naming(name, "failed to give a reason"):
        reason = explain(row)
    return reason if isinstance(reason, Evidence) else checks.text(reason, f"A reason of the signal {name!r}")


@contextmanager
def _naming(signal: str, problem: str) -> Iterator[None]:
    """Readers may be shown the message, so it has a file's name and not its path."""
    try:
        yield
    except GraphrecError:
        raise
    except (Exception, SystemExit) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"The signal {signal!r} {problem}{_line(error)}: {cause}. Mend it or remove it.") from error


def _line(error: BaseException) -> str:
    """The last line that ran of the user's own file."""
    lines = [
        (Path(frame.f_code.co_filename).name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _CALLERS
    ]
    return f" in {lines[0][0]}, line {dict(lines)[lines[0][0]]}" if lines else ""
