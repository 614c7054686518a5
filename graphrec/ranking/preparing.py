"""Brings a reader's models up to date when they give feedback, so that their next list does not wait for that."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from graphrec.background import Background, Job, JobKind
from graphrec.errors import GraphrecError
from graphrec.ranking.candidates import retrieve
from graphrec.ranking.filters import view_of
from graphrec.ranking.prerank import concept_vector
from graphrec.ranking.requester import Ranker, Requester
from graphrec.ranking.topics import topics_of
from graphrec.ranking.updates import known_affairs

READERS = 200  # whose last lists are remembered
WAITING = 10  # A busy server prepares only for the readers who clicked last.
PAUSE_SECONDS = 0.15  # with no request, before a server prepares anything


class Listed(NamedTuple):
    """How a reader's last list was asked for. A search has no limit here."""

    use: frozenset[str]
    weights: Mapping[str, float]
    limit: int | None


class Preparer:
    """A library call prepares before it returns, once for each list, so a script that only records pays nothing."""

    def __init__(self, ranker: Ranker, background: Background) -> None:
        self._ranker, self._background = ranker, background
        self._listed: dict[str, Listed] = {}
        self._waiting: dict[str, None] = {}
        self._lock = threading.Lock()

    def note(self, requester: Requester, limit: int | None = None) -> None:
        """A reader has had a front page of this length, or else a search."""
        if (name := requester.user.name) is None or not requester.signals:
            return
        with self._lock:
            # A server has the time for a front page, which takes all that a search does.
            if limit or not self._background.deferring or name not in self._listed:
                _put_last(self._listed, name, Listed(requester.use, requester.weights, limit), READERS)

    def after_feedback(self, name: str, at: datetime | None = None) -> None:
        if not self._background.deferring:
            if listed := self._listed.pop(name, None):
                with suppress(GraphrecError):  # The feedback is stored, and the next list will say what is wrong.
                    self._prepare(name, listed, at)
        elif name in self._listed:
            with self._lock:
                _put_last(self._waiting, name, None, WAITING)
            self._background.run_unlisted(Job(JobKind.PREPARE_LISTS), self._prepare_when_idle)

    def _prepare_when_idle(self) -> None:
        while self._waiting and not self._background.closing:
            time.sleep(PAUSE_SECONDS)
            if time.monotonic() - self._ranker.models.last_used >= PAUSE_SECONDS:
                with self._lock:
                    listed = self._listed.get(name := self._waiting.popitem()[0])
                if listed:
                    self._prepare(name, listed)

    def _prepare(self, name: str, listed: Listed, at: datetime | None = None) -> None:
        requester = self._ranker.requester(name, listed.use, listed.weights, at)
        if listed.limit is None:
            concept_vector(requester.request)
            return
        user, requester = requester.user, requester.for_news()
        items = retrieve([requester], view_of(user), listed.limit).batch([requester]).items
        known_affairs(user, items)
        topics_of(requester).of(items)


def _put_last[V](latest: dict[str, V], name: str, value: V, size: int) -> None:
    latest.pop(name, None)
    latest[name] = value
    if len(latest) > size:
        del latest[next(iter(latest))]
