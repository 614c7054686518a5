"""Reads a taxonomy kept in a table, with a parent column or with one column per level."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote, unquote, urlsplit

from graphrec.errors import InputError
from graphrec.model import Concept, Ontology, Relation, Skip
from graphrec.sources.documents import Document
from graphrec.sources.ids import whole, with_whole_ids
from graphrec.sources.tables import Columns, Row, read_table
from graphrec.sources.text import one_line
from graphrec.sources.uris import TAXONOMIES, slug, unused
from graphrec.sources.values import MAX_ID_LENGTH, as_names, as_text, is_placeholder, shown

_LEVELS = {
    **{f"level{n}": f"tier{n} l{n} category{n}" for n in range(10)},
    **dict.fromkeys(("category", "subcategory", "subsubcategory", "topic", "subtopic", "subsubtopic"), ""),
}
_COLUMNS = Columns(
    id="unique_id concept_id term_id code identifier",
    label="pref_label preferred_label preferred_term name term concept title",
    aliases="alias synonyms synonym alt_label alt_labels alternative_labels also_known_as keywords",
    description="definition scope_note",
    parent="parent_id parents parent_code parent_label parent_name parent_category broader broader_term",
    **_LEVELS,
)
_PARENT = re.compile("parent|broader", re.IGNORECASE)  # how any other name of that column starts
_NONE = Ontology([], [])


class _Term(NamedTuple):
    place: str
    path: tuple[str, ...]  # labels from the top level down to its own
    id: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""
    parents: str = ""


def read_taxonomy(document: Document, name: str = "", stored: Ontology = _NONE, *, partial: bool = False) -> Ontology:
    """URIs are made of `name` and each id, or else label, so importing the table again updates its concepts.

    `stored` is what earlier tables of this name gave. A `partial` table adds to that, and may find its parents there.
    """
    name = name or unquote(urlsplit(document.url).path).rpartition("/")[2].partition(".")[0]
    base = f"{TAXONOMIES}{slug(name)}:"
    labels = {concept.uri: concept.label for concept in stored.concepts}
    staying = labels if partial else {}
    skipped: list[Skip] = []
    table = read_table(document, _COLUMNS)
    table = with_whole_ids(table, ["id"], lambda _, ids: any(base + quote(id, safe="") in labels for id in ids))
    terms = list(_terms(table(), document.name, skipped))
    if not terms:
        raise InputError(f"{document.name} has no concepts; give a header and rows with labels")
    uris = _uris(terms, base, stored, staying)

    concepts: dict[str, Concept] = {}
    relations: list[Relation] = []
    kept: list[tuple[str, _Term]] = []
    for term in terms:
        uri = base + quote(term.id, safe="") if term.id else uris[_folded(term.path)]
        concept = concepts.get(uri, Concept(uri, term.path[-1]))
        if len(uri) > MAX_ID_LENGTH:
            skipped.append(Skip(term.place, f"its id or label makes a URI of more than {MAX_ID_LENGTH:,} characters"))
        elif _key(concept.label) != _key(term.path[-1]):
            skipped.append(Skip(term.place, f"its id already belongs to {shown(concept.label)}"))
        else:
            aliases = tuple(dict.fromkeys(concept.aliases + term.aliases))
            concepts[uri] = replace(concept, aliases=aliases, description=concept.description or term.description)
            kept.append((uri, term))

    known = staying | {uri: concept.label for uri, concept in concepts.items()}
    named = _by_label(staying) | _by_label({uri: known[uri] for uri in concepts})

    def find(parent: str) -> set[str]:
        """By id or else by label, as written or else as a whole number."""
        for written in (parent, whole(parent)):
            by_id, by_label = base + quote(written, safe=""), named.get(_key(written))
            if by_id in known and not (by_label and by_id == base + slug(known[by_id])):
                return {by_id}
            if by_label:
                return by_label
        return set()

    for uri, term in kept:
        parents = [uris[_folded(term.path[:-1])]] if len(term.path) > 1 else []
        listed = () if is_placeholder(term.parents) or whole(term.parents) == "0" else as_names(term.parents)
        for parent in [term.parents] if find(term.parents) else listed:
            found = find(parent) or ({parent} if re.match(r"urn:|https?://", parent) else set())
            if len(found - {uri}) == 1:
                parents += found - {uri}
            elif found != {uri}:
                fault = "names several rows; use ids" if found else "has no row of its own; add one"
                skipped.append(Skip(term.place, f"it is kept without its parent {shown(parent)}, which {fault}"))
        relations += [Relation(uri, "BROADER", parent) for parent in parents if parent != uri]
    return Ontology(list(concepts.values()), list(dict.fromkeys(relations)), skipped)


def _terms(rows: Iterable[Row], name: str, skipped: list[Skip]) -> Iterator[_Term]:
    """Each row, after the levels above it. Blank levels on the left repeat the row before, as in an outline."""
    above: list[str] = []
    for row in rows:
        parents = (value for column, value in row.further.items() if _PARENT.match(str(column)))
        fields = {"parent": next(parents, ""), **row.fields}
        text = {field: one_line(as_text(value)) for field, value in fields.items()}
        levels = [text[level] for level in _LEVELS if level in text]
        if not (row.fault or levels or "label" in text):
            raise InputError(f"{name} has no column for labels; name one 'label', or name them 'level 1', 'level 2'…")
        if any(levels):
            blanks = next(depth for depth, label in enumerate(levels) if label)
            above = levels = above[:blanks] + levels[len(above[:blanks]) :]
        path = [label for label in levels if label]
        if text.get("label") and [text["label"]] != path[-1:]:
            path.append(text["label"])
        if not path:
            skipped.append(Skip(row.place, row.fault or "it has no label"))
            continue
        yield from (_Term(row.place, tuple(path[:depth])) for depth in range(1, len(path)))
        aliases = tuple(alias for alias in as_names(row.fields.get("aliases")) if alias != path[-1])
        yield _Term(row.place, tuple(path), text.get("id", ""), aliases, text.get("description", ""), text["parent"])


def _uris(terms: list[_Term], base: str, stored: Ontology, staying: Iterable[str]) -> dict[tuple[str, ...], str]:
    """Each path's URI: by its id, or else the one that it has had, or else by all of its labels.

    "Other" may stand under many parents.
    """
    uris = {_folded(term.path): base + quote(term.id, safe="") for term in terms[::-1] if term.id}
    taken = {base + quote(term.id, safe="") for term in terms if term.id}
    paths = {_folded(term.path): base + "/".join(map(slug, term.path)) for term in terms}
    named = _by_label({concept.uri: concept.label for concept in stored.concepts})
    children: dict[str | None, set[str]] = defaultdict(set)
    for source, kind, target, _ in stored.relations:
        if kind == "BROADER" and target.startswith(base):
            children[target].add(source)
    lower = set[str]().union(*children.values()) if any(len(path) > 1 for path in paths) else set()
    for path, plain in paths.items():
        if path not in uris:
            namesakes = named.get(path[-1], set())
            found = namesakes & children[uris.get(path[:-1])] if len(path) > 1 else namesakes - lower
            if len(found := (found if len(found) == 1 else namesakes & {plain}) - taken) == 1:
                uris[path] = found.pop()
                taken.add(uris[path])
    taken.update(staying)
    for path, plain in paths.items():
        if path not in uris:
            uris[path] = unused(plain, taken)
            taken.add(uris[path])
    return uris


def _by_label(labels: Mapping[str, str]) -> dict[str, set[str]]:
    named = defaultdict(set)
    for uri, label in labels.items():
        named[_key(label)].add(uri)
    return dict(named)


def _folded(path: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_key, path))


def _key(label: str) -> str:
    """An accent may be part of its letter or follow it, by the program that saved the table."""
    return normalize("NFC", label.casefold())
