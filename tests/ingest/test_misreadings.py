import pytest

from graphrec.errors import InputError
from graphrec.evaluation import cross_validate
from graphrec.server.wording import article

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
    assert article(stored) == "<p>Kelp</p>"
    graph.refresh()
    [adopted] = graph.items()
    assert (adopted.html, adopted.properties) == ("", {"html_as_written": deep})
