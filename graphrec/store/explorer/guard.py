"""Which queries may run.

A READ transaction refuses writes, but still fetches addresses, shows settings and ends other transactions.
So Neo4j plans each query first, and the plan decides whether it runs.
"""

import re
from collections.abc import Mapping
from typing import Any

import neo4j

from graphrec.errors import QueryError
from graphrec.store.explorer.loops import longest_loop

MAX_QUERY = 100_000  # characters
MAX_LOOP = 1_000_000
ONLY_READING = "Only queries that read the graph can run here. To change or manage it, use a Neo4j client."

REFUSED_OPERATORS = {
    "LoadCSV": "LOAD CSV",
    "ShowDatabases": "SHOW DATABASES",
    "ShowSettings": "SHOW SETTINGS",
    "ShowTransactions": "SHOW TRANSACTIONS",
    "TerminateTransactions": "TERMINATE TRANSACTIONS",
}
ALLOWED_PROCEDURES = (
    "db.labels",
    "db.relationshipTypes",
    "db.propertyKeys",
    "db.schema.visualization",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
)

_OPTION = re.compile(
    r"\s+|//[^\n]*|/\*.*?\*/|\w+\s*=\s*\w+|(?:CYPHER|PROFILE|EXPLAIN|5|25)\b", re.IGNORECASE | re.DOTALL
)
_NESTED_CALL = re.compile(r"\b(?:CALL |Resolved\w*Call\()([^\s({]+)\(")
# A query can still reach these by a computed name, so what they hold is of no use without the home's keys.
SECRETS = ("_password", "_stamp", "_hash", "_secret")
_NAMED_SECRET = re.compile(rf"[.(]({'|'.join(SECRETS)})\b")  # as a plan writes a property, or an index on it


def check_length(query: str) -> None:
    if not isinstance(query, str) or not query.strip() or len(query) > MAX_QUERY:
        raise QueryError(f"A query must be a text of 1 to {MAX_QUERY:,} characters.")


def check_text(query: str, parameters: Mapping[str, Any]) -> None:
    check_length(query)
    if shown := {"PROFILE", "EXPLAIN"} & _options(query):
        raise QueryError(f"Query plans are not shown here. Leave out {min(shown)}, or use another Neo4j client.")
    if longest_loop(query, parameters) > MAX_LOOP:
        raise QueryError(f"One expression can loop over at most {MAX_LOOP:,} numbers. Make them rows, with UNWIND.")


def language(query: str) -> str:
    """Cypher 5 unless the query asks for 25, whatever the server's default is."""
    return "CYPHER 25" if "25" in _options(query) else "CYPHER 5"


def _options(query: str) -> set[str]:
    """The words that stand before the query proper."""
    options, at = set(), 0
    while found := _OPTION.match(query, at):
        options.add(found[0].upper())
        at = found.end()
    return options


def check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise QueryError(ONLY_READING)
    steps = [summary.plan]
    while steps:
        step = steps.pop()
        steps += step.get("children", [])
        _check_step(step["operatorType"].partition("@")[0], step.get("args", {}).get("Details", ""))


def _check_step(operator: str, details: str) -> None:
    if secret := _NAMED_SECRET.search(details):
        raise QueryError(f"The property {secret[1]} is secret. Leave it out.")
    # A subquery inside an expression gets no operators of its own, and shows only in the details.
    nested = details.partition("{")[2]
    for name, clause in REFUSED_OPERATORS.items():
        if operator == name or clause in nested:
            raise QueryError(f"{clause} cannot run here. Query only what the graph holds.")
    called = [details.partition("(")[0]] if operator == "ProcedureCall" else []
    for name in called + _NESTED_CALL.findall(nested):
        if name not in ALLOWED_PROCEDURES:
            raise QueryError(f"The procedure {name} cannot run here. These can: {', '.join(ALLOWED_PROCEDURES)}.")
