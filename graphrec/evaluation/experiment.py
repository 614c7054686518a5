"""Runs the product's own pipeline on the graph's items, and on feedback that is held in memory."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from graphrec.background import Background
from graphrec.evaluation.memory import Follows, MemoryFeedback
from graphrec.evaluation.methods import Method
from graphrec.graph import Graph
from graphrec.models.cache import ModelCache, UserLoader
from graphrec.models.corpus import CorpusCache
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.scoring import Scored
from graphrec.store.community import Interaction
from graphrec.store.retrieval import Ref, View
from graphrec.store.revisions import current_revisions


class Experiment:
    """Its caches are its own, so no model passes between an experiment and the live graph."""

    def __init__(self, graph: Graph) -> None:
        self.database, self.ranker, self._home = graph.engine.database, graph.engine.ranker, graph.engine.home
        self.revisions = current_revisions(self.database)
        self._corpora = [CorpusCache(self.database, replace(graph.settings, as_published=way)) for way in (False, True)]
        self.start()

    @property
    def settings(self) -> dict[str, Any]:
        """Those in words, such as hosts and a contact, have no bearing on a score and stay out of reports."""
        return {name: value for name, value in asdict(self._corpora[0].settings).items() if not isinstance(value, str)}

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
