"""graphrec, or Neo4j, is killed in the midst of a command. Bringing Neo4j back takes seconds, so kills are few."""

import json

from faults.mishaps import ROUNDS, dice, kill_graphrec, kill_neo4j, moments_of, run

from graphrec.store import schema

PLACES = ["Chile", "Japan", "Peru", "Nepal", "Spain", "Ghana"]
ITEMS = """
MATCH (item:Item) WHERE item.id STARTS WITH 'new'
RETURN item.id, item:Changed, [item.title, item.summary],
       [item._embedding IS NULL, COLLECT { MATCH (item)-[:ABOUT]->(concept) RETURN concept.uri ORDER BY concept.uri }]
"""
INDEXES = "SHOW INDEXES YIELD name, state, type, owningConstraint WHERE type <> 'LOOKUP' RETURN * ORDER BY name"


def rows(graph, query):
    return [tuple(row) for row in graph.engine.database.run(query, {})]


def table(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def kills(purpose, moments, killers):
    """Each killer, for each round, with a moment."""
    die = dice(purpose)
    return [(kill, die.randrange(moments)) for _ in range(ROUNDS) for kill in killers]


def test_an_import_leaves_whole_items_and_is_finished_by_running_it_again(graph, home, reader, tmp_path):
    graph.import_items([{"id": "old", "title": "Hurricane nears Florida"}])
    stories = [{"title": f"Earthquake shakes {place}", "summary": f"Football stops in {place}."} for place in PLACES]
    stories = [story | {"id": f"new {number}"} for number, story in enumerate(stories)]
    command = "import", "items", table(tmp_path / "a.jsonl", stories[:3]), table(tmp_path / "b.jsonl", stories[3:])
    moments = moments_of(*command)
    whole = {item: (text, annotation) for item, _, text, annotation in rows(graph, ITEMS)}
    assert len(whole) == len(PLACES)
    assert all(concepts for _, (_, concepts) in whole.values())

    for turn, (kill, moment) in enumerate(kills("import", moments, [kill_graphrec, kill_neo4j])):
        rows(graph, "MATCH (node:Item|Story) WHERE node.id <> 'old' DETACH DELETE node")
        reader.rate("old", acknowledged := 1 + turn % 10)
        kill(home, moment, *command)
        assert rows(graph, "MATCH ()-[rated:RATED]->() RETURN rated.rating") == [(acknowledged,)]
        left = rows(graph, ITEMS)
        for item, waits, text, annotation in left:
            assert (text, annotation) == (whole[item][0], [True, []] if waits else whole[item][1])
        assert {hit.item.id for hit in reader.search("shakes", use=[])} == {item for item, *_ in left}

        assert run(*command)[0] == 0
        assert {item: (text, annotation) for item, _, text, annotation in rows(graph, ITEMS)} == whole


def test_an_ontology_is_finished_by_importing_it_again(graph, home, tmp_path):
    graph.import_items([{"id": "new", "title": "Zorbing comes to town"}])
    (file := tmp_path / "pastimes.csv").write_text("label,broader\nPastimes,\nZorbing,Pastimes\nQuoits,Pastimes\n")
    stored = """
        MATCH (concept:Concept {ontology: 'pastimes'})
        RETURN concept.label, COUNT { (concept)-[:BROADER]->() }, COUNT { (concept)<-[:ABOUT]-() }
        ORDER BY concept.label
    """
    moments, whole = moments_of("import", "ontology", file), rows(graph, stored)
    assert ("Zorbing", 1, 1) in whole
    for kill, moment in kills("ontology", moments, [kill_graphrec]):
        graph.ontologies.remove("pastimes")
        kill(home, moment, "import", "ontology", file)
        assert run("import", "ontology", file)[0] == 0
        assert rows(graph, stored) == whole


def test_a_users_ratings_are_stored_whole_or_not_at_all(graph, home, tmp_path):
    graph.import_items({"id": place, "title": f"Earthquake shakes {place}"} for place in PLACES)
    ratings = [{"user": user, "item": place, "rating": 7} for user in "abcd" for place in PLACES]
    command = "import", "ratings", table(tmp_path / "ratings.jsonl", ratings)
    stored = "MATCH (user:User) RETURN COUNT { (user)-[rated:RATED {rating: 7}]->() WHERE rated.at IS NOT NULL }"
    for kill, moment in kills("ratings", moments_of(*command), [kill_graphrec]):
        rows(graph, "MATCH (user:User) DETACH DELETE user")
        kill(home, moment, *command)
        assert set(rows(graph, stored)) <= {(len(PLACES),)}
        assert run(*command)[0] == 0
        assert rows(graph, stored) == [(len(PLACES),)] * 4


def test_a_migration_counts_only_when_whole_and_the_next_command_finishes_it(graph, home, reader):
    graph.import_items([{"id": "old", "title": "Hurricane nears Florida"}])
    database, counts = graph.engine.database, graph.counts()
    command = "cypher", "RETURN 1"

    def undo_migrations():
        for index in database.run(INDEXES, {}):
            if index["name"] != "graphrec_id" and not index["name"].startswith("concept_"):  # Those are slow to fill.
                rows(graph, f"DROP {'CONSTRAINT' if index['owningConstraint'] else 'INDEX'} {index['name']}")
        database.write("graph/set_version", version=0)

    undo_migrations()
    moments, indexes = moments_of(*command), rows(graph, INDEXES)
    for kill, moment in kills("migration", moments, [kill_graphrec, kill_neo4j]):
        undo_migrations()
        kill(home, moment, *command)
        assert not schema.is_current(database) or rows(graph, INDEXES) == indexes
        assert run(*command) == (0, "")
        assert (schema.is_current(database), rows(graph, INDEXES), graph.counts()) == (True, indexes, counts)
        assert [hit.item.id for hit in reader.search("nears", use=[])] == ["old"]
