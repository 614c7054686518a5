"""The reader's rules, and their cascade with naive Bayes."""

import math
from collections.abc import Iterator

import numpy as np

from graphrec.profiles.reader import Reader
from graphrec.profiles.rules.proving import requirements
from graphrec.profiles.rules.theory import Rule, Theory
from graphrec.profiles.rules.upkeep import theory_of
from graphrec.signals.bayes import BOUND
from graphrec.signals.protocol import Batch, Opinion, Request

CASCADE = {"bayes", "rules"}
LEAST = 0.05  # a covered item is a likely one, however weak its rule


def rules(request: Request, batch: Batch) -> Iterator[Opinion]:
    """Half the log-odds of the best rule that covers each item."""
    theory = theory_of(request.reader)
    if theory is None:
        return
    best = theory.best(batch.items)
    bonuses = {rule.id: _bonus(rule, theory) for rule in theory.rules.values()}
    scores = np.array([bonuses[rule.id] if rule else 0.0 for rule in best])
    # A rating is an exception to any rule that disagrees, and stands by itself where there is no rule.
    for row, liked in enumerate([theory.verdicts.get(item.id) for item in batch.items]):
        if liked is False or (liked and not best[row]):
            scores[row] = LEAST * liked
    if request.use == CASCADE:
        # One step, higher than all of Bayes's range, leaves the order within each group to Bayes.
        step = BOUND * request.weights["bayes"] / (request.weights["rules"] or 1)
        scores = step * ((request.totals["bayes"] > 0) & (scores > 0))
    yield Opinion(scores, lambda row: str(best[row] or "You liked this"))


def leads(reader: Reader) -> dict[str, float]:
    """The concepts that a rule asks for, and those near them, for gathering candidates. A rule may ask for `entity`."""
    theory = theory_of(reader)
    if theory is None:
        return {}
    asked = [
        (fact.removeprefix("about "), _bonus(rule, theory))
        for rule in theory.rules.values()
        for fact in sorted(requirements(theory.stored[rule.id].clause)[0])
        if rule.enabled and fact.startswith("about ")
    ]
    near = reader.collection.spreads({uri for uri, _ in asked}, near=True)
    leading: dict[str, float] = {}
    for seed, bonus in asked:
        leading |= {uri: max(bonus * share, leading.get(uri, 0)) for uri, share in near[seed].values.items()}
    return leading


def _bonus(rule: Rule, theory: Theory) -> float:
    half_odds = math.log(rule.precision / (1 - rule.precision)) / 2
    return max(half_odds * (1 if rule.own else theory.trust), LEAST) if rule.enabled else 0.0
