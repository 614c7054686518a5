import pytest

from graphrec.errors import InputError
from graphrec.evaluation import cross_validate
from graphrec.public.articles import article_html

RATINGS = "MATCH (user)-[rated:RATED]->(item) RETURN user.name AS user, item.id AS item, rated.rating AS rating"


def test_stars_are_neither_imported_nor_evaluated_without_their_scale(graph):
    graph.import_items([{"id": "kelp", "title": "Kelp"}])
    stars = [{"user": "ann", "item": "kelp", "rating": 5}]
    for use in (graph.import_ratings, lambda rows: cross_validate(graph, ratings=rows)):
        with pytest.raises(InputError, match="leaves their scale open"):
            use(stars)
    assert graph.cypher(RATINGS) == []
    graph.import_ratings(stars, scale=(1, 5))
    assert graph.cypher(RATINGS) == [{"user": "ann", "item": "kelp", "rating": 10}]


def test_html_that_a_script_nested_too_deeply_is_set_aside(graph):
    deep = "<div>" * 2000
    graph.engine.database.run("CREATE (:Item:Changed {id: 'kelp', summary: 'Kelp', html: $deep})", {"deep": deep})
    [stored] = graph.items()
    assert article_html(stored, None) == "<p>Kelp</p>"
    graph.refresh()
    [adopted] = graph.items()
    assert (adopted.html, adopted.properties) == ("", {"html_as_written": deep})


def test_a_parent_uri_that_the_graph_lacks_is_reported(graph, tmp_path):
    (path := tmp_path / "weeds.csv").write_text("label,parent\nBladderwrack,urn:graphrec:concept:no-such-weed\n")
    [skip] = graph.ontologies.add(path, dry_run=True).skipped
    assert "without its parent 'urn:graphrec:concept:no-such-weed'" in skip.reason


def test_decimal_ids_name_whole_ones_unless_they_are_stored_as_written(graph, tmp_path):
    graph.import_items([{"id": id, "title": "Kelp"} for id in ("7", "2", "2.0")])
    for user, item in (("3.0", "7.0"), ("bob", "2.0")):
        (path := tmp_path / "ratings.csv").write_text(f"user,item,rating\n{user},{item},9\n")
        graph.import_ratings(path)
    assert {(row["user"], row["item"]) for row in graph.cypher(RATINGS)} == {("3", "7"), ("bob", "2.0")}
    (path := tmp_path / "items.csv").write_text("id,title\n2.0,Kelp beds\n")
    graph.import_items(path)
    assert {item.id for item in graph.items() if item.title == "Kelp beds"} == {"2.0"}
