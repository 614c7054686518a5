"""Turns the rows of a page into hits: whole items, with their reasons in words."""

from collections.abc import Iterator, Mapping, Sequence

from graphrec.model import Hit, Item, Reason, Step
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.scoring import Scored
from graphrec.signals import Evidence
from graphrec.store.concepts import Usage


def explain(
    candidates: Candidates, scored: Scored, rows: Sequence[int], cards: Mapping[str, Item] | None = None
) -> list[Hit]:
    cards, evidence = cards or candidates.cards(rows), [list(_evidence(scored, row)) for row in rows]
    labels = candidates.corpus.usage(uri for found in evidence for _, _, one in found for uri in one.path)
    return [
        Hit(
            cards[scored.items[row].id],
            float(scored.scores[row]),
            scored.like_probability(row),
            tuple(_reason(*one, labels) for one in sorted(found, key=lambda one: (one[2].weak, -abs(one[1])))),
        )
        for row, found in zip(rows, evidence, strict=True)
    ]


def _evidence(scored: Scored, row: int) -> Iterator[tuple[str, float, Evidence]]:
    for signal, opinion in scored.contributions:
        if contribution := float(opinion.scores[row]):
            found = opinion.explain(row)
            yield signal, contribution, Evidence(found) if isinstance(found, str) else found


def _reason(signal: str, contribution: float, evidence: Evidence, labels: Mapping[str, Usage]) -> Reason:
    steps = tuple(Step(uri, labels[uri].label) for uri in evidence.path)
    route = " → ".join(step.label for step in steps)
    return Reason(signal, contribution, f"{evidence.text} {route}" if steps else evidence.text, steps, evidence.weak)
