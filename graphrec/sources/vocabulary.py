"""What the terms of SKOS, RDFS, OWL, schema.org, DBpedia and Wikidata mean to graphrec."""

import re
from urllib.parse import unquote

from graphrec.model import Kind, RelationType

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
SCHEMA = "http://schema.org/"
DCT = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"
FOAF = "http://xmlns.com/foaf/0.1/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
DBO = "http://dbpedia.org/ontology/"
WD = "http://www.wikidata.org/entity/"
WDT = "http://www.wikidata.org/prop/direct/"
WIKIBASE = "http://wikiba.se/ontology#"
IKOS = "http://cv.iptc.org/newscodes/ikos/"
OURS = "urn:graphrec:"
GR = OURS + "schema:"

TYPE = RDF + "type"
SKOS_CONCEPT = SKOS + "Concept"
# Terms of these languages describe an ontology, and are never concepts of it.
LANGUAGES = (RDF, RDFS, OWL, XSD, SKOS, SKOS_XL, WIKIBASE, GR)


def _schema(*names: str) -> tuple[str, ...]:
    return tuple(base + name for name in names for base in (SCHEMA, "https://schema.org/"))


# Predicates whose object is text, best first.
LABELS = (SKOS + "prefLabel", RDFS + "label", *_schema("name"), FOAF + "name", DCT + "title", DC + "title")
ALIASES = (SKOS + "altLabel", *_schema("alternateName"), DBO + "alias", OBO_IN_OWL + "hasExactSynonym")
DESCRIPTIONS = (
    *(SKOS + "definition", OBO + "IAO_0000115", *_schema("description"), DCT + "description", DC + "description"),
    *(RDFS + "comment", SKOS + "scopeNote", DBO + "abstract"),
)
CUE = SKOS + "hiddenLabel"
AMBIGUOUS = GR + "ambiguousLabel"
RETIRED = (OWL + "deprecated", IKOS + "retired")

# Predicates whose object is a resource.
XL_LABELS = {SKOS_XL + name: SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")}
MATCHES = frozenset((SKOS + "exactMatch", OWL + "sameAs", OWL + "equivalentClass", *_schema("sameAs"), WDT + "P2888"))
SUPERSEDED = _schema("supersededBy")
DEPRECATED_CLASS = OWL + "DeprecatedClass"
ABOUT = SCHEMA + "about"
REDIRECT = DBO + "wikiPageRedirects"
SUBCLASS = (RDFS + "subClassOf", WDT + "P279")
INSTANCE = (TYPE, WDT + "P31", WDT + "P106")
UNRELATED = frozenset((OWL + "disjointWith", OWL + "differentFrom", OWL + "complementOf", WDT + "P1889", *MATCHES))

UPWARD: dict[str, RelationType] = {
    **dict.fromkeys((*SUBCLASS, SKOS + "broader", SKOS + "broaderTransitive", SKOS + "broadMatch"), "BROADER"),
    **dict.fromkeys(INSTANCE, "INSTANCE_OF"),
    **dict.fromkeys((GR + "partOf", WDT + "P361", OBO + "BFO_0000050"), "PART_OF"),
    GR + "locatedIn": "LOCATED_IN",
}
DOWNWARD: dict[str, RelationType] = {
    **dict.fromkeys((SKOS + "narrower", SKOS + "narrowerTransitive", SKOS + "narrowMatch"), "BROADER"),
    **dict.fromkeys((WDT + "P527", DCT + "hasPart", *_schema("hasPart")), "PART_OF"),
}
# Any vocabulary's predicates, by their readable names.
PART_OF = frozenset(("part of", "is part of"))
CONTAINED_IN = frozenset(
    (
        *("located in", "location", "country", "continent", "state", "region", "county", "province", "subdivision"),
        *("contained in", "contained in place", "parent feature", "parent country", "is part of"),
    )
)

OUR_KINDS: dict[str, Kind] = {
    GR + "Person": "person",
    GR + "Organisation": "organisation",
    GR + "Place": "place",
    GR + "Thing": "thing",
}
CLASSES = frozenset((RDFS + "Class", OWL + "Class", DEPRECATED_CLASS))
OF_SKOS_CONCEPTS = frozenset((SKOS + "prefLabel", SKOS + "broader", SKOS + "narrower"))
# Apart from these, a type from one of the languages marks a property, a scheme, a label or the like.
CONCEPT_TYPES = frozenset(
    (
        *CLASSES,
        *OUR_KINDS,
        SKOS_CONCEPT,
        OWL + "NamedIndividual",
        OWL + "Thing",
        RDFS + "Resource",
        WIKIBASE + "Item",
    )
)
# Whatever has one of these is not a concept either.
NOT_OF_CONCEPTS = frozenset(
    (
        *(RDFS + "domain", RDFS + "range", RDFS + "subPropertyOf", OWL + "inverseOf", OWL + "equivalentProperty"),
        *(SKOS + "hasTopConcept", SKOS_XL + "literalForm", REDIRECT, DBO + "wikiPageDisambiguates"),
    )
)

# Wikidata's dumps seldom carry the labels of the properties and classes that they use.
WIKIDATA_NAMES = {
    "P6": "head of government",
    "P17": "country",
    "P19": "birth place",
    "P20": "death place",
    "P22": "father",
    "P25": "mother",
    "P26": "spouse",
    "P27": "citizenship",
    "P30": "continent",
    "P35": "head of state",
    "P36": "capital",
    "P37": "official language",
    "P39": "position held",
    "P40": "child",
    "P47": "borders",
    "P50": "author",
    "P54": "team",
    "P57": "director",
    "P58": "screenwriter",
    "P69": "educated at",
    "P86": "composer",
    "P101": "field of work",
    "P102": "party",
    "P106": "occupation",
    "P108": "employer",
    "P112": "founder",
    "P118": "league",
    "P119": "burial place",
    "P123": "publisher",
    "P127": "owner",
    "P131": "located in",
    "P135": "movement",
    "P136": "genre",
    "P138": "named after",
    "P140": "religion",
    "P159": "headquarters",
    "P161": "cast member",
    "P162": "producer",
    "P166": "award",
    "P169": "chief executive",
    "P170": "creator",
    "P172": "ethnic group",
    "P175": "performer",
    "P176": "manufacturer",
    "P178": "developer",
    "P264": "record label",
    "P276": "location",
    "P355": "subsidiary",
    "P407": "language",
    "P451": "partner",
    "P452": "industry",
    "P463": "member of",
    "P488": "chair",
    "P495": "country of origin",
    "P509": "cause of death",
    "P530": "diplomatic relation",
    "P551": "residence",
    "P569": "birth date",
    "P641": "sport",
    "P706": "located in",
    "P737": "influenced by",
    "P740": "formed in",
    "P749": "parent organisation",
    "P840": "set in",
    "P921": "main subject",
    "P1050": "medical condition",
    "P1056": "product",
    "P1082": "population",
    "P1303": "instrument",
    "P1412": "speaks",
    "P2348": "period",
    "P3095": "practised by",
    "P3373": "sibling",
    "Q5": "human",
    "Q515": "city",
    "Q6256": "country",
    "Q3624078": "sovereign state",
    "Q486972": "settlement",
    "Q5107": "continent",
    "Q43229": "organisation",
    "Q4830453": "business",
    "Q3918": "university",
}

_WIKIDATA = re.compile(r"https?://(?:www\.)?wikidata\.org/(?:entity|wiki|prop/direct)/([PQ]\d+)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CODE = re.compile(r"\d{5}|^[A-Za-z]{0,7}[-_.]?\d+$|^[\da-f-]{8,}\d[\da-f-]*$|__\d|^[\W\d_]*$")


def wikidata_id(uri: str) -> str | None:
    """The Q-id or P-id in a Wikidata URI."""
    return match[1] if "wikidata.org" in uri and (match := _WIKIDATA.fullmatch(uri)) else None


def last_part(uri: str) -> str:
    return re.split("[/#]" if "/" in uri else "[:#]", uri.rstrip("/#"))[-1]


def readable_name(uri: str) -> str:
    """The name that a URI spells, such as "Red Wine" for `…#RedWine`, or "" if it ends in a code."""
    if "dbpedia.org/resource/" in uri:  # a Wikipedia title, already written as people write it
        title = unquote(uri.partition("/resource/")[2]).removeprefix("Category:")
        return "" if "__" in title else title.replace("_", " ")
    name = unquote(last_part(uri))
    if _CODE.search(name) or uri.startswith("_:") or re.fullmatch(r"\w+://[^/]*/?", uri):
        return ""
    return name.replace("_", " ").strip() if "_" in name else _CAMEL_HUMP.sub(" ", name).replace("-", " ")
