"""With the operator's consent, Wikipedia and Wikidata give learned names their class, aliases and relations."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace

from graphrec.errors import FetchError
from graphrec.knowledge import cycles, names
from graphrec.knowledge.library import COMPLETE, mark_items_naming
from graphrec.model import Concept, Kind, Relation, RelationType
from graphrec.settings import Settings
from graphrec.sources.kinds import commonest, kind_of_class
from graphrec.sources.vocabulary import WIKIDATA_NAMES
from graphrec.sources.wikimedia import MAX_IDS, BusyError, Entity, Wikimedia
from graphrec.store import concepts, ontologies, population
from graphrec.store.database import Database
from graphrec.store.population import NAME

log = logging.getLogger(__name__)

MISS_DAYS = 90  # how long a name that Wikipedia lacks is not asked about again
REST_SECONDS = 600  # after a failure, or a crash during a request
MAX_PAUSE_SECONDS = 7 * 86_400
MAX_ALIASES = 20

_HUMAN = "Q5"
_CLASSES = ("P31", "P106", "P452", "P641")  # class, occupation, industry, sport
_RELATIONS: dict[str, RelationType] = {
    **dict.fromkeys(_CLASSES, "INSTANCE_OF"),
    **dict.fromkeys(("P17", "P131"), "LOCATED_IN"),
    **dict.fromkeys(("P54", "P118", "P749"), "PART_OF"),  # team, league, parent organisation
    **dict.fromkeys(("P27", "P102", "P108", "P112", "P127", "P159", "P169", "P176", "P178", "P463"), "RELATED"),
}


def enrich(database: Database, settings: Settings) -> None:
    """Ask about every name that waits. After a failure they go on waiting, for a later import."""
    wikimedia = Wikimedia(settings.wikimedia_contact, settings.wikipedia_api, settings.wikidata_api)
    while population.unasked(database, MISS_DAYS, 1) and population.reserve_wikimedia(database, REST_SECONDS):
        try:
            _enrich(database, wikimedia, population.unasked(database, MISS_DAYS, MAX_IDS))
        except FetchError as error:
            log.warning("Learned names will be looked up later: %s", error)
            pause = error.seconds if isinstance(error, BusyError) else REST_SECONDS
            population.release_wikimedia(database, min(pause, MAX_PAUSE_SECONDS))
            return
        population.release_wikimedia(database, 0)


def _enrich(database: Database, wikimedia: Wikimedia, learned: list[Concept]) -> None:
    articles = wikimedia.articles([concept.label for concept in learned])
    entities = wikimedia.entities(article.entity for article in articles.values())
    class_ids = (id for entity in entities.values() for name in _CLASSES for id in entity.claims.get(name, ()))
    classes = {id: found.label for id, found in wikimedia.entities(class_ids, labels_only=True).items()}
    found: dict[Concept, Entity] = {}
    for concept in learned:
        if (article := articles.get(concept.label)) and (entity := entities.get(article.entity)):
            kind = _kind(entity, classes) or concept.kind
            # A person's name may redirect to an event or a firm that they are known for.
            if not article.redirected or (kind == "person") == (concept.kind == "person") == _is_human(entity):
                found[_enriched(concept, entity, kind)] = entity
    if found:
        _store(database, found, classes)
    population.asked(database, (concept.uri for concept in learned))


def _is_human(entity: Entity) -> bool:
    return _HUMAN in entity.claims.get("P31", ())


def _kind(entity: Entity, classes: Mapping[str, str]) -> Kind | None:
    if _is_human(entity):
        return "person"
    by_class = commonest(kind_of_class(classes.get(id, "")) for id in entity.claims.get("P31", ()))
    kind = by_class or kind_of_class(entity.description)
    return "thing" if kind == "topic" else kind


def _enriched(concept: Concept, entity: Entity, kind: Kind) -> Concept:
    """An alias of one word, such as a surname, counts only where the text supports it."""
    others = [name for name in dict.fromkeys((entity.label, *entity.aliases)) if name and name != concept.label]
    return replace(
        concept,
        kind=kind,
        description=entity.description,
        wikidata=entity.id,
        aliases=tuple(others[:MAX_ALIASES]),
        ambiguous=tuple(name for name in others[:MAX_ALIASES] if " " not in name),
    )


def _store(database: Database, found: Mapping[Concept, Entity], classes: Mapping[str, str]) -> None:
    ids = {id for entity in found.values() for name in _RELATIONS for id in entity.claims.get(name, ())}
    known = population.by_wikidata(database, ids | {entity.id for entity in found.values()})
    for concept, entity in found.items():
        known.setdefault(entity.id, concept.uri)
    for id in classes.keys() - known.keys():
        if (topic := names.named(database, classes[id])) and topic.kind == "topic":
            known[id] = topic.uri
    known.pop(_HUMAN, None)

    relations = {relation for concept, entity in found.items() for relation in _relations(concept, entity, known)}
    links = {c.uri: known[entity.id] for c, entity in found.items() if known.get(entity.id, c.uri) != c.uri}
    ontologies.update_concepts(database, NAME, "learned", found)
    ontologies.link(database, links)
    added = relations - set(concepts.relations(database, NAME))
    ontologies.save_relations(database, NAME, added.difference(cycles.closing(database, NAME, sorted(added, key=repr))))
    if relations or links:
        ontologies.record(database, NAME, "learned", COMPLETE)
    else:
        population.learn(database, {})
    mark_items_naming(database, found)


def _relations(concept: Concept, entity: Entity, known: Mapping[str, str]) -> Iterator[Relation]:
    for name, kind in _RELATIONS.items():
        for id in entity.claims.get(name, ()):
            if known.get(id, concept.uri) != concept.uri:
                fitting = "RELATED" if kind == "LOCATED_IN" and concept.kind != "place" else kind
                yield Relation(concept.uri, fitting, known[id], WIKIDATA_NAMES.get(name))
