"""What a rule that is made from one story could cover."""

from heapq import nlargest
from typing import Literal, NamedTuple

from graphrec.model import Item, Step
from graphrec.models.corpus import Corpus
from graphrec.models.features import Features
from graphrec.models.rules.facts import MATCHES
from graphrec.models.rules.wording import Condition, described, expression_of
from graphrec.models.terms import word_terms
from graphrec.query.analysis import tokens
from graphrec.query.syntax import quoted

Scope = Literal["subject", "subjects", "source and subject", "source", "author", "headline"]

SUBJECTS = 3
IN_HEADLINE = 2  # times; a rare name in the summary would otherwise outweigh what the story is about
HEADLINE_WORDS = 20


class Suggestion(NamedTuple):
    scope: Scope
    expression: str
    text: str  # such as "stories about Greenland"


def main_subjects(corpus: Corpus, item: Features) -> list[Step]:
    """The concepts that say most about an item, of those that it shares with any other."""
    vector, usage = corpus.read_idf(corpus.stats.batch([item])).vector(0), corpus.usage(item.concepts)
    shared = [uri for uri in vector if usage[uri].items > 1] or vector
    headline = dict(word_terms(item.title))

    def weight(uri: str) -> float:
        return vector[uri] * (IN_HEADLINE if any(stem in headline for stem, _ in word_terms(usage[uri].label)) else 1)

    return [Step(uri, usage[uri].label) for uri in nlargest(SUBJECTS, shared, key=weight)]


def suggestions(item: Item, subjects: list[Step]) -> list[Suggestion]:
    """The first is what "like this" means."""
    about = [Condition(False, "about", one.uri, one.label) for one in subjects]
    source, author = _named("source", item.source), _named("by", next(iter(item.authors), None))
    title = "title:" + quoted(" ".join(item.title.split()[:HEADLINE_WORDS]))
    scopes: list[tuple[Scope, list[Condition]]] = [("subject", [one]) for one in about]
    scopes += [
        ("subjects", about[1:] and about[:2]),
        ("source and subject", about and source and [about[0], *source]),
        ("author", author),
        ("source", source),
        ("headline", [Condition(False, MATCHES, title, title)] if tokens(item.title) else []),
    ]
    return [Suggestion(scope, expression_of(given), described(given)) for scope, given in scopes if given]


def _named(predicate: str, name: str | None) -> list[Condition]:
    return [Condition(False, predicate, name, name)] if name and tokens(name) else []
