"""What spaCy's model knows of English: its words, their parts of speech, and what names stand for."""

import json
import threading
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from graphrec.annotation.parallel import load_once
from graphrec.annotation.tokens import Token
from graphrec.runtime.derived import code_digest, stored_object
from graphrec.runtime.models import language_model
from graphrec.words import STOP_WORDS, singular, stem, words

BATCH = 64  # texts; larger batches take more memory and no less time
# The tagger looks no further than this to either side of a word, so tagging a window loses nothing.
_WINDOW = 4
_BEFORE_NOUNS = frozenset(words("a an the its his their our my your new of in on for with from at by into about"))


class Entity(NamedTuple):
    text: str
    span: range  # of characters
    label: str


class English:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        file = language_model().with_name("words.pickle")
        self._verbs, self._everyday, self._known = stored_object(file, code_digest(English, words), _word_lists)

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
        if not places:
            return []
        from spacy.tokens import Doc

        with self._lock, (nlp := _pipeline()).memory_zone():
            windows = (tokens[max(0, at - _WINDOW) : at + _WINDOW + 1] for tokens, at in places)
            docs = (Doc(nlp.vocab, list(map(_as_prose, window))) for window in windows)
            tagged = nlp.pipe(docs, disable=["ner"])
            return [doc[min(at, _WINDOW)].tag_ for doc, (_, at) in zip(tagged, places, strict=True)]

    def entities(self, texts: Sequence[str]) -> list[list[Entity]]:
        if not texts:
            return []
        with self._lock, (nlp := _pipeline()).memory_zone():
            return [
                [Entity(one.text, range(one.start_char, one.end_char), one.label_) for one in doc.ents]
                for doc in nlp.pipe(texts, disable=["tok2vec", "tagger"])
            ]


def _as_prose(token: Token) -> str:
    # The tagger takes every word of a headline for a name.
    return token.text.lower() if token.headline else token.text


@load_once
def _pipeline() -> Any:
    """Of the model's strings, which take 20 MB, it needs only its labels."""
    import spacy

    nlp = spacy.load(language_model(), exclude=["parser", "senter", "attribute_ruler", "lemmatizer", "strings"])
    nlp.batch_size = BATCH
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    return nlp


def _word_lists() -> tuple[set[str], set[str], set[str]]:
    """The stems of verbs, the words that are not only nouns, and all words."""
    from spacy.lookups import Lookups

    lemmas = Lookups().from_disk(language_model() / "lemmatizer" / "lookups").get_table("lemma_index")
    strings = json.loads((language_model() / "vocab" / "strings.json").read_bytes())
    return (
        {stem(word) for word in lemmas["verb"] if word.isalpha()},
        {singular(word) for kind in ("verb", "adj", "adv") for word in lemmas[kind] if word.isalpha()},
        {*lemmas["noun"], *lemmas["adj"], *lemmas["adv"], *map(str.lower, strings)},
    )


english = load_once(English)
