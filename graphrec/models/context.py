"""The context: what the reading session is about, and its intersection with the profile."""

import math
from functools import cache
from typing import NamedTuple

from graphrec.annotation.embeddings import Vector
from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.interests import EXPANDED, INTERESTS, named_concepts
from graphrec.models.session import Session
from graphrec.models.user import Component, read_idf
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import bare_words, terms
from graphrec.store import spreading
from graphrec.store.spreading import Intersection


class EventVector(NamedTuple):
    """What an opened item or a query is about, with its share in the context."""

    share: float
    concepts: dict[str, float]
    embedding: Vector | None = None  # of an item, like the title
    title: str = ""


class Context(NamedTuple):
    session: Session
    events: list[EventVector]
    concepts: dict[str, float]  # of length 1: a cosine ignores scale, so the session's strength multiplies the score


def _context(user: UserLoader, _: object) -> Context:
    if user.session is None:
        return Context(Session(), [], {})
    events, total = _vectors(user, user.session), dict[str, float]()
    for event in events:
        for uri, weight in event.concepts.items():
            total[uri] = total.get(uri, 0.0) + event.share * weight
    strongest = sorted(total, key=lambda uri: (-total[uri], uri))[: user.settings.context_concepts]
    length = math.hypot(*(total[uri] for uri in strongest))
    return Context(user.session, events, {uri: total[uri] / length for uri in strongest if length})


def _vectors(user: UserLoader, session: Session) -> list[EventVector]:
    corpus, refs = user.corpus, [subject for _, subject in session.events if not isinstance(subject, str)]
    if refs:
        corpus.read_sample()
    opened = corpus.read_idf(corpus.stats.batch(corpus.rows(refs)))
    items = ((opened.vector(row), opened.embeddings[row], one.title or one.id) for row, one in enumerate(opened))
    return [
        EventVector(share, named_concepts(user, _sought(subject)))
        if isinstance(subject, str)
        else EventVector(share, *next(items))
        for share, subject in session.events
    ]


def _sought(query: str) -> str:
    """Its words and concepts, without those that it rules out."""
    if bare_words(expression := parse_or_words(query)):
        return query
    return " ".join(term.text for term in terms(expression) if term.field in (None, "title", "summary", "about"))


CONTEXT = Component(_context)


@cache
def _traversal(*, personal: bool, expanded: bool) -> Component[Intersection]:
    def inputs(user: UserLoader) -> object:
        concepts = user[CONTEXT].concepts
        return concepts, user.corpus.revisions.ontology, concepts and personal and user[INTERESTS]

    def fit(user: UserLoader, _: object) -> Intersection:
        if not (concepts := user[CONTEXT].concepts):
            return Intersection({}, {})
        profile = (user[EXPANDED] if expanded else user[INTERESTS]).weights if personal else {}
        return spreading.intersect(user.corpus.database, user.settings, concepts, profile, expand=expanded)

    return Component(fit, inputs)


@cache
def intersection(*, personal: bool, expanded: bool) -> Component[Activation]:
    """The context times the profile, or the context alone if not `personal`. Both are spread if `expanded`."""
    found = _traversal(personal=personal, expanded=expanded)
    return Component(lambda user, _: Activation.of(user[found].product), found.inputs, read_idf)


def session_reach(user: UserLoader, *, personal: bool, expanded: bool) -> Activation:
    """The context alone, as the traversal for that intersection found it."""
    return Activation.of(user[_traversal(personal=personal, expanded=expanded)].context)


@cache
def intersection_gain(*, personal: bool) -> Component[Activation]:
    """What spreading adds to the intersection."""
    plain, expanded = (intersection(personal=personal, expanded=expanded) for expanded in (False, True))
    return Component(lambda user, _: user[expanded].beyond(user[plain]), prepare=read_idf)
