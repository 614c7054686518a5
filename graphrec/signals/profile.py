"""Long-term interests against an item's concepts, and followed words against its text."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from graphrec.index.columns import CandidateIndex, id_codes
from graphrec.index.hashing import Rows
from graphrec.model import Interest
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.followed_stories import FOLLOWED_STORIES
from graphrec.models.interests import INTERESTS, PHRASE_MATCHES, SELECTIONS, Interests
from graphrec.signals.base import ConceptQuery, Needs, Opinion, Proposal, Request, Signal
from graphrec.store.node_sets import Nodes, NodeSet, contains
from graphrec.store.retrieval import View

PHRASE_SCALE = 0.6  # about what an item scores for its main concept
FILTER_SCALE = 1.5  # about what a story on a followed concept gets from all signals, since no other speaks for a filter
STORY_SCALE = 3.0  # To follow a story is to ask for all of it, ahead of any interest.


class Profile(Signal):
    name = "profile"
    label = "Profile"
    description = "What you follow and often read about"
    weight = 0.5
    primary = adjustable = True
    in_groups = "interests"

    def needs(self, use: frozenset[str]) -> Needs:
        return INTERESTS, PHRASE_MATCHES, SELECTIONS, FOLLOWED_STORIES

    def concept_queries(self, request: Request) -> Iterator[ConceptQuery]:
        interests = request.reader[INTERESTS]
        yield ConceptQuery(interests.likes, 1, partial(lead_in, interests), interests)
        yield ConceptQuery(interests.dislikes, -1, partial(lead_in, interests), interests)

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        yield from super().score(request, batch)
        for phrase, matches in request.reader[PHRASE_MATCHES].items():
            yield Opinion(_scaled(phrase, [matches.get(item.id, 0.0) for item in batch]), partial(_has_words, phrase))
        for interest, nodes in request.reader[SELECTIONS].items():
            yield Opinion(_selected(interest, nodes, [item.node for item in batch]), partial(_has_words, interest))
        if stories := request.reader[FOLLOWED_STORIES]:
            scores = STORY_SCALE * np.array([item.id in stories for item in batch])
            yield Opinion(scores, lambda row: f"You follow the story “{stories[batch.items[row].id].title}”")

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores | float:
        selections = request.reader[SELECTIONS].items()
        return sum(_selected(interest, nodes, index.nodes[rows]) for interest, nodes in selections) + sum(
            index.by_id(rows, id_codes(matches), _scaled(phrase, list(matches.values())))
            for phrase, matches in request.reader[PHRASE_MATCHES].items()
        )

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        phrases = (matches for phrase, matches in user[PHRASE_MATCHES].items() if phrase.weight > 0)
        followed: list[Iterable[str]] = [*phrases, user[FOLLOWED_STORIES]]
        view = View(user.corpus.database, user.name)
        followed += (dict(view.latest(nodes, limit)) for one, nodes in user[SELECTIONS].items() if one.weight > 0)
        return Proposal(ids=[item for found in followed for item in islice(found, limit)])


def lead_in(interests: Interests, seed: str) -> str:
    """The words that introduce a path from this seed."""
    interest = interests.sources[seed]
    return f"{_verb(interest)} “{interest.label}” →" if interest in interests.phrases else _verb(interest)


def _scaled(phrase: Interest, matches: list[float]) -> Scores:
    return PHRASE_SCALE * phrase.weight * np.sqrt(matches)


def _selected(interest: Interest, selected: NodeSet, nodes: Nodes) -> Scores:
    return FILTER_SCALE * interest.weight * contains(selected, nodes)


def _has_words(phrase: Interest, _: int) -> str:
    return f"{_verb(phrase)} “{phrase.label}”"


def _verb(interest: Interest) -> str:
    if interest.learned:
        return "You often read about" if interest.weight > 0 else "You tend to dislike"
    return "You follow" if interest.weight > 0 else "You want less of"
