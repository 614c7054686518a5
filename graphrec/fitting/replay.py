"""Scores past lists with the product's own pipeline, each knowing only the feedback that came before it."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.background import Background
from graphrec.engine import Engine
from graphrec.fitting import lists
from graphrec.fitting.lists import JudgedList
from graphrec.models.batch import Scores
from graphrec.models.cache import ModelCache
from graphrec.models.memory import MemoryFeedback
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.scoring import score
from graphrec.signals.builtin import SIGNALS
from graphrec.store import community, fitting, users
from graphrec.store.retrieval import View
from graphrec.store.revisions import current_revisions

# Rules would have to be induced anew for each reader, and hardly move a score.
REPLAYED = [signal for signal in SIGNALS if signal.learns != "rules"]


class Outcome(NamedTuple):
    """One list: which of its items were wanted, their dates, and what each signal gave them at its default weight."""

    wanted: NDArray[np.bool_]
    dates: Scores
    scores: dict[str, Scores]

    def margins(self, scores: Scores) -> Scores:
        """For each pair of a wanted item and another, how far the wanted one is ahead."""
        return np.subtract.outer(scores[self.wanted], scores[~self.wanted]).ravel()

    def auc(self, scores: Scores) -> float:
        return float(np.sign(self.margins(scores).round(9)).mean() + 1) / 2


class Replay:
    """Of everyone's feedback, or of one reader's alone. `lists` has the earliest first."""

    def __init__(self, engine: Engine, user: str | None = None) -> None:
        self._engine = engine
        readers = fitting.readers(engine.database, user)
        self._private = {name for name, reader in readers.items() if reader.private}
        rows = list(community.all_feedback(engine.database, user))
        self._follows = {name: follows for name, follows, _ in rows}
        self._interactions = sorted((one for *_, done in rows for one in done), key=lists.moment)
        judged = lists.of_ratings(self._interactions) + lists.of_reading(self._interactions, readers)
        self.lists = sorted((one for one in judged if one.is_mixed), key=lambda one: one.start)

    def outcomes(self, latest: int, without: Collection[str] = ()) -> Iterator[Outcome]:
        """Those of the latest lists. They end early if the process is closing."""
        engine, database = self._engine, self._engine.database
        feedback = MemoryFeedback(current_revisions(database), follows=self._follows, private=self._private)
        models = ModelCache(engine.ranker.models.corpus, feedback, Background(), engine.home)
        coming = deque(self._interactions)
        signals = [signal for signal in REPLAYED if signal.name not in without]
        for judged in self.lists[-latest:]:
            if engine.background.closing:
                return
            while coming and lists.moment(coming[0]) < judged.start:
                feedback.add(coming.popleft())
            if judged.user not in feedback.stated:
                stated = users.history(database, judged.user)
                feedback.stated[judged.user] = users.History(interests=stated.interests, embeddings=stated.embeddings)
            requester = Requester(models.user(judged.user, judged.time), signals, engine.ranker.weights())
            if outcome := _outcome(requester, judged):
                yield outcome


def _outcome(requester: Requester, judged: JudgedList) -> Outcome | None:
    """None if an item has been deleted meanwhile."""
    corpus = requester.user.corpus
    candidates = Candidates.of(corpus, View(corpus.database, judged.user), list(judged.wanted))
    if len(candidates.items) < len(judged.wanted):
        return None
    scores = {signal.name: np.zeros(len(judged.wanted)) for signal in REPLAYED}
    for name, opinion in score(requester.request, candidates.batch([requester])).contributions:
        scores[name] += opinion.scores
    return Outcome(np.array(list(judged.wanted.values())), np.array([item.time for item in candidates.items]), scores)
