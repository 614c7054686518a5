"""Finds the names in a query that the graph lacks. Cypher takes them without complaint, and matches nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from graphrec.store.database import Database
from graphrec.store.explorer.guard import language
from graphrec.store.explorer.schema import Element, has_property, read_entry

MAX_NAMES = 20  # of each kind that are looked into
ALIKE = 70  # out of 100, for a name to be suggested
NOUNS = {
    "label": "node has the label",
    "type": "relationship has the type",
    "key": "node or relationship has the property",
}
STATUSES = {"01N50": "label", "01N51": "type", "01N52": "key"}  # of Neo4j's warnings

_PROSE = re.compile(r"""'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|//[^\n]*+|/\*.*?(?:\*/|\Z)""", re.DOTALL)
# A node or a relationship with one label or type, such as `(item:Item {id: $id})` or `-[about:ABOUT]`.
_PATTERN = re.compile(
    r"(?:(?<!\w)(\()|-\s*+\[)\s*+(\w*+)\s*+:\s*+(\w++)\s*+(?:\{([^{}]*+)\}|[)\]]|WHERE\b)", re.IGNORECASE
)


def hints(database: Database, query: str, whole: str, parameters: Mapping[str, Any]) -> tuple[str, ...]:
    """`whole` is the query with its includes, whose names the user did not write and gets no hint about."""
    code = _PROSE.sub(" ", query)
    known = dict(zip(NOUNS, database.read("explorer/names")[0], strict=True))
    patterns = list(_patterns(code))
    missing: dict[tuple[str, str], None] = {(kind, name): None for kind, name, _ in patterns if name not in known[kind]}
    unknown = _warnings(database, whole, parameters)
    missing |= dict.fromkeys(one for one in unknown if re.search(rf"(?<!\w){re.escape(one[1])}(?!\w)", code))
    found = {}
    for kind, name in list(missing)[:MAX_NAMES]:
        found[kind, name] = f"No {NOUNS[kind]} {name}. {_nearest(name, known[kind])}".strip()
    # Neo4j is content if anything has a property, as users have `name`, which concepts lack.
    used = dict.fromkeys((kind, name, key) for kind, name, keys in patterns if name in known[kind] for key in keys)
    for kind, name, key in list(used)[:MAX_NAMES]:
        if not has_property(database, kind, name, key):
            keys = read_entry(database, kind, name).properties
            advice = _nearest(key, keys) or f"Its properties are {', '.join(keys) or 'none'}."
            found["key", key] = f"No {name} has the property {key}. {advice}"
    return tuple(found.values())


def _warnings(database: Database, query: str, parameters: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The names that Neo4j has never stored, wherever they stand in the query."""
    with (
        database.translated(),
        database.driver.session(
            database=database.name, default_access_mode="READ", notifications_min_severity="WARNING"
        ) as session,
    ):
        summary = session.run(f"{language(query)} EXPLAIN\n{query}", dict(parameters)).consume()
    for status in summary.gql_status_objects:
        if status.gql_status in STATUSES and (name := re.search("`([^`]+)`", status.status_description)):
            yield STATUSES[status.gql_status], name[1]


def _patterns(code: str) -> Iterator[tuple[Element, str, list[str]]]:
    """Each label and type that stands alone in a pattern, with the properties that are asked of it."""
    matches = _PATTERN.findall(code)
    names, keys = defaultdict[str, set[str]](set), defaultdict[str, list[str]](list)
    for _, variable, name, _ in matches:
        names[variable].add(name)
    for variable, key in re.findall(r"(?<![\w.$])(\w++)\.(\w++)", code):
        keys[variable].append(key)
    aliases = set(re.findall(r"(?<=\bAS\s)\w++|(?<![\w.])\w++(?=\s++IN\b)", code, re.IGNORECASE))
    for is_node, variable, name, inline in matches:
        # A variable that also stands for something else may have other properties.
        certain = len(names[variable]) == 1 and variable not in aliases
        asked = re.findall(r"(?:^|,)\s*+(\w++)\s*+:", inline) + (keys[variable] if certain else [])
        yield "label" if is_node else "type", name, asked


def _nearest(name: str, known: Iterable[str]) -> str:
    from rapidfuzz import fuzz, process

    public = [one for one in known if not one.startswith("_")]
    best = process.extractOne(name, public, scorer=fuzz.ratio, processor=str.lower, score_cutoff=ALIKE)
    return f"Did you mean {best[0]}?" if best else ""
