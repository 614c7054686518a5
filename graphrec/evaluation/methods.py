"""What an experiment compares: sets of toggles, each as graphrec runs it and as it was published, and baselines."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from graphrec.errors import InputError
from graphrec.evaluation.baselines import BASELINES
from graphrec.ranking.requester import Ranker
from graphrec.signals.builtin import SIGNALS


@dataclass(frozen=True)
class Method:
    name: str
    use: tuple[str, ...]
    weights: Mapping[str, float] = field(default_factory=dict)
    as_published: bool = False
    origin: Literal["signals", "baseline", "file"] = "signals"  # of its rankings

    @property
    def label(self) -> str:
        if self.origin == "baseline":
            return f"{self.name}, baseline"
        return f"{self.name}, as published" if self.as_published else self.name


type Methods = Iterable[str | Method] | None


def chosen(
    ranker: Ranker, given: Methods, usual: Iterable[str], published: bool, baselines: bool, runs: Iterable[str] = ()
) -> list[Method]:
    """The given methods, or else the usual ones and each signal of the user's own, with all their weights.

    Other programs' runs and the baselines come after them.
    """
    if given is None:
        given = [*usual, *(name for name, signal in ranker.signals.items() if signal not in SIGNALS)]
    methods = [_named(one, ranker) if isinstance(one, str) else one for one in _listed(given)]
    if not methods:
        raise InputError("There is no method to evaluate. Name one, such as bayes or profile+expansion.")
    others = [Method(name, (), origin="file") for name in runs]
    others += [Method(name, (), origin="baseline") for name in BASELINES if baselines]
    if len({method.label for method in methods + others}) < len(methods + others):
        raise InputError("Two methods have the same name. Give each once.")
    if published:
        methods += [_as_published(method) for method in methods]
    distinct: dict[str, Method] = {}
    for method in methods:
        use = tuple(signal.name for signal in ranker.chosen(method.use))
        distinct.setdefault(method.label, replace(method, use=use, weights=ranker.weights(method.weights)))
    return [*distinct.values(), *others]


def _listed(given: Iterable[str | Method]) -> Iterable[str | Method]:
    return [given] if isinstance(given, str) else given


def _named(name: str, ranker: Ranker) -> Method:
    """From a text such as `bayes+similar=0.2`."""
    names = {"none": (), "cascade": ("bayes", "rules"), "all": tuple(ranker.signals)}
    parts = name.replace(",", " ").replace("+", " ").split() or ["none"]
    pairs = [part.partition("=") for part in parts]
    try:
        weights = {signal: float(weight) for signal, equals, weight in pairs if equals}
    except ValueError:
        raise InputError(f"The weights in {name!r} are not all numbers. Write them as bayes+similar=0.2.") from None
    return Method("+".join(parts), tuple(signal for part, *_ in pairs for signal in names.get(part, (part,))), weights)


def _as_published(method: Method) -> Method:
    """News@hand weighs the profile 1 alone, and 0.5 beside the context."""
    weights = {"profile": 0.5 if "context" in method.use else 1.0, "context": 1.0, "expansion": 1.0}
    return replace(method, weights=weights | dict(method.weights), as_published=True)
