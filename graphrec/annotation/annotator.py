"""Annotates texts and items with the concepts of a graph."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from graphrec.annotation.embeddings import Vector, embed
from graphrec.annotation.english import english
from graphrec.annotation.language import language_of
from graphrec.annotation.lexicon import MIN_FUZZY_LENGTH, Lexicon, Match
from graphrec.annotation.linking import Linker
from graphrec.annotation.tokens import Token, tokenise
from graphrec.annotation.topics import Topics
from graphrec.annotation.weighting import weigh
from graphrec.cache import Cache
from graphrec.model import Item, Mention
from graphrec.settings import Settings
from graphrec.store import concepts, ontologies
from graphrec.store.database import Database
from graphrec.store.revisions import current_revisions
from graphrec.words import stem

MAX_CONTENT = 10_000  # characters; an article has said what it is about by then
MAX_CONCEPTS = 30
IMPLIED_WEIGHT = 2.0  # times its closeness, which puts it level with a topic named in the title


class Annotator:
    def __init__(self, lexicon: Lexicon, topics: Topics, settings: Settings) -> None:
        self.lexicon = lexicon
        self._topics = topics
        self._settings = settings

    def mentions(self, text: str) -> list[Mention]:
        found, _ = self._link([text], [embed(text)], [len(text)])[0]
        return [mention for mention in found if mention.confidence >= self._settings.sense_threshold]

    def weights(self, items: Sequence[Item], meanings: Sequence[Vector]) -> list[dict[str, float]]:
        """For each item, its concepts' URIs and weights: damped term frequency times confidence."""
        texts = ["\n".join([item.title, item.summary, *item.tags, item.content[:MAX_CONTENT]]) for item in items]
        leads = [len(text) - len(item.content[:MAX_CONTENT]) for text, item in zip(texts, items, strict=True)]
        results = []
        for row, (mentions, language) in enumerate(self._link(texts, meanings, leads)):
            weights = weigh(mentions, texts[row], len(items[row].title), leads[row], self._settings)
            if language == "en":
                weights |= self._implied(meanings[row], weights)
            strongest = sorted(weights, key=lambda uri: (-weights[uri], uri))[:MAX_CONCEPTS]
            results.append({uri: round(weights[uri], 4) for uri in strongest})
        return results

    def _implied(self, meaning: Vector, named: dict[str, float]) -> dict[str, float]:
        found = self._topics.implied(meaning, self._settings.topic_threshold, self.lexicon.ancestors)
        # What lies above a named concept is for expansion to find.
        if found is None or any(found[0] in self.lexicon.ancestors(uri) for uri in named):
            return {}
        return {found[0]: IMPLIED_WEIGHT * found[1]}

    def _link(
        self, texts: Sequence[str], meanings: Sequence[Vector], tagged: Sequence[int]
    ) -> list[tuple[list[Mention], str]]:
        """Each text's mentions and language. Only its first `tagged` characters get parts of speech."""
        tokens = [tokenise(text) for text in texts]
        languages = [language_of(found) for found in tokens]
        matches = [self._matches(found, language) for found, language in zip(tokens, languages, strict=True)]
        doubtful = [
            (text, match.first)
            for text, found in enumerate(tokens)
            for match in matches[text]
            if found[match.first].start <= tagged[text] and _may_be_verb(match, found)
        ]
        verbs: dict[int, set[int]] = defaultdict(set)
        for (text, at), verb in zip(
            doubtful, english().are_verbs([(tokens[t], at) for t, at in doubtful]), strict=True
        ):
            if verb:
                verbs[text].add(at)
        return [
            (
                Linker(
                    self.lexicon,
                    tokens[text],
                    matches[text],
                    verbs[text],
                    partial(self._topics.closeness, meaning),
                    self._settings.sense_threshold,
                ).mentions(),
                languages[text],
            )
            for text, meaning in enumerate(meanings)
        ]

    def _matches(self, tokens: list[Token], language: str) -> list[Match]:
        if language == "en":
            for token in tokens:
                suspect = len(token.word) >= MIN_FUZZY_LENGTH and not token.proper and not english().knows(token)
                if suspect and (word := self.lexicon.corrected(token.word)):
                    token.word, token.stem = word, stem(word)
        return list(self.lexicon.matches(tokens, language))


def _may_be_verb(match: Match, tokens: list[Token]) -> bool:
    nouns = any(sense.spelling == "common" and sense.role in ("name", "ambiguous") for sense in match.senses)
    return nouns and match.last == match.first + 1 and english().may_be_verb(tokens[match.first])


class Annotators:
    """Keeps an annotator that knows the graph's present concepts."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._bases: Cache[str, tuple[Lexicon, Topics]] = Cache(1)
        self._annotators: Cache[str, Annotator] = Cache(1)

    def current(self) -> Annotator:
        revisions = current_revisions(self._database)
        return self._annotators.one(revisions.names, lambda: self._build(revisions.ontology))

    def _build(self, revision: str) -> Annotator:
        lexicon, topics = self._bases.one(revision, self._load)
        return Annotator(lexicon.extended(concepts.of_ontology(self._database, "learned")), topics, self._settings)

    def _load(self) -> tuple[Lexicon, Topics]:
        names = [listing.name for listing in ontologies.listed(self._database) if listing.origin != "learned"]
        stored = [sorted(concepts.of_ontology(self._database, name), key=lambda one: one.concept.uri) for name in names]
        relations = (relation for name in names for relation in concepts.relations(self._database, name))
        topics = [
            [concept for concept, _, same_as in part if concept.kind == "topic" and not concept.retired and not same_as]
            for part in stored
        ]
        return Lexicon([one for part in stored for one in part], relations), Topics(topics)
