"""Annotates texts and items with the concepts of a graph."""

import threading
from collections.abc import Collection, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from graphrec.annotation.definitions import Definitions
from graphrec.annotation.embeddings import Vector, embed
from graphrec.annotation.english import english
from graphrec.annotation.foreign_names import foreign_matches
from graphrec.annotation.foreign_topics import ForeignTopics
from graphrec.annotation.language import item_language, language_of
from graphrec.annotation.lexicon import MIN_FUZZY_LENGTH, Lexicon, Match
from graphrec.annotation.linking import Linker
from graphrec.annotation.provenance import Provenance, provenance
from graphrec.annotation.senses import Sense
from graphrec.annotation.titles import Titles, titles
from graphrec.annotation.tokens import Token, tokenise
from graphrec.annotation.topics import Meaning, Topics
from graphrec.annotation.weighting import weigh
from graphrec.model import Concept, Item, Mention
from graphrec.runtime.derived import code_digest, stored_object
from graphrec.runtime.memory import uncollected
from graphrec.settings import Settings
from graphrec.store import concepts, ontologies
from graphrec.store.database import Database
from graphrec.store.population import Learned
from graphrec.store.revisions import current_revisions
from graphrec.words import stem, words

FOLDER = "annotation"  # of the home
MAX_CONTENT = 10_000  # characters; an article has said what it is about by then
MAX_CONCEPTS = 30
IMPLIED_WEIGHT = 2.0  # times its similarity, which puts it level with a topic named in the title


class Doc(NamedTuple):
    """A text with its words and the names that they may spell, before any sense is chosen."""

    text: str
    language: str
    tokens: list[Token]
    matches: list[Match]
    titles: Titles
    lead: int  # the characters before the content, which alone get parts of speech


class Annotator:
    def __init__(
        self, lexicon: Lexicon, topics: Topics, settings: Settings, foreign: ForeignTopics | None = None
    ) -> None:
        self.lexicon = lexicon
        self._foreign = foreign or ForeignTopics(topics, lexicon)
        self._topics = topics
        self._settings = settings

    def mentions(self, text: str) -> list[Mention]:
        doc = self._tokenise(language_of(text), text)
        meaning = self._meaning(embed(text, self._foreign.languages))
        found = self._link(self._glossed(doc, meaning), _verbs([doc])[0], meaning, Provenance())
        return [mention for mention in found if mention.confidence >= self._settings.sense_threshold]

    def quick_weights(self, item: Item) -> dict[str, float]:
        """The item's concepts and weights, without the slow models: no word counts as a verb, and every sense fits."""
        return _top(self._named(item, self._tokenise_item(item), (), None))

    def weights(self, items: Sequence[Item], embeddings: Sequence[Vector]) -> list[dict[str, float]]:
        """For each item, its concepts' URIs and weights: damped term frequency times confidence."""
        docs = [self._tokenise_item(item) for item in items]
        verbs = _verbs(docs)
        self._foreign.prepare((doc.tokens, doc.language) for doc in docs)
        return list(map(self._weights, items, embeddings, docs, verbs, strict=True))

    def _weights(self, item: Item, embedding: Vector, doc: Doc, verbs: Collection[int]) -> dict[str, float]:
        if doc.language != "en":
            return _top(self._foreign_weights(item, embedding, doc))
        weights = self._named(item, doc, verbs, meaning := self._meaning(embedding))
        return _top(weights | self._implied(doc, meaning, weights))

    def _foreign_weights(self, item: Item, embedding: Vector, doc: Doc) -> dict[str, float]:
        if not self._foreign.reads(doc.language):
            return self._named(item, doc, (), None)
        meaning = self._meaning(embedding)
        named = self._named(item, self._glossed(doc, meaning), (), meaning)
        voted = self._foreign.voted(embedding)
        clear = meaning.clarity >= self._settings.topic_threshold
        return named | {uri: max(weight, named.get(uri, 0)) for uri, weight in voted.items() if clear}

    def _glossed(self, doc: Doc, meaning: Meaning) -> Doc:
        """With the topics that its words name, where those are no names of something else."""
        if not self._foreign.reads(doc.language):
            return doc
        taken = {at for match in doc.matches for at in range(match.first, match.last)}
        words = self._foreign.named(doc.tokens, doc.language, meaning)
        return doc._replace(matches=[*doc.matches, *(match for match in words if match.first not in taken)])

    def _meaning(self, embedding: Vector) -> Meaning:
        return Meaning(self._topics, embedding, self.lexicon.ancestors)

    def _implied(self, doc: Doc, meaning: Meaning, named: dict[str, float]) -> dict[str, float]:
        subjects = [uri for uri in named if self.lexicon.concepts[uri].kind != "place"]
        # The words of a film's title sway the meaning, so only a subject beside it can vouch for a topic.
        if meaning.clarity < self._settings.topic_threshold or (any(doc.titles) and not subjects):
            return {}
        found = meaning.implied(subjects)
        # What lies above a named concept is for expansion to find.
        if found is None or any(found in self.lexicon.ancestors(uri) for uri in named):
            return {}
        return {found: IMPLIED_WEIGHT * meaning.clarity}

    def _tokenise_item(self, item: Item) -> Doc:
        lead = "\n".join([item.title, item.summary, *item.tags, ""])
        return self._tokenise(item_language(item), lead, item.content[:MAX_CONTENT])

    def _tokenise(self, language: str, lead: str, content: str = "") -> Doc:
        tokens = tokenise(text := lead + content)
        if language != "en":
            return Doc(
                text, language, tokens, foreign_matches(self.lexicon, tokens, language), titles(tokens), len(lead)
            )
        for token in tokens:
            suspect = len(token.word) >= MIN_FUZZY_LENGTH and not token.proper and not english().knows(token)
            if suspect and (word := self.lexicon.corrected(token.word)):
                token.word, token.stem = word, stem(word)
        return Doc(text, language, tokens, list(self.lexicon.matches(tokens)), titles(tokens), len(lead))

    def _link(self, doc: Doc, verbs: Collection[int], meaning: Meaning | None, origin: Provenance) -> list[Mention]:
        evidence = doc.tokens, doc.matches, doc.titles, verbs, meaning, origin.context
        return Linker(self.lexicon, *evidence, self._settings.sense_threshold).mentions()

    def _named(self, item: Item, doc: Doc, verbs: Collection[int], meaning: Meaning | None) -> dict[str, float]:
        mentions = self._link(doc, verbs, meaning, origin := provenance(self.lexicon, item))
        return weigh(mentions, origin.subjects, doc.text, len(item.title), doc.lead, self._settings)


def _top(weights: dict[str, float]) -> dict[str, float]:
    return {uri: round(weights[uri], 4) for uri in sorted(weights, key=lambda uri: (-weights[uri], uri))[:MAX_CONCEPTS]}


def _verbs(docs: Sequence[Doc]) -> list[set[int]]:
    """For each text, the positions of the topics' words that it uses as verbs."""
    doubtful = [
        (row, match.first)
        for row, doc in enumerate(docs)
        for match in _outside_phrases(doc.matches)
        if doc.tokens[match.first].start <= doc.lead and _may_be_verb(match, doc.tokens)
    ]
    verbs: list[set[int]] = [set() for _ in docs]
    for row, at in compress(doubtful, english().are_verbs([(docs[row].tokens, at) for row, at in doubtful])):
        verbs[row].add(at)
    return verbs


def _outside_phrases(matches: list[Match]) -> list[Match]:
    inner = {at for match in matches if match.last > match.first + 1 for at in range(match.first, match.last)}
    return [match for match in matches if match.first not in inner]


def _may_be_verb(match: Match, tokens: list[Token]) -> bool:
    nouns = any(sense.spelling == "common" and sense.role in ("name", "ambiguous") for sense in match.senses)
    return nouns and match.last == match.first + 1 and english().may_be_verb(tokens, match.first)


class Annotators:
    """Keeps an annotator that knows the graph's present concepts. Lexicons are large, so the old one goes first."""

    def __init__(self, database: Database, home: Path, settings: Settings) -> None:
        self._database = database
        self._file = home / FOLDER / "lexicon.pickle"
        self._definitions = Definitions(home / FOLDER / "definitions")
        self._settings = settings
        self._lock = threading.Lock()
        self._bases: dict[str, tuple[Lexicon, Topics, ForeignTopics]] = {}  # by the revision of the ontologies
        self._annotators: dict[str, Annotator] = {}  # by the revision of the names

    def current(self) -> Annotator:
        with self._lock:
            revisions = current_revisions(self._database)
            if revisions.names not in self._annotators:
                self._annotators.clear()
                with uncollected():
                    self._annotators[revisions.names] = self._build(revisions.ontology, revisions.languages)
            return self._annotators[revisions.names]

    def add(self, learned: Learned) -> None:
        """Take in names that were just stored, so that those learned earlier need not all be read again."""
        with self._lock:
            if annotator := self._annotators.pop(learned.before, None):
                annotator.lexicon.add(learned.concepts)
                self._annotators[learned.after] = annotator

    def _build(self, revision: str, languages: tuple[str, ...]) -> Annotator:
        if revision not in self._bases:
            self._bases.clear()
            english()  # in this thread, where a first download can be interrupted
            version = f"{revision} {code_digest(Annotators, Lexicon, Sense, Concept, words)}"
            lexicon, lists = stored_object(self._file, version, self._load)
            topics = Topics(lists, self._definitions)
            self._bases[revision] = lexicon, topics, ForeignTopics(topics, lexicon, languages)
        lexicon, topics, foreign = self._bases[revision]
        learned = concepts.of_ontology(self._database, "learned")
        return Annotator(lexicon.extended(learned), topics, self._settings, foreign)

    def _load(self) -> tuple[Lexicon, list[list[Concept]]]:
        """With the topics of each ontology."""
        names = [listing.name for listing in ontologies.listed(self._database) if listing.origin != "learned"]
        stored = [sorted(concepts.of_ontology(self._database, name), key=lambda one: one.concept.uri) for name in names]
        relations = (relation for name in names for relation in concepts.relations(self._database, name))
        topics = [
            [concept for concept, _, same_as in part if concept.kind == "topic" and not concept.retired and not same_as]
            for part in stored
        ]
        return Lexicon([one for part in stored for one in part], relations), topics
