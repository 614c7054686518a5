"""Works out what must be written to bring a stored ontology up to date. Nothing is written here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from urllib.parse import quote

from graphrec.knowledge import cycles
from graphrec.model import Concept, Ontology, Relation, Skip
from graphrec.runtime.memory import uncollected
from graphrec.sources.uris import TAXONOMIES
from graphrec.sources.vocabulary import readable_name
from graphrec.store import concepts, ontologies
from graphrec.store.database import Database
from graphrec.store.rows import digest

MAX_URI = 2000  # characters; Neo4j's index keys end at 8 kB


@dataclass(frozen=True, slots=True)
class Changes:
    given: dict[str, Concept]  # by URI, as they are to be stored
    new: list[Concept]
    changed: list[tuple[Concept, Concept]]  # as it is, and as it is to be
    gone: list[Concept]
    kept: set[str]  # the stored concepts that were not given, and stay
    added: list[Relation]
    dropped: list[Relation]
    cyclic: list[Relation]  # left out, since each would close a cycle
    skipped: list[Skip]

    def __bool__(self) -> bool:
        return bool(self.new or self.changed or self.gone or self.added or self.dropped)

    @property
    def is_all_new(self) -> bool:
        return len(self.new) == len(self.given) > 0 and not (self.gone or self.kept or self.dropped)


def proxy_uri(uri: str, ontology: str) -> str:
    """The URI under which an ontology keeps what it says of another's concept."""
    return f"{uri}@{quote(ontology, safe='')}"


@uncollected()
def changes(database: Database, name: str, ontology: Ontology, *, merge: bool, acyclic: bool = True) -> Changes:
    """Without `merge`, the stored ontology is to equal this one. With it, what this one does not mention stays."""
    digests = ontologies.digests(database, name)
    ontology = _storable(database, name, ontology, digests.keys() if merge else ())
    given = {concept.uri: concept for concept in ontology.concepts}
    differing = (uri for uri in given if uri in digests and digests[uri] != digest(given[uri]))
    stored = ontologies.stated(database, differing)
    if merge:
        given |= {old.uri: _merged(old, given[old.uri], old.uri not in ontology.unlabelled) for old in stored}
    absent = digests.keys() - given.keys()

    stated = set(concepts.relations(database, name))
    added = dict.fromkeys(relation for relation in ontology.relations if relation not in stated)
    unstated, described = stated.difference(ontology.relations), given.keys() - ontology.unlabelled
    cyclic: list[Relation] = []
    while True:
        dropped = _superseded(unstated, (one for one in added if one.source in described)) if merge else unstated
        if not (closing := cycles.closing(database, name, added, dropped) if acyclic else []):
            break
        # A concept that cannot have its new parent keeps the old one, which may close another cycle.
        cyclic += closing
        for relation in closing:
            del added[relation]
    return Changes(
        given=given,
        new=[concept for uri, concept in given.items() if uri not in digests],
        changed=[(old, given[old.uri]) for old in stored if old != given[old.uri]],
        gone=[] if merge else ontologies.stated(database, sorted(absent)),
        kept=absent if merge else set(),
        added=list(added),
        dropped=sorted(dropped, key=repr),
        cyclic=cyclic,
        skipped=ontology.skipped,
    )


def _storable(database: Database, name: str, ontology: Ontology, staying: Collection[str]) -> Ontology:
    """What an ontology says of another's concept goes on an equivalent of its own, so it can be removed again."""
    wanted = {c.uri: c for c in ontology.concepts if c.label and len(c.uri) <= MAX_URI}
    too_long = [Skip(c.label, "its URI is too long") for c in ontology.concepts if len(c.uri) > MAX_URI]
    ends = {end for source, _, target, _ in ontology.relations for end in (source, target)}
    owners = ontologies.owners(database, ends | wanted.keys())
    others = {uri for uri, owner in owners.items() if owner != name}
    proxies = {uri: proxy for uri in others if (proxy := proxy_uri(uri, name)) in staying or uri in wanted}
    known = others.union(wanted, staying)
    orphans = [
        Skip(wanted[source].label, f"it is kept without its parent {target!r}, which is no concept's URI")
        for source, kind, target, _ in ontology.relations
        if source in wanted and target not in known and _is_own_parent(source, kind, target)
    ]
    for uri in proxies.keys() & wanted.keys():
        concept = wanted.pop(uri)
        wanted[proxies[uri]] = replace(concept, uri=proxies[uri], matches=(uri, *concept.matches))
    relations = [one for one in ontology.relations if one.source != one.target and {one.source, one.target} <= known]
    if proxies:
        relations = [Relation(proxies.get(a, a), kind, proxies.get(b, b), word) for a, kind, b, word in relations]
    unlabelled = frozenset(proxies.get(uri, uri) for uri in ontology.unlabelled)
    skipped = ontology.skipped + too_long + orphans
    return Ontology(list(wanted.values()), list(dict.fromkeys(relations)), skipped, unlabelled)


def _is_own_parent(source: str, kind: str, target: str) -> bool:
    """RDF may well speak of what lies elsewhere. But a parent in a table, or in its own namespace, should be found."""
    return source.startswith(TAXONOMIES) or (kind == "BROADER" and _namespace(source) == _namespace(target))


def _namespace(uri: str) -> str:
    return uri[: max(map(uri.rfind, "/#:")) + 1]


def _merged(old: Concept, new: Concept, labelled: bool) -> Concept:
    """A part of an ontology says less of a concept than the whole did, and its reader guesses from less."""
    label = new.label if labelled or _languages(old) & _languages(new) else old.label
    # A stand-in for a label is a translation, the end of a URI, or else an alias.
    is_alias = not (labelled or _languages(new) or new.label in map(readable_name, (new.uri, *new.matches)))
    aliases = _union(old.aliases, (new.label, *new.aliases) if is_alias else new.aliases)
    return Concept(
        uri=old.uri,
        label=label,
        kind=old.kind if new.kind in ("topic", "thing") else new.kind,
        description=new.description or old.description,
        wikidata=new.wikidata or old.wikidata,
        aliases=tuple(alias for alias in aliases if alias != label),
        cues=_union(old.cues, new.cues),
        ambiguous=_union(old.ambiguous, new.ambiguous),
        translations=_union(old.translations, new.translations),
        matches=_union(old.matches, new.matches),
        prominence=max(old.prominence, new.prominence),
        retired=new.retired or (old.retired and not labelled),
    )


def _languages(concept: Concept) -> set[str]:
    """Those other than English that its label is in."""
    names = (tagged.rpartition("@") for tagged in concept.translations)
    return {language for name, _, language in names if name == concept.label}


def _union(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(old + new))


def _superseded(unstated: Iterable[Relation], added: Iterable[Relation]) -> set[Relation]:
    """A concept that is given a new parent has moved, and leaves those of that type that are not given again."""
    moved = {(source, kind) for source, kind, _, _ in added if kind in cycles.HIERARCHY}
    return {relation for relation in unstated if (relation.source, relation.type) in moved}
