"""Applies the rules that a reader gave an effect. They count for fixed amounts, whatever the signals' weights."""

from dataclasses import replace
from functools import partial

import numpy as np

from graphrec.index.hashing import Rows
from graphrec.models.batch import Scores
from graphrec.models.cache import UserLoader
from graphrec.models.rules.effects import COVERAGE, Coverage, in_effect
from graphrec.models.user import Component
from graphrec.ranking.filters import view_of
from graphrec.ranking.muting import MUTED
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import STALE
from graphrec.ranking.scoring import Contribution, Scored
from graphrec.signals import Opinion, Request
from graphrec.store.node_sets import Nodes, contains
from graphrec.store.retrieval import DEEPER, Ref, View
from graphrec.store.rules import StoredRule

TOP, MORE, LESS = 10.0, 0.75, -1.0  # To ask for more of something counts about as much as to follow it.
AT_ANY_AGE = 5  # So many of a rule's newest items go to the top even when they are no longer news.


def steered(requester: Requester, scored: Scored, *, searching: bool) -> Scored:
    """In a search, "to the top" only means more: a loose match must not come before the answer."""
    if not (rules := _rules(requester.request)):
        return scored
    nodes, ids = [item.node for item in scored.items], [item.id for item in scored.items]
    lowered = np.any([contains(one.nodes, nodes) & (one.rule.effect == "less") for one in rules], axis=0)
    on_top, added = np.zeros(len(nodes), bool), []
    for rule, covered, _ in rules:
        holds = contains(covered, nodes)
        scores = holds * (LESS if rule.effect == "less" else MORE * scored.freshness)
        if rule.effect == "top" and not searching:
            is_news = (scored.freshness >= STALE) | np.isin(ids, requester.user[_NEWEST][rule.id])
            lifted = holds & is_news & ~lowered & ~on_top
            scores, on_top = np.where(lifted, TOP, scores), on_top | lifted
        added.append(Contribution("rules", Opinion(scores, partial(_reason, rule))))
    return replace(
        scored,
        scores=scored.scores + sum(one.opinion.scores for one in added),
        contributions=scored.contributions + added,
        personal=scored.personal + estimate(requester.request, nodes),
        on_top=frozenset(np.flatnonzero(on_top).tolist()),
        lowered=frozenset(np.flatnonzero(lowered).tolist()),
    )


def estimate(request: Request, nodes: Nodes) -> Scores | float:
    """What the rules give these items before their age counts."""
    return sum(contains(one.nodes, nodes) * (LESS if one.rule.effect == "less" else MORE) for one in _rules(request))


def asked_for(requester: Requester, view: View, limit: int) -> list[Ref]:
    """The newest unread items of the rules that ask for more. They take turns, so a broad one crowds out no other."""
    index, newest = requester.user.index, list[Rows]()
    for one in _rules(requester.request):
        if one.rule.effect != "less":
            rows = np.flatnonzero(contains(one.nodes, index.nodes))
            newest.append(index.nodes[rows[np.argsort(-index.published(rows), kind="stable")[: DEEPER * limit]]])
    if not newest:
        return []
    turns = np.concatenate([np.arange(len(nodes)) for nodes in newest]).argsort(kind="stable")
    nodes = list(dict.fromkeys(np.concatenate(newest)[turns].tolist()))
    return list(view.admitted(nodes[: DEEPER * limit], max(limit, AT_ANY_AGE * len(newest)), unread=True))


def _rules(request: Request) -> list[Coverage]:
    return in_effect(request.reader[COVERAGE]) if "rules" in request.use else []


def _reason(rule: StoredRule, _: int) -> str:
    return f"Your rule: {rule.sentence}"


def _newest(user: UserLoader, _: object) -> dict[str, list[str]]:
    """By rule. Those that were read count too, or ever older ones would take their places."""
    view, to_the_top = view_of(user), (one for one in in_effect(user[COVERAGE]) if one.rule.effect == "top")
    return {one.rule.id: [item for item, _ in view.latest(one.nodes, AT_ANY_AGE)] for one in to_the_top}


_NEWEST = Component(_newest, inputs=lambda user: (user[COVERAGE], user[MUTED], user.history.feeds))
