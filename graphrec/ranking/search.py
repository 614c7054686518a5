"""Chooses which of a query's matches are ranked.

Bare words are a request, which also reaches what they mean. Any other expression is a filter.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from graphrec import checks
from graphrec.models.features import Features
from graphrec.models.selector import Selector
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import Expression, Term, bare_words, terms
from graphrec.ranking.filters import Filters
from graphrec.ranking.lookup import MATCHES, Lookup, look_up
from graphrec.ranking.match_reasons import has_words, selected_for
from graphrec.ranking.matching import GUESSED_WRONG, Hybrid, Matching, word_match
from graphrec.ranking.prerank import Pool, prerank
from graphrec.ranking.relevance import Matches
from graphrec.ranking.requester import Ranker, Requester
from graphrec.ranking.selection import checked
from graphrec.ranking.spelling import corrected
from graphrec.store import lucene
from graphrec.store.node_sets import contains, members, node_set
from graphrec.store.retrieval import DEEPER, Ref, View

MAX_QUERY = 20_000  # characters; the rest of a pasted article is not read
SELECTED = 0.3  # what an item scores that a filter selects for something other than its words


def looked_up(ranker: Ranker, user: str | None, text: str, use: Sequence[str] | None) -> Lookup | None:
    """Begin a search with the trip that reads the revisions, where those that were read last will probably do."""
    cache, text = ranker.models.corpus, text[:MAX_QUERY]
    expanding = "expansion" not in ranker.models.last_history(user).switched_off if use is None else "expansion" in use
    if expanding and cache.latest and (words := _requested(parse_or_words(text))):
        return look_up(cache, cache.latest, user, text, words)
    return None


def _requested(expression: Expression) -> list[Term]:
    words = bare_words(expression)
    return words if any(token.is_word for term in words for token in term.tokens) else []


def search(requesters: Sequence[Requester], view: View, limit: int, text: str, filters: Filters) -> Matches:
    """The matches in the view that promise these readers most, or else the newest."""
    text, user = checks.text(text, "A query")[:MAX_QUERY], requesters[0].user
    expression, choose = checked(user, parse_or_words(text)), _Choice(requesters, view, limit, filters.order == "date")
    if not (words := _requested(expression)):
        matches = _selected(choose, expression)
    elif any("expansion" in requester.use for requester in requesters):
        if not (lookup := requesters[0].lookup) or not lookup.answers(text):
            lookup = look_up(user.corpus.cache, user.corpus.revisions, user.name, text, words)
        matches = _hybrid(choose, Hybrid(user, words, lookup, guessing=not choose.by_date))
    else:
        matches = _plain(choose, words)
    found = matches.matching.at([item.node for item in user.corpus.features(matches.refs).values()])
    # Another language's stemmer may make a match of a misspelt word.
    doubtful = not found["has_words"].any() or user.corpus.revisions.languages
    if filters.correct and doubtful and (better := corrected(user, text, expression)):
        return replace(search(requesters, view, limit, better, replace(filters, correct=False)), corrected=better)
    return replace(matches, by_date=choose.by_date)


@dataclass(frozen=True)
class _Choice:
    """Takes the best or the newest of what matches."""

    requesters: Sequence[Requester]
    view: View
    limit: int
    by_date: bool

    def among(self, matches: Callable[[int], Matching]) -> tuple[list[Ref], Matching]:
        """`matches` gives those down to some depth."""
        depth = max(MATCHES, self.limit)
        while True:
            found = matches(depth)
            refs = self._newest(found) if self.by_date else self._best(found)
            if refs is None:
                continue
            if len(refs) == self.limit or found.exhaustive:
                return refs, found
            depth *= DEEPER

    def _best(self, found: Matching) -> list[Ref] | None:
        """None if the matches rest on a wrong guess, and must be found again."""
        pool = Pool(found.nodes, found.relevance)
        admitted = prerank(self.requesters, self.view, pool, self.limit, assumed=found.assumed)
        if not admitted.confirmed:
            self.requesters[0].user[GUESSED_WRONG].set()
        return admitted.refs if admitted.confirmed else None

    def _newest(self, found: Matching) -> list[Ref]:
        """By date, loose matches would crowd out good ones, so they are listed only if there are no others."""
        good = found.nodes[found.whole]
        if self.view.whole.admitted(good.tolist(), 1):
            return self.view.latest(node_set(good), self.limit)
        return self.view.latest(node_set(found.nodes), self.limit)


def _hybrid(choose: _Choice, hybrid: Hybrid) -> Matches:
    refs, found = choose.among(partial(hybrid.matching, choose.view))
    corpus = hybrid.user.corpus
    # The index may be out of date, so a match by concepts alone is held against the item itself.
    items = corpus.features(refs)
    known = found.at([item.node for item in items.values()])
    stale = {
        item.id
        for item, alone in zip(items.values(), (known["concepts"] > 0) & ~known["has_words"], strict=True)
        if alone and any(under.values.keys().isdisjoint(item.concepts) for under in hybrid.concepts)
    }
    reason = partial(has_words, hybrid.words, languages=corpus.revisions.languages)
    return Matches([ref for ref in refs if ref[0] not in stale], found, reason, hybrid.words, hybrid.concepts)


def _plain(choose: _Choice, words: list[Term]) -> Matches:
    """The items with every word or, if there are none, with any. What is muted, filtered out or shown counts too."""
    view, languages = choose.view, choose.requesters[0].user.corpus.revisions.languages
    query = lucene.ranking(words, languages, every=True)
    refs, found = _by_words(choose, query, every=True)
    if not refs and (view == view.whole or not view.whole.search_whole(query, 1)):
        refs, found = _by_words(choose, lucene.ranking(words, languages, every=False), every=False)
    return Matches(refs, found, partial(has_words, words, languages=languages))


def _by_words(choose: _Choice, query: str, *, every: bool) -> tuple[list[Ref], Matching]:
    def matches(depth: int) -> Matching:
        [(nodes, scores, best)] = choose.view.matches((query, depth))
        return Matching.of(nodes, len(nodes) < depth, words=word_match(scores, best), has_words=every)

    if choose.by_date or any(requester.signals for requester in choose.requesters):
        return choose.among(matches)
    # With no signal to reorder them, the first matches are the page, so they are read whole at once.
    found, cache = choose.view.search_whole(query, choose.limit), choose.requesters[0].user.corpus.cache
    cache.keep(features := {ref: Features.of(whole.features) for ref, whole in found.items()})
    cache.cards.keep({ref: whole.card for ref, whole in found.items()})
    scores = word_match([whole.score for whole in found.values()], None)
    return list(found), Matching.of([item.node for item in features.values()], words=scores, has_words=every)


def _selected(choose: _Choice, expression: Expression) -> Matches:
    """Just what a filter selects. The words that it asks for decide the order."""
    user = choose.requesters[0].user
    selector, wanted = Selector(user), [term for term in terms(expression) if term.is_text]
    nodes = selector.nodes(expression)
    view, refs = choose.view.among(nodes), choose.view.latest(nodes, choose.limit)
    if (selected := members(nodes)) is None:
        newest = [item.node for item in user.corpus.features(refs).values()]
        selected = np.union1d(user.index.nodes[contains(nodes, user.index.nodes)], newest).tolist()
    found = Matching.of(selected, words=SELECTED, has_words=True)
    if query := lucene.ranking(wanted, user.corpus.revisions.languages, every=False):
        [(scored, scores, best)] = view.matches((query, MATCHES))
        by_words = SELECTED + (1 - SELECTED) * word_match(scores, best)
        found = found.merged(Matching.of(scored, words=by_words).where(contains(nodes, sorted(scored))))
    if not choose.by_date and len(refs) == choose.limit:
        refs = list(dict.fromkeys([*refs, *choose.among(lambda _: found)[0]]))
    return Matches(refs, found, lambda item, every: selected_for(user, selector, expression, item))
