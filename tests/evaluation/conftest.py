from datetime import UTC, datetime, timedelta

import pytest

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
PLACES = ["harbour", "valley", "capital", "island", "border", "suburbs"]


@pytest.fixture
def news(graph):
    """Six stories of hurricanes and six of football. Every other one is local."""
    graph.import_items(
        {"id": f"{kind}{number}", "title": title.format(place), "section": "Local" if number % 2 else "World"}
        for kind, title in [
            ("storm", "Warning as hurricane floods the {}"),
            ("match", "Warning for {} football club"),
        ]
        for number, place in enumerate(PLACES)
    )
    return graph


@pytest.fixture
def ratings():
    """Ada and Ben like the storms; Cy and Di like the matches."""
    tastes = {"ada": "storm", "ben": "storm", "cy": "match", "di": "match"}
    return [
        {"user": user, "item": f"{kind}{n}", "rating": 9 if kind == liked else 2, "time": START + timedelta(minutes=n)}
        for user, liked in tastes.items()
        for kind in ("storm", "match")
        for n in range(6)
    ]


@pytest.fixture
def contents(graph):
    """Gives all that the graph holds, but for the ontologies."""
    query = """
    MATCH (node) WHERE NOT node:Concept
    RETURN properties(node), COLLECT { MATCH (node)-[edge]->() RETURN properties(edge) ORDER BY elementId(edge) }
    ORDER BY elementId(node)
    """
    return lambda: [tuple(row) for row in graph.engine.database.run(query, {})]
