"""Turns the rows of a page into hits: whole items, with their reasons in words."""

from collections.abc import Mapping, Sequence

from graphrec.model import Hit, OtherReport, Reason, Step
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.scoring import Scored
from graphrec.signals import Evidence
from graphrec.store.concepts import Usage


def explain(candidates: Candidates, scored: Scored, rows: Sequence[int], *, folded: bool = False) -> list[Hit]:
    """If the list is `folded`, each hit has the other reports of its story."""
    items, evidence = [scored.items[row] for row in rows], _evidence(scored, rows)
    stories = {item.story for item in items if item.story and folded}
    page = candidates.page(rows, stories, (uri for found in evidence for _, _, one in found for uri in one.path))
    return [
        Hit(
            page.cards[item.id],
            float(scored.scores[row]),
            scored.like_probability(row),
            tuple(_reason(*one, page.usage) for one in sorted(found, key=lambda one: (one[2].weak, -abs(one[1])))),
            also=_others(item.id, page.reports.get(item.story or "", [])),
        )
        for row, item, found in zip(rows, items, evidence, strict=True)
    ]


def _others(item: str, reports: list[OtherReport]) -> tuple[OtherReport, ...]:
    """An item that was split off is not among its story's reports, and has none."""
    others = tuple(one for one in reports if one.id != item)
    return others if len(others) < len(reports) else ()


def _evidence(scored: Scored, rows: Sequence[int]) -> list[list[tuple[str, float, Evidence]]]:
    """For each row, each signal's contribution and what it says of that."""
    found: list[list[tuple[str, float, Evidence]]] = [[] for _ in rows]
    for signal, opinion in scored.contributions:
        for own, row, contribution in zip(found, rows, opinion.scores[list(rows)].tolist(), strict=True):
            if contribution:
                said = opinion.explain(row)
                own.append((signal, contribution, Evidence(said) if isinstance(said, str) else said))
    return found


def _reason(signal: str, contribution: float, evidence: Evidence, labels: Mapping[str, Usage]) -> Reason:
    if not evidence.path:
        return Reason(signal, contribution, evidence.text, (), evidence.weak)
    steps = tuple(Step(uri, labels[uri].label) for uri in evidence.path)
    route = " → ".join(step.label for step in steps)
    return Reason(signal, contribution, f"{evidence.text} {route}", steps, evidence.weak)
