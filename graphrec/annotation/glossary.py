"""Finds the topics that foreign words name, although topics have only English names.

The multilingual model gives a word nearly the vector of its translation, so each word is compared with all the names.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from graphrec.annotation.embeddings import Vector, multilingual_vectors, projected
from graphrec.annotation.inflection import lemma
from graphrec.annotation.lexicon import Match
from graphrec.annotation.senses import Sense
from graphrec.annotation.tokens import Token
from graphrec.annotation.topics import Meaning, Topics, stored_vectors
from graphrec.cache import Cache
from graphrec.model import Concept
from graphrec.store.rows import batched

WORDS = 70  # at the start of a text
MIN_LETTERS = 4
REMEMBERED = 50_000  # words
BATCH = 200

# The least cosines: of a word with a name, and of the topic's definition with the name and with the whole text.
SAME_WORD, KNOWN_NAME, NEAR_TEXT = 0.85, 0.35, 0.25


class Glossary:
    def __init__(self, topics: Topics) -> None:
        self._topics: list[Concept | None] = [None]
        self._vectors: list[Vector] = []
        for names in map(_names, topics.lists):
            self._vectors.append(vectors := stored_vectors([name for name, _ in names], _embed_names, "names"))
            # Words that the model does not know all get much the same vector, so such a name would attract them.
            self._topics += (
                topic if topic and meaning @ topics.vector(topic) >= KNOWN_NAME else None
                for (_, topic), meaning in zip(names, projected(vectors), strict=True)
            )
        self._rows = Cache[str, int](REMEMBERED)

    def prepare(self, texts: Iterable[tuple[Sequence[Token], str]]) -> None:
        """Look up the words of many texts, each with its language, which is quicker than text by text."""
        self._rows.many((word for text in texts for word in _nouns(*text).values()), self._look_up)

    def matches(self, tokens: Sequence[Token], language: str, meaning: Meaning) -> Iterator[Match]:
        words = _nouns(tokens, language)
        rows = self._rows.many(words.values(), self._look_up)
        for at, word in words.items():
            if (topic := self._topics[rows[word]]) and meaning.similarity(topic) >= NEAR_TEXT:
                yield Match(at, at + 1, [Sense(topic, word, (word,), "translation", "common", "bundled", language)])

    def _look_up(self, words: list[str]) -> dict[str, int]:
        """The row of each word's topic. The first row has none, and wins if no name is near enough."""
        rows: dict[str, int] = {}
        for batch in batched(sorted(words, key=len), BATCH):
            vectors = multilingual_vectors(batch)
            cosines = [np.full((len(batch), 1), SAME_WORD, np.float32), *(vectors @ names.T for names in self._vectors)]
            rows.update(zip(batch, np.hstack(cosines).argmax(axis=1).tolist(), strict=True))
        return rows


def _nouns(tokens: Sequence[Token], language: str) -> dict[int, str]:
    """Their base forms, by their positions."""
    found = (pair for pair in enumerate(tokens[:WORDS]) if _may_be_noun(pair[1], language))
    return {at: lemma(token.text, language) or token.text for at, token in found}


def _names(topics: Sequence[Concept]) -> list[tuple[str, Concept | None]]:
    """The names that one word may translate, as `Klimawandel` does, each with its topic.

    The last word of a name is listed too, with no topic, so that `Präsident` is not taken for `American president`.
    """
    names: dict[str, Concept | None] = {}
    for field in (lambda one: [one.label]), (lambda one: one.aliases), (lambda one: one.cues):
        for topic in topics:
            for name in field(topic):
                names.setdefault(name.lower(), topic)
    names = {name: topic for name, topic in names.items() if name.count(" ") < 2}
    heads = {head for name in names if (head := name.rpartition(" ")[2]) + "s" not in names}
    return list((dict.fromkeys(sorted(head for head in heads if head.removesuffix("s") not in names)) | names).items())


def _embed_names(names: Sequence[str]) -> Iterator[Vector]:
    return chain.from_iterable(map(multilingual_vectors, batched(names, BATCH)))


def _may_be_noun(token: Token, language: str) -> bool:
    """German gives every noun a capital, and other languages only their names."""
    spelt = token.capital if language == "de" else not token.proper
    return spelt and len(token.text) >= MIN_LETTERS and not any(map(str.isdigit, token.text))
