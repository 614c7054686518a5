"""The model of all readers together, kept current in this process and, when it is big, in the graph."""

import io
import time
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from graphrec.background import Background, Job, JobKind
from graphrec.index.columns import id_codes
from graphrec.index.hashing import Codes
from graphrec.models.collaborative.factors import Factors, fit_factors
from graphrec.models.collaborative.layers import Layers, fit_layers
from graphrec.models.corpus import Corpus
from graphrec.models.feedback import FeedbackSource
from graphrec.settings import Settings
from graphrec.store import community
from graphrec.store.community import FEW
from graphrec.store.rows import digest

VERSION = 2  # of the method: raise it when a model that was kept should be fitted again
WORTH_KEEPING = 200  # pieces of feedback; with fewer, fitting is quick
SERVED_SECONDS = 900  # news is stale long before a large history has grown by a tenth


@dataclass(frozen=True, eq=False)
class CollaborativeModel:
    key: tuple[int, int]  # how many users there were when it was fitted, and how much feedback
    fitted: float
    factors: Factors
    layers: Layers

    @cached_property
    def item_codes(self) -> Codes:
        """Those of `factors.items` in the candidate index."""
        return id_codes(self.factors.items)

    def pack(self) -> bytes:
        packed = io.BytesIO()
        np.savez_compressed(packed, np.array(self.key), self.fitted, *self.factors, *self.layers)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> CollaborativeModel:
        key, fitted, *arrays = np.load(io.BytesIO(packed), allow_pickle=False).values()
        split = len(Factors._fields)
        return cls(tuple(key.tolist()), float(fitted), Factors(*arrays[:split]), Layers(*arrays[split:]))


class CollaborativeCache:
    def __init__(self, feedback: FeedbackSource, background: Background) -> None:
        self._feedback, self._background = feedback, background
        self.model: CollaborativeModel | None = None
        self._opened = False

    def current(self, corpus: Corpus) -> CollaborativeModel | None:
        """The latest model. There is none while readers are too few, or until a server's first fit is done."""
        if corpus.revisions.user_count < FEW or not corpus.revisions.feedback_count:
            return None
        if not self._opened:
            self._take_up_saved(corpus.settings)
        if self._is_due(corpus):
            self._background.run(Job(JobKind.REFIT_COLLABORATIVE), partial(self._refit, corpus))
        return self.model

    def _take_up_saved(self, settings: Settings) -> None:
        packed = self._feedback.collaborative_model(_digest(settings))
        saved = CollaborativeModel.unpack(packed) if packed else None
        if saved and (self.model is None or saved.fitted > self.model.fitted):
            self.model = saved
        self._opened = True

    def _is_due(self, corpus: Corpus) -> bool:
        if self.model is None:
            return True
        users, feedback = self.model.key
        change = abs(corpus.revisions.feedback_count - feedback)
        overdue = self._background.deferring and time.time() - self.model.fitted > SERVED_SECONDS
        grown = change > 0 and (overdue or change >= corpus.settings.refit_growth * feedback)
        return grown or corpus.revisions.user_count < users

    def _refit(self, corpus: Corpus) -> None:
        settings, now = corpus.settings, corpus.revisions
        self._take_up_saved(settings)
        if not self._is_due(corpus):  # another process has fitted it, or it was asked for while the last fit ran
            return
        members = self._feedback.members()
        contents = community.contents(corpus.database, {item for member in members for item in member.items})
        factors = fit_factors(members, contents, settings.community_factors)
        layers = fit_layers(members, contents, settings.open_weight)
        self.model = CollaborativeModel((now.user_count, now.feedback_count), time.time(), factors, layers)
        if now.feedback_count >= WORTH_KEEPING:
            self._feedback.save_collaborative_model(_digest(settings), self.model.pack())


def _digest(settings: Settings) -> str:
    return digest(VERSION, settings.community_factors, settings.open_weight)
