from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from faults.mishaps import jvm, wait_until
from loopback import Loopback

from graphrec.errors import QueryError
from graphrec.store.explorer import explore, explore_table, queue


@pytest.fixture
def limited(graph):
    return lambda query, **limits: explore(graph.engine.database, replace(graph.settings, **limits), query, {})


@pytest.fixture
def rated(graph):
    graph.engine.database.run(
        "CREATE (:User {name: 'reader', _password: 'hash', _stamp: 's', _revision: 'r'})"
        "-[:RATED {rating: 9, _seen: 1}]->(:Item {id: 'a', _title: 'folded'})",
        {},
    )
    return graph


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (asset:Asset) RETURN count(asset) AS n",
        "RETURN size('CREATE, DELETE, LOAD CSV FROM, CALL dbms.components()') * 0 AS n",
        "// PROFILE\nWITH 0 AS profile RETURN profile AS n;",
        "CYPHER 5 RETURN 0 AS n",
        "cypher 25 LET n = 0 FILTER n < 1 RETURN n",
        "RETURN size([a IN range(1, 2000) | a] + [b IN range(1, 2000) | 'range(1, 2000000)']) - 4000 AS n",
        "CALL db.index.fulltext.queryNodes('item_words', 'nothing') YIELD node RETURN count(node) AS n",
        "RETURN [x IN [1] | COUNT { CALL db.labels() YIELD label RETURN label }][0] * 0 AS n",
        "SHOW CONSTRAINTS YIELD name WHERE name = '' RETURN count(*) AS n",
    ],
)
def test_reading_is_allowed_whatever_words_it_uses(graph, query):
    assert graph.cypher(query) == [{"n": 0}]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("INSERT (:Asset)", "Only queries that read"),
        ("MATCH (n:Graphrec) CALL (n) { CREATE (:Asset) } RETURN n", "Only queries that read"),
        ("CREATE INDEX FOR (a:Asset) ON a.name", "Only queries that read"),
        ("SHOW USERS", "Only queries that read"),
        ("CALL dbms.listConfig()", "Only queries that read"),
        ("SHOW SETTINGS", "SHOW SETTINGS cannot"),
        ("SHOW TRANSACTIONS", "SHOW TRANSACTIONS cannot"),
        ("TERMINATE TRANSACTION 'neo4j-transaction-0'", "TERMINATE TRANSACTIONS cannot"),
        ("CALL db.ping()", "procedure db.ping cannot"),
        ("RETURN [x IN [1] | COLLECT { CALL `db`.info() YIELD name RETURN name }] AS n", "procedure db.info cannot"),
        ("/* why */ profile RETURN 1", "Leave out PROFILE"),
        ("CYPHER runtime=slotted EXPLAIN RETURN 1", "Leave out EXPLAIN"),
        ("CYPHER 25 SHOW DATABASES YIELD name MATCH (n) RETURN name", "SHOW DATABASES cannot"),
        ("CYPHER 25 RETURN [x IN [1] | COLLECT { SHOW SETTING YIELD name RETURN name }] AS n", "SHOW SETTINGS cannot"),
        ("CYPHER 25 RETURN [x IN [1] | COUNT { TERMINATE TRANSACTION 'a' YIELD message RETURN 1 }] AS n", "TERMINATE"),
        ("RETURN [n IN range(1, 200_000_000) | toString(n)]", "at most 1,000,000 numbers"),
        ("RETURN any(a IN range(1, 2000) WHERE any(b IN RANGE(2000, 1, -1) WHERE a = -b))", "at most 1,000,000"),
        ("MATCH (n)\n RETRN n", r"'RETRN'.*\(line 2, column 2\)$"),
        ("RETURN 1; CREATE (:Asset)", "exactly one statement"),
        ("RETURN $missing", "missing"),
        ("RETURN 1 / 0", "by zero"),
        ("RETURN date('+20000-01-01')", "toString"),
        (" ", "1 to 100,000 characters"),
    ],
)
def test_anything_else_is_refused_in_one_line(graph, query, message):
    with pytest.raises(QueryError, match=message) as refusal:
        graph.cypher(query)
    assert "\n" not in str(refusal.value)
    assert graph.cypher("MATCH (asset:Asset) RETURN asset") == []


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM $url AS row RETURN row",
        "RETURN COLLECT { LOAD CSV FROM $url AS row RETURN row }",
        "RETURN [x IN [1] | COLLECT { load /**/ csv WITH HEADERS FROM $url AS row RETURN row }] AS rows",
        "RETURN CASE WHEN rand() < 2 THEN EXISTS { LOAD CSV FROM $url AS row RETURN row } END AS found",
    ],
)
def test_load_csv_is_refused_before_it_runs(graph, query):
    with Loopback() as site, pytest.raises(QueryError, match="LOAD CSV cannot run here"):
        graph.cypher(query, url=site.serve("/table.csv", "a,b\n1,2\n"))
    assert site.requests == []


def test_parameters_may_have_any_name(graph):
    assert graph.cypher("RETURN $query AS q, $parameters AS p", query="'", parameters=[1]) == [{"q": "'", "p": [1]}]


@pytest.mark.parametrize("value", [object(), 2**70])
def test_a_parameter_that_neo4j_cannot_take_is_an_error(graph, value):
    with pytest.raises(QueryError, match="cannot pass"):
        graph.cypher("RETURN $value", value=value)


def test_values_are_plain_python(graph):
    [row] = graph.cypher(
        "RETURN [datetime('2026-03-04T05:06Z'), date('2026-03-04'), duration('P1DT2H'), duration('P1M'),"
        " point({x: 1, y: 2})] AS values"
    )
    point = {"srid": 7203, "x": 1, "y": 2}
    assert row["values"] == [datetime(2026, 3, 4, 5, 6, tzinfo=UTC), date(2026, 3, 4), timedelta(1, 7200), "P1M", point]
    assert [type(value) for value in row["values"]] == [datetime, date, timedelta, str, dict]


def test_internal_properties_and_hashes_are_left_out(rated):
    [row] = rated.cypher("MATCH path = (user:User)-->() RETURN path, {who: [user]} AS map, properties(user) AS all")
    assert row["path"] == [{"name": "reader"}, {"rating": 9}, {"id": "a"}]
    assert row["map"] == {"who": [{"name": "reader"}]}
    assert row["all"] == {"name": "reader", "_revision": "r"}


def test_a_table_keeps_what_a_drawing_needs(rated):
    query = "MATCH path = (:Item)<--(:User) RETURN path AS z, 1 AS a"
    table = explore_table(rated.engine.database, rated.settings, query, {})
    [[(item, rating, user), _]] = table.rows
    assert table.columns == ("z", "a")
    assert (item.labels, rating.type, user.labels) == (("Item",), "RATED", ("User",))
    assert (rating.start, rating.end) == (user.element_id, item.element_id)


def test_too_many_rows_raise(limited):
    assert len(limited("UNWIND range(1, 5) AS n RETURN n", cypher_rows=5)) == 5
    for count in (6, 2_000_000_000):
        with pytest.raises(QueryError, match="cypher_rows"):
            limited(f"UNWIND range(1, {count}) AS n RETURN n", cypher_rows=5)


@pytest.mark.parametrize("value", ["range(1, 200)", "{text: '" + "é" * 600 + "'}"], ids=["list", "text"])
def test_too_many_bytes_raise(limited, value):
    with pytest.raises(QueryError, match="cypher_bytes"):
        limited(f"RETURN {value} AS value", cypher_bytes=1000)


@pytest.mark.parametrize(
    "query",
    [
        "UNWIND range(1, 2000000000) AS a UNWIND range(1, a) AS b RETURN sum(b % 2)",
        "WITH range(1, 4000) AS all RETURN reduce(n = 0, a IN all | reduce(m = n, b IN all | m + b % a))",
    ],
    ids=["many rows", "one expression"],
)
def test_a_slow_query_raises_and_the_next_one_runs(limited, query):
    with pytest.raises(QueryError, match="cypher_seconds"):
        limited(query, cypher_seconds=0.1)
    assert limited("RETURN 1 AS n") == [{"n": 1}]


def test_cypher_25s_values_are_plain_python_too(graph):
    [row] = graph.cypher("CYPHER 25 RETURN vector([1, 2], 2, INTEGER) AS vector, uuid() AS id")
    assert (row["vector"], type(row["id"])) == ([1, 2], str)


def test_a_query_that_needs_more_than_the_whole_heap_fails_alone(graph, home):
    server = jvm(home)
    with pytest.raises(QueryError, match="more memory than Neo4j can spare"):
        graph.cypher("WITH 2000000000 AS n RETURN [x IN range(1, n) | x]")
    assert (graph.cypher("RETURN 1 AS n"), jvm(home)) == ([{"n": 1}], server)


def test_queries_take_turns_and_only_a_few_wait_for_a_slow_one(graph, monkeypatch):
    database = graph.engine.database
    with ThreadPoolExecutor(8) as threads:
        quick = threads.map(lambda n: graph.cypher("RETURN $n AS n", n=n), range(8))
        assert list(quick) == [[{"n": n}] for n in range(8)]

        monkeypatch.setattr(queue, "SLOW_SECONDS", 0)
        with database.session() as session, queue.queued_transaction(session, 60):
            waiting = [threads.submit(graph.cypher, "RETURN 1 AS n") for _ in range(queue.MAX_AHEAD)]
            wait_until(lambda: len(database.read("explorer/running")) == 1 + len(waiting))
            with pytest.raises(QueryError, match="take turns"):
                graph.cypher("RETURN 1")
            assert not any(each.done() for each in waiting)
        assert [each.result() for each in waiting] == [[{"n": 1}]] * len(waiting)
