import re
from pathlib import Path

import pytest

import graphrec
from graphrec.errors import DatabaseError
from graphrec.store import schema
from graphrec.store.queries import query, source_of

CYPHER = Path(__file__).parents[2] / "cypher"


def test_an_older_graphrec_refuses_a_newer_graph(graph, home):
    version = len(schema.migrations())
    graph.engine.database.write("graph/set_version", version=version + 1)
    try:
        with pytest.raises(DatabaseError, match=f"schema version {version + 1}.*Upgrade graphrec"):
            graphrec.open(home)
    finally:
        graph.engine.database.write("graph/set_version", version=version)


def test_an_interrupted_migration_is_run_again_and_loses_nothing(graph, home):
    graph.import_items([{"id": "old", "title": "Hurricane nears Florida"}])
    before = graph.counts()
    graph.engine.database.write("graph/set_version", version=0)
    # What a kill of Neo4j leaves of a constraint is its index.
    graph.engine.database.run("DROP CONSTRAINT rule_id", {})
    graph.engine.database.run("CREATE INDEX rule_id FOR (rule:Rule) ON rule.id", {})
    with graphrec.open(home) as reopened:
        assert schema.is_current(reopened.engine.database)
        assert reopened.counts() == before


def test_the_key_of_leases_is_made_though_an_interrupted_try_left_its_index(graph):
    database = graph.engine.database
    with graph.engine.library.exclusive():
        database.run("DROP CONSTRAINT lease_name", {})
        database.run("CREATE INDEX lease_name FOR (lease:_Lease) ON lease.name", {})
        graph.engine.leases.prepare()
    assert database.run("SHOW CONSTRAINTS WHERE name = 'lease_name'", {})


def test_a_users_own_server_is_chosen_by_neo4j_uri(sample, monkeypatch, tmp_path):
    address = sample.engine.server.address()
    monkeypatch.setenv("GRAPHREC_HOME", str(tmp_path))
    monkeypatch.setenv("NEO4J_URI", address.uri.replace("bolt:", "neo4j:"))
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    with graphrec.open() as own:
        assert own.engine.server is None
        assert own.user("reader").search("hurricane")

    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    with pytest.raises(DatabaseError, match="refused the login"):
        graphrec.open()
    monkeypatch.setenv("NEO4J_URI", "localhost")
    with pytest.raises(DatabaseError, match="not a Neo4j address"):
        graphrec.open()


def test_the_private_server_takes_further_options(graph):
    shown = "SHOW SETTINGS 'dbms.cypher.min_replan_interval' YIELD value"  # which conftest.py sets
    assert graph.engine.database.run(shown, {})[0]["value"] == "1h"


def test_every_query_file_explains_itself_and_finds_its_includes():
    names = [str(path.relative_to(CYPHER).with_suffix("")) for path in CYPHER.rglob("*.cypher")]
    assert names
    for name in names:
        assert source_of(name).startswith("//"), name
        assert not re.search(r"^ *// include", query(name), re.M), name
