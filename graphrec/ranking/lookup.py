"""The first trip of a search: what its words name and match. The model embeds them meanwhile."""

from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from graphrec.annotation.embeddings import DIMENSIONS, Vector, embed
from graphrec.annotation.parallel import meanwhile
from graphrec.knowledge import names
from graphrec.models.corpus import CorpusCache
from graphrec.query.tree import Term
from graphrec.store import concepts, lucene
from graphrec.store.retrieval import Matches, View
from graphrec.store.revisions import Revisions

type Search = tuple[str, int]  # a Lucene query and a depth

MATCHES = 50_000  # of each kind, the most relevant: those that compete for a place
PARTIAL = 0.01  # of that depth, the share that is looked at of the items with only some of the words


@dataclass(frozen=True)
class Lookup:
    text: str
    assumed: Revisions  # the words were read by these, which may since have changed
    revisions: Revisions
    embedding: Future[Vector]
    parts: list[names.Part]
    leaves: list[str]  # of the concepts that it may name, those that nothing lies under
    matches: dict[Search, Matches]

    def answers(self, text: str) -> bool:
        before, now = self.assumed, self.revisions
        return (self.text, before.languages, bool(before.serial)) == (text, now.languages, bool(now.serial))


def look_up(cache: CorpusCache, assumed: Revisions, user: str | None, text: str, words: list[Term]) -> Lookup:
    languages, view = assumed.languages, View(cache.database, user)
    # Until an item is annotated, the model may not have been downloaded, and is no use.
    embedding = meanwhile(lambda: embed(text, languages) if assumed.serial else np.zeros(DIMENSIONS, np.float32))
    # Which words name no concept is known only afterwards, unless the text has been searched for before.
    others = [(query, MATCHES) for query in cache.other_words.held([text]).values()]
    searches = [*word_searches(words, languages, MATCHES), *others]
    asked = {"queries": names.name_queries(text), "limit": names.NAMESAKES, "searches": searches}
    [(revisions, rows, matches)] = cache.database.read("items/look_up", **asked, **view.parameters)
    found = concepts.to_found(cache.database, rows, user)
    leaves = [one.concept.uri for one in found if one.is_leaf]
    by_search = dict(zip(searches, map(Matches._make, matches), strict=True))
    return Lookup(text, assumed, Revisions.of(revisions), embedding, names.parts_of(text, found), leaves, by_search)


def word_searches(words: list[Term], languages: tuple[str, ...], depth: int) -> tuple[Search, Search]:
    """For the items with every word, and for those with some."""
    every, some = (lucene.ranking(words, languages, every=way) for way in (True, False))
    if len(words) == 1:  # The best would be the same ones again.
        some = f"+({some}) -{lucene.having(words[0], languages)}"
    return (every, depth), (some, int(PARTIAL * depth))
