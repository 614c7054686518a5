"""Decides which of an RDF file's subjects are concepts, and what each is called."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from graphrec.sources import vocabulary as v
from graphrec.sources.rdf import Resource
from graphrec.sources.text import one_line, tidy

_ROLES = (v.LABELS, v.ALIASES, v.DESCRIPTIONS, (v.CUE,), (v.AMBIGUOUS,))
_ROLE = {predicate: role for role, predicates in enumerate(_ROLES) for predicate in predicates}
_RANK = {predicate: rank for rank, predicate in enumerate(_ROLE)}
_NAMES = frozenset((*v.LABELS, *v.ALIASES))
_NEVER_CONCEPTS = ("_:", *v.LANGUAGES)
_BRACKETED = re.compile(r"(.+) \([^()]+\)")
# Wikidata's exports describe their own statements, references and pages too.
_WIKIDATA_METADATA = re.compile(r"https?://www\.wikidata\.org/(?!(entity|wiki)/Q\d+$)")


class ConceptTexts(NamedTuple):
    """A concept's texts, named as in `Concept`."""

    label: str
    description: str
    aliases: tuple[str, ...]
    cues: tuple[str, ...]
    ambiguous: tuple[str, ...]
    translations: tuple[str, ...]
    labelled: bool  # the label is no stand-in


def candidates(resources: Mapping[str, Resource]) -> dict[str, Resource]:
    """The subjects that are concepts if they have a name: not properties, schemes, labels or blank nodes."""
    predicates = {link[0] for resource in resources.values() for link in resource.links}
    predicates |= {text[0] for resource in resources.values() for text in resource.texts}
    matched = {link[1] for resource in resources.values() for link in resource.links if link[0] in v.MATCHES}
    return {
        uri: resource
        for uri, resource in resources.items()
        if not uri.startswith(_NEVER_CONCEPTS)
        and uri not in predicates
        and not _WIKIDATA_METADATA.match(uri)
        and not _is_schema_term(resource)
        and not (uri in matched and _is_stub(resource))
    }


def gather_labels(resources: Mapping[str, Resource]) -> None:
    """Give each subject the names that are kept elsewhere: on SKOS-XL labels, and as DBpedia's redirects."""
    for uri, resource in resources.items():
        for predicate, target in resource.links:
            if predicate in v.XL_LABELS and target in resources:
                forms = [text for text in resources[target].texts if text[0] == v.SKOS_XL + "literalForm"]
                resource.texts += [(v.XL_LABELS[predicate], text, language) for _, text, language in forms]
            elif predicate == v.REDIRECT and target in resources:
                resources[target].texts.append((v.ALIASES[0], v.readable_name(uri), ""))


def concept_texts(uri: str, resource: Resource) -> ConceptTexts:
    """English names come first, then other languages, then the URI's own. The label is "" if there is none."""
    english: tuple[list[str], ...] = ([], [], [], [], [])
    foreign: list[tuple[str, str]] = []
    known = [text for text in resource.texts if text[0] in _RANK]
    known.sort(key=_precedence)
    for predicate, text, language in known:
        if language in ("en", "", "mul") or language.startswith("en-"):
            if text := tidy(text):
                english[_ROLE[predicate]].append(text.replace("\n", " "))
        elif predicate in _NAMES and (text := tidy(text)):
            foreign.append((text.replace("\n", " "), language))

    labels, aliases, descriptions, cues, ambiguous = english
    label = labels[0] if labels else _fallback_label(uri, aliases, foreign)
    if "dbpedia.org/resource/" in uri and (title := _BRACKETED.fullmatch(label)):
        ambiguous.append(title[1])  # Wikipedia brackets exactly the titles that have other senses.
    elif uri.endswith(f"schema.org/{label}"):
        label = v.readable_name(uri) or label  # schema.org has labels such as "NewsArticle".
    return ConceptTexts(
        label,
        one_line(descriptions[0]) if descriptions else "",
        _distinct([name for name in labels + aliases if name != label]),
        _distinct(cues),
        _distinct(ambiguous),
        _distinct([f"{text}@{language}" for text, language in foreign]),
        bool(labels),
    )


def is_retired(resource: Resource) -> bool:
    for predicate, target in resource.links:
        if predicate in v.SUPERSEDED or target == v.DEPRECATED_CLASS:
            return True
    return any(text[1].lower() not in ("false", "0") for text in resource.texts if text[0] in v.RETIRED)


def _precedence(text: tuple[str, str, str]) -> int:
    return 2 * _RANK[text[0]] + (text[2] != "en")


def _fallback_label(uri: str, aliases: list[str], foreign: list[tuple[str, str]]) -> str:
    if uri.startswith(v.OURS):  # A mention of a bundled concept must not rename it.
        return ""
    if "dbpedia.org/resource/" in uri:
        return v.readable_name(uri)
    return aliases[0] if aliases else foreign[0][0] if foreign else v.readable_name(uri)


def _is_schema_term(resource: Resource) -> bool:
    for predicate, target in resource.links:
        if predicate in v.NOT_OF_CONCEPTS:
            return True
        if predicate == v.TYPE and target.startswith(v.LANGUAGES) and target not in v.CONCEPT_TYPES:
            return True
        if predicate == v.ABOUT and v.wikidata_id(target):  # a Wikipedia page about an entity
            return True
    return not v.NOT_OF_CONCEPTS.isdisjoint([text[0] for text in resource.texts])


def _is_stub(resource: Resource) -> bool:
    """Whether it is only declared, as schema.org does with other vocabularies' classes."""
    return not resource.texts and all(predicate == v.TYPE for predicate, _ in resource.links)


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts)) if texts else ()
