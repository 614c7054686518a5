"""For another release of Neo4j, named by WORKERS_JARS. On the private server, the other tests run the queries."""

from pathlib import Path

from graphrec.store.queries import query

CYPHER = Path(__file__).parents[2] / "cypher"


def test_every_query_is_planned(deployment):
    database = deployment.open().engine.database
    files = [path for path in CYPHER.rglob("*.cypher") if path.parent.name != "migrations"]
    assert files
    for name in (str(path.relative_to(CYPHER).with_suffix("")) for path in files):
        assert database.run(f"EXPLAIN {query(name)}", {}) == [], name
