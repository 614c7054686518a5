"""What `make test-2026` adds. On 5.26, the other tests do all this."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from graphrec import backup
from graphrec.store.queries import query

CYPHER = Path(__file__).parents[2] / "cypher"


def test_it_is_a_2026_release(deployment):
    assert deployment.open().engine.database.driver.get_server_info().agent.startswith("Neo4j/2026.")


def test_every_query_is_planned(deployment):
    database = deployment.open().engine.database

    def plan(path):
        name = str(path.relative_to(CYPHER).with_suffix(""))
        assert database.run(query(name).replace("CYPHER 5", "CYPHER 5 EXPLAIN", 1), {}) == [], name

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(plan, (path for path in CYPHER.rglob("*.cypher") if path.parent.name != "migrations")))


def test_the_main_job(deployment, tmp_path):
    graph = deployment.open()
    graph.import_sample()
    reader = graph.user("newcomer")
    reader.follow("natural disasters")
    best, *others = reader.search("florida")
    assert "expansion" in {reason.signal for reason in best.reasons}
    reader.record(best.item.id, "click")
    reader.rate(best.item.id, 9)
    reader.rate(others[-1].item.id, 1)
    front = [hit.item.id for hit in reader.recommend()]
    assert len(front) == 20
    assert best.item.id not in front

    counts = graph.counts()
    backup.backup(graph.engine, tmp_path / "copy")
    backup.restore(graph.engine, tmp_path / "copy", replace=True)
    assert graph.counts() == counts
    assert graph.cypher("MATCH (:User {name: 'newcomer'})-[rated:RATED]->() RETURN count(rated) AS n") == [{"n": 2}]
