"""What spaCy's model knows of English: its words, and their parts of speech."""

import json
import threading
from collections.abc import Sequence
from itertools import chain
from typing import Any

from graphrec.annotation.parallel import load_once
from graphrec.annotation.tokens import Token
from graphrec.runtime.models import language_model
from graphrec.words import STOP_WORDS, singular, stem, words

# The tagger looks no further than this to either side of a word, so tagging a window loses nothing.
_WINDOW = 4
_PARTS = frozenset("strings tokenizer tok2vec tagger parser senter attribute_ruler lemmatizer ner".split())  # noqa: SIM905
_BEFORE_NOUNS = frozenset(words("a an the its his their our my your new of in on for with from at by into about"))


class English:
    def __init__(self) -> None:
        from spacy.lookups import Lookups

        self._lock = threading.Lock()
        lemmas = Lookups().from_disk(language_model() / "lemmatizer" / "lookups").get_table("lemma_index")
        self._verbs = {stem(word) for word in lemmas["verb"] if word.isalpha()}
        self._everyday = {singular(word) for kind in ("verb", "adj", "adv") for word in lemmas[kind] if word.isalpha()}
        self._known = {word for kind in ("noun", "adj", "adv") for word in lemmas[kind]}
        self._known.update(map(str.lower, json.loads((language_model() / "vocab" / "strings.json").read_bytes())))

    def knows(self, token: Token) -> bool:
        """Whether the word is spelt as some English word is."""
        return token.word in self._known or token.word[:-1] in self._known or token.stem in self._verbs

    def is_everyday(self, token: Token) -> bool:
        """Whether the word has a use other than as a noun, as `Mobile` and `Split` have and `Sydney` has not."""
        known = token.word in STOP_WORDS or token.stem in self._verbs or singular(token.word) in self._everyday
        return known and "." not in token.text

    def may_be_verb(self, tokens: list[Token], at: int) -> bool:
        """Whether it takes the tagger, which is slow, to tell. `the strike` and `of trade` are plainly nouns."""
        token = tokens[at]
        led = at and token.joined and tokens[at - 1].word in _BEFORE_NOUNS and not token.word.endswith(("ed", "ing"))
        return token.stem in self._verbs and not (led or token.proper)

    def are_verbs(self, places: Sequence[tuple[list[Token], int]]) -> list[bool]:
        return [tag.startswith("VB") for tag in self.tags(places)]

    def tags(self, places: Sequence[tuple[list[Token], int]]) -> list[str]:
        """For each position in a list of tokens, the Penn Treebank tag of the word there."""
        from spacy.tokens import Doc

        if not places:
            return []
        nlp = _tagger()
        windows = (
            Doc(nlp.vocab, [_as_prose(token) for token in tokens[max(0, at - _WINDOW) : at + _WINDOW + 1]])
            for tokens, at in places
        )
        with self._lock, nlp.memory_zone():
            return [doc[min(at, _WINDOW)].tag_ for doc, (_, at) in zip(nlp.pipe(windows), places, strict=True)]


def _as_prose(token: Token) -> str:
    # The tagger takes every word of a headline for a name.
    return token.text.lower() if token.headline else token.text


def pipeline(*parts: str) -> Any:
    """These parts of spaCy's model. Of its strings, which take 20 MB, they need only their labels."""
    import spacy

    nlp = spacy.load(language_model(), exclude=sorted(_PARTS.difference(parts)))
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    return nlp


english = load_once(English)
_tagger = load_once(lambda: pipeline("tok2vec", "tagger"))
