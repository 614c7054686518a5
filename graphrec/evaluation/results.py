"""What an experiment found, and all that is needed to repeat it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from graphrec.evaluation.measures import Values, mean
from graphrec.evaluation.methods import Method
from graphrec.evaluation.significance import wilcoxon
from graphrec.fitting.intervals import margin
from graphrec.model import Skip

TIMES = ("learning_ms", "classifying_ms")
UNTESTED = (*TIMES, "unjudged")


class Comparison(NamedTuple):
    """A Wilcoxon test of two methods, over the users for whom both have the measure."""

    first: str
    second: str
    measure: str
    p: float
    ahead: str | None
    pairs: int
    exact: bool
    difference: float | None  # the first's mean less the second's
    margin: float | None  # of its confidence interval


@dataclass
class Run:
    experiment: str
    unit: str  # what each score is of: a user, or a task
    seed: int | None
    options: Mapping[str, Any]
    settings: Mapping[str, Any]
    methods: Sequence[Method]
    scores: Mapping[str, Mapping[str, Values]]  # by method's label, then by user, then by measure
    splits: Mapping[str, Any]
    skipped: Sequence[Skip]
    totals: Mapping[str, Values] = field(default_factory=dict)  # by method, the measures of all its lists together
    means: dict[str, Values] = field(init=False)
    margins: dict[str, Values] = field(init=False)  # Each mean's 95% confidence interval reaches this far either way.
    comparisons: list[Comparison] = field(init=False)

    def __post_init__(self) -> None:
        self.means, self.margins = self._over_users(mean), self._over_users(margin)
        self.comparisons = list(self._comparisons())

    @property
    def users(self) -> list[str]:
        return list(self.scores[self.methods[0].label])

    @property
    def measures(self) -> list[str]:
        return list(next(iter(self.scores[self.methods[0].label].values())))

    @property
    def tested(self) -> list[str]:
        return [measure for measure in self.measures if measure not in UNTESTED]

    @property
    def best_baseline(self) -> tuple[str, str] | None:
        """The first measure that the baselines have, and the label of the one that is best in it."""
        labels = [method.label for method in self.methods if method.origin == "baseline"]
        for measure in self.tested:
            if means := {label: value for label in labels if (value := self.means[label][measure]) is not None}:
                return measure, max(means, key=means.__getitem__)
        return None

    def rows(self) -> list[dict[str, Any]]:
        """One for each method and user. `pandas.DataFrame(run.rows())` makes a frame of them."""
        return [
            {"method": method, self.unit: user, **values}
            for method, users in self.scores.items()
            for user, values in users.items()
        ]

    def compare(self, first: str, second: str, measure: str) -> Comparison:
        pairs = [
            (one, other)
            for user in self.users
            if (one := self.scores[first][user][measure]) is not None
            and (other := self.scores[second][user][measure]) is not None
        ]
        test = wilcoxon([one for one, _ in pairs], [other for _, other in pairs])
        ahead = first if test.lead > 0 else second if test.lead < 0 else None
        leads = [one - other for one, other in pairs]
        return Comparison(first, second, measure, test.p, ahead, test.pairs, test.exact, mean(leads), margin(leads))

    def _over_users(self, statistic: Callable[[Iterable[float | None]], float | None]) -> dict[str, Values]:
        return {
            method: {measure: statistic(values[measure] for values in users.values()) for measure in self.measures}
            for method, users in self.scores.items()
        }

    def _comparisons(self) -> Iterator[Comparison]:
        """Each method against the others of its kind, against itself as published, and against the best baseline."""
        methods = [method for method in self.methods if method.origin != "baseline"]
        for one, other in combinations(methods, 2):
            if one.as_published == other.as_published or one.name == other.name:
                yield from (self.compare(one.label, other.label, measure) for measure in self.tested)
        if self.best_baseline:
            measure, baseline = self.best_baseline
            yield from (self.compare(method.label, baseline, measure) for method in methods)
