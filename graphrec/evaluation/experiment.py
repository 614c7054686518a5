"""Runs the product's own pipeline on the graph's items, and on feedback that is held in memory."""

import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from graphrec.background import Background
from graphrec.evaluation.baselines import Baselines
from graphrec.evaluation.methods import Method
from graphrec.graph import Graph
from graphrec.models.batch import Scores
from graphrec.models.cache import ModelCache, UserLoader
from graphrec.models.corpus import CorpusCache
from graphrec.models.memory import Follows, MemoryFeedback
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.scoring import Scored
from graphrec.store.community import Interaction
from graphrec.store.retrieval import Ref, View
from graphrec.store.revisions import current_revisions


class Experiment:
    """Its caches are its own, so no model passes between an experiment and the live graph."""

    def __init__(self, graph: Graph, seed: int) -> None:
        self.database, self.ranker, self._home = graph.engine.database, graph.engine.ranker, graph.engine.home
        self.revisions = current_revisions(self.database)
        self._settings = replace(graph.settings, as_published=False)
        roomy = replace(graph.settings, cached_items=sys.maxsize)  # The whole catalogue may be ranked for each user.
        self._corpora = [CorpusCache(self.database, replace(roomy, as_published=way)) for way in (False, True)]
        self.start()
        self._baselines = Baselines(self.user(None, 0).corpus, seed)

    @property
    def settings(self) -> dict[str, Any]:
        """Those in words, such as hosts and a contact, have no bearing on a score and stay out of reports."""
        return {name: value for name, value in asdict(self._settings).items() if not isinstance(value, str)}

    def start(self, interactions: Iterable[Interaction] = (), follows: Follows | None = None) -> None:
        """From now on, this is all that readers have done."""
        self.feedback = MemoryFeedback(self.revisions, interactions, follows)
        self._models = [ModelCache(corpus, self.feedback, Background(), self._home) for corpus in self._corpora]

    def forget_rules(self) -> None:
        """So that the next reader learns from nothing, and is timed for it."""
        self.feedback.theories.clear()
        for models in self._models:
            models.inducers.clear()

    def user(self, name: str | None, now: float, *, as_published: bool = False) -> UserLoader:
        return self._models[as_published].user(name, now)

    def requester(self, method: Method, user: UserLoader) -> Requester:
        return Requester(user, self.ranker.chosen(method.use), method.weights)

    def score(self, method: Method, user: UserLoader, items: Iterable[Ref]) -> Scored:
        candidates = Candidates.of(user.corpus, View(self.database, user.name), items)
        return score_candidates(self.requester(method, user), candidates)

    def scores(
        self, method: Method, user: UserLoader, items: list[Ref], query: str | None = None, *, dislikes: bool = False
    ) -> Scores:
        """By signals or by a baseline. `query` and `dislikes` are for baselines."""
        if method.origin == "signals":
            return self.score(method, user, items).scores
        return self._baselines.score(method.name, user, self.feedback.likers, user.corpus.rows(items), query, dislikes)

    def everything(self, view: View) -> list[Ref]:
        return view.newest(self.revisions.item_count)


def best(items: list[Ref], scores: Scores, limit: int | None = None) -> list[str]:
    """Ids by score. Equals keep their order, so shuffle the items first."""
    return [items[row][0] for row in np.argsort(-scores.round(9), kind="stable")[:limit]]
