"""Population: a name that recurs in the items, and that no ontology has, becomes a concept."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.english import english
from graphrec.annotation.lexicon import Lexicon
from graphrec.annotation.tokens import tokenise
from graphrec.background import Background, Job, JobKind
from graphrec.knowledge.candidates import Report, candidates, is_piece, passages, prose
from graphrec.knowledge.recognition import kinds
from graphrec.model import Concept, Item, Kind
from graphrec.settings import Settings
from graphrec.store import population
from graphrec.store.database import Database
from graphrec.store.marking import mark_mentioning
from graphrec.words import signs, words

PREFIX = "urn:graphrec:learned:"
MAX_CONTENT = 3000  # characters; an article has named whom it is about by then
ITEMS_PER_STORY = 8  # how many items are read for each distinct story that a name needs
PROMINENCE = 0.4


def populate(
    database: Database, settings: Settings, background: Background, annotators: Annotators, items: Sequence[Item]
) -> None:
    """Called for each batch of stored, searchable items, just before they are annotated."""
    if not (stories := settings.population_items):
        return
    texts = (prose(item.title, item.summary, item.content[:MAX_CONTENT]) for item in items)
    names = sorted({name for text in texts for name in candidates(text)})
    lexicon = annotators.current().lexicon
    unknown = (name for name in names if _is_unknown(name, lexicon))
    if uses := population.recurring(database, unknown, stories, ITEMS_PER_STORY * stories):
        _learn(database, annotators, uses, stories)
    if settings.wikimedia_contact.strip():
        from graphrec.knowledge.enrichment import enrich

        background.run(Job(JobKind.ENRICH_CONCEPTS), lambda: enrich(database, settings))


def _is_unknown(name: str, lexicon: Lexicon) -> bool:
    tokens = tokenise(name)
    if not tokens or (len(tokens) == 1 and (len(name) < 3 or english().knows(tokens[0]))):
        return False
    return not any(match.last - match.first == len(tokens) for match in lexicon.matches(tokens))


def _hides(name: str, lexicon: Lexicon) -> bool:
    """Whether it would take its words from a known name, as `Lenovo Group` would from Lenovo."""
    senses = (sense for match in lexicon.matches(tokenise(name)) for sense in match.senses)
    return any(sense.spelling != "common" and sense.concept.kind not in ("place", "person") for sense in senses)


def _learn(database: Database, annotators: Annotators, uses: Mapping[str, list[str]], stories: int) -> None:
    """Judge the names by the items that use them. Each step is safe to repeat, and the verdicts are noted last."""
    texts = population.texts(database, {id for ids in uses.values() for id in ids}, MAX_CONTENT)
    reports = {id: Report(text) for id, text in texts.items()}
    evidence = {name: [reports[id] for id in ids if id in reports] for name, ids in uses.items()}
    found = {name: passages(name, evidence[name]) for name in uses if not is_piece(name, evidence[name])}
    named = kinds({name: used for name, used in found.items() if len(used) >= stories})
    lexicon = annotators.current().lexicon
    if learned := {name: kind for name, kind in named.items() if kind == "person" or not _hides(name, lexicon)}:
        mark_mentioning(database, learned)
        annotators.add(population.learn(database, [_concept(name, kind) for name, kind in learned.items()]))
    # A learned name is settled, so it stays away if a user removes it. Any other waits for more evidence.
    waits = {name: len(ids) + 1 + len(ids) // 4 for name, ids in uses.items()}
    population.postpone(database, waits | dict.fromkeys(learned, population.NEVER))


def _concept(name: str, kind: Kind) -> Concept:
    return Concept(PREFIX + quote("-".join(words(name)) + signs(name)), name, kind, prominence=PROMINENCE)
