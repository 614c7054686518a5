"""The topics of a text that is not in English: those that its words name, and those that its meaning suggests."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from graphrec.annotation.embeddings import Vector, understood
from graphrec.annotation.glossary import Glossary
from graphrec.annotation.lexicon import Lexicon, Match
from graphrec.annotation.parallel import load_once
from graphrec.annotation.tokens import Token
from graphrec.annotation.topics import Meaning, Topics

TEMPERATURE, VOTERS = 0.07, 40  # wider than for English, since the projected vector is less exact
MIN_SHARE = 0.15  # of the votes,
CHANCE = 2  # beyond so many times the share that a broad topic gets from its many subtopics alone
WEIGHT = 2.5  # times the share, so that a doubtful topic counts for less than a named one


class ForeignTopics:
    """Loads nothing until a text needs it."""

    def __init__(self, topics: Topics, lexicon: Lexicon, languages: tuple[str, ...] = ()) -> None:
        self.languages = languages  # the graph's
        self._topics, self._ancestors = topics, lexicon.ancestors
        self._glossary = load_once(lambda: Glossary(topics))
        self._breadth = load_once(lambda: _breadth(topics, lexicon))

    def reads(self, language: str) -> bool:
        return language in understood(self.languages)

    def prepare(self, texts: Iterable[tuple[Sequence[Token], str]]) -> None:
        if read := [(tokens, language) for tokens, language in texts if self.reads(language)]:
            self._glossary().prepare(read)

    def named(self, tokens: Sequence[Token], language: str, meaning: Meaning) -> Iterator[Match]:
        return self._glossary().matches(tokens, language, meaning)

    def voted(self, embedding: Vector) -> dict[str, float]:
        """The narrowest topics that have enough of the votes, with their weights.

        Foreign words name fewer topics than English ones do, so the meaning may add several where it would add one.
        """
        votes = Meaning(self._topics, embedding, self._ancestors, TEMPERATURE, VOTERS).votes
        likely = {uri for uri, share in votes.items() if share >= MIN_SHARE + CHANCE * self._breadth()[uri]}
        broader = {above for uri in likely for above in self._ancestors(uri) if above != uri}
        return {uri: WEIGHT * votes[uri] for uri in likely - broader}


def _breadth(topics: Topics, lexicon: Lexicon) -> dict[str, float]:
    """For each topic, the share of all topics that lie under it."""
    uris = [topic.uri for part in topics.lists for topic in part]
    return {uri: n / len(uris) for uri, n in Counter(above for one in uris for above in lexicon.ancestors(one)).items()}
