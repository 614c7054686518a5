"""Items and queries in other languages than English."""

from graphrec.store.revisions import current_revisions


def test_a_language_counts_once_it_is_more_than_a_stray_headline(graph):
    database = graph.engine.database
    graph.import_items([{"id": f"en{n}", "title": f"Report {n} on the harvest"} for n in range(110)])
    graph.import_items([{"id": "stray", "title": "Como agua para chocolate"}])
    assert current_revisions(database).languages == ()
    graph.import_items([{"id": "es", "title": "El Gobierno aprueba los presupuestos"}])
    assert current_revisions(database).languages == ("es",)
    stored = dict(database.run("MATCH (item:Item) RETURN item.id, item._language", {}))
    assert (stored["en0"], stored["es"]) == ("en", "es")
