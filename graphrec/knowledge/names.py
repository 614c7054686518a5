"""Finds the concepts that a person's words name."""

from typing import NamedTuple

from graphrec import checks
from graphrec.annotation.inflection import is_common_word
from graphrec.annotation.senses import ORIGINS, Sense, as_spelt, senses
from graphrec.errors import NotFoundError
from graphrec.model import Concept
from graphrec.query.tree import Expression, terms
from graphrec.store import concepts, lucene
from graphrec.store.concepts import Found
from graphrec.store.database import Database
from graphrec.words import STOP_WORDS, WORD, bare, singular, stem, words

MAX_WORDS = 12  # a longer text is not a name
NAMESAKES = 50  # concepts that are looked at for one name
_ROLES = ("name", "ambiguous", "translation", "cue")


class Part(NamedTuple):
    """A run of a text's words, and the concept that it names, if any. A cue only points to its concept."""

    text: str
    concept: Concept | None = None
    cue: bool = False


def parse(database: Database, text: str, user: str | None = None) -> list[Part]:
    """The text cut into the longest names, and the words between them. Stop words are dropped."""
    queries = name_queries(text)
    return parts_of(text, concepts.find(database, queries, NAMESAKES, user) if queries else [])


def name_queries(text: str) -> list[str]:
    """A Lucene query for each run of the text's words that could be a name."""
    return [lucene.key_query("_".join(key)) for key in set(_keys(words(text)).values())]


def _keys(spelt: list[str]) -> dict[tuple[int, int], tuple[str, ...]]:
    """By where each run starts and ends, the longest first."""
    sizes = range(len(spelt), 0, -1) if len(spelt) <= MAX_WORDS else ()
    spans = ((first, first + size) for size in sizes for first in range(len(spelt) - size + 1))
    return {span: tuple(map(stem, spelt[slice(*span)])) for span in spans}


def parts_of(text: str, found: list[Found]) -> list[Part]:
    """As `parse`, from the concepts that `name_queries` found."""
    starts, written = [word.start() for word in WORD.finditer(text)], WORD.findall(text)
    if not (keys := _keys(spelt := words(text))):
        return [Part(word) for word in written if bare(word) not in STOP_WORDS]
    known = [sense for named, concept, _ in found for sense in senses(named, concept)]

    parts: dict[int, Part] = {}
    free = set(range(len(spelt)))
    for first, last in keys:
        typed, run = " ".join(written[first:last]), spelt[first:last]
        if not free.issuperset(range(first, last)):
            continue
        if len(spelt) > len(run) == 1 and run[0] in STOP_WORDS and not typed.isupper():
            continue
        whole = len(run) == len(spelt)
        fitting = [sense for sense in known if sense.key == keys[first, last] and _can_mean(run, sense, whole)]
        if fitting := as_spelt(fitting, text, starts[first]):
            best = min(fitting, key=lambda sense: _preference(typed, run, sense))
            parts[first] = Part(typed, best.concept, best.role == "cue" and best.concept.kind != "place")
            free.difference_update(range(first, last))
        elif len(run) == 1:
            parts[first] = Part(typed)
    return [parts[first] for first in sorted(parts)]


def named(database: Database, text: str, user: str | None = None) -> Concept | None:
    """The concept that has this URI, or that the whole text names."""
    if ":" in text and (concept := concepts.get(database, text, user)):
        return concept
    match parse(database, text, user):
        case [Part(_, concept, cue=False)]:
            return concept
    return None


def required(database: Database, text: str, user: str | None = None) -> Concept:
    if concept := named(database, text, user):
        return concept
    nearest = ", ".join(concept.label for concept in complete(database, text, 3, user))
    advice = f"The nearest are: {nearest}." if nearest else "Try other words."
    raise NotFoundError(f"No concept is called {text[:100]!r}. {advice}")


def checked(database: Database, expression: Expression, user: str | None) -> Expression:
    """The same, once each concept in it is known to exist."""
    for term in terms(expression, wanted=None):
        if term.field == "about":
            required(database, term.text, user)
    return expression


def _can_mean(run: list[str], sense: Sense, whole: bool) -> bool:
    if sense.role == "translation" and sense.origin == "bundled":
        # Whoever types `island` does not mean the German for Iceland.
        known = whole or sense.concept.prominence >= 0.5
        return known and tuple(run) == sense.words and not is_common_word(" ".join(run), "en")
    # People type without capitals, so a word among others is too easily some small town.
    if not whole and len(run) == 1 and sense.spelling != "common" and sense.concept.prominence < 0.5:
        return False
    if sense.spelling == "common" and list(map(singular, run)) == list(map(singular, sense.words)):
        return True
    return sense.inflects_to(run)


def _preference(typed: str, run: list[str], sense: Sense) -> tuple[object, ...]:
    return (
        sense.role == "cue" and sense.concept.kind != "place",
        ORIGINS.index(sense.origin),
        sense.concept.kind == "place" and sense.concept.prominence < 0.5,
        list(map(singular, run)) != list(map(singular, sense.words)),
        typed.isupper() != (sense.spelling == "acronym"),
        words(sense.concept.label) != list(sense.words),
        _ROLES.index(sense.role),
        -sense.concept.prominence,
        sense.concept.kind != "topic",
        sense.name != sense.concept.label,
        sense.concept.uri,
    )


def complete(database: Database, text: str, limit: int, user: str | None = None) -> list[Concept]:
    """Concepts whose names are, begin with or resemble the text, best first."""
    from rapidfuzz import fuzz

    checks.number(limit, "The limit", 1, 10_000)
    typed = words(checks.text(text, "A name"))[:MAX_WORDS]
    if not typed:
        return []
    wanted = " ".join(typed)
    scores: dict[Concept, float] = {}
    for stored, concept, _ in concepts.find(database, [lucene.completion_query(typed)], max(200, limit), user):
        for sense in senses(stored, concept):
            if sense.role in ("name", "ambiguous"):
                name = " ".join(sense.words)
                score = fuzz.ratio(wanted, name) + 40 * name.startswith(wanted) + 20 * (f" {wanted}" in f" {name}")
                score += 25 * concept.prominence + 8 * (sense.name == concept.label) - 10 * ORIGINS.index(sense.origin)
                scores[concept] = max(score + 8 * (concept.kind == "topic"), scores.get(concept, -100))
    exact = named(database, text, user)
    ranked = sorted(scores, key=lambda concept: (-scores[concept], concept.uri))
    return list(dict.fromkeys([exact, *ranked] if exact else ranked))[:limit]
