import csv
import html
import io
import json
import re
from dataclasses import replace

import networkx
import pytest

from graphrec.store.explorer.examples import examples
from graphrec.store.spreading import intersect, spread

DISASTERS, HURRICANE = "urn:graphrec:concept:natural-disaster", "urn:graphrec:concept:hurricane"


def complaint(answer):
    return html.unescape(re.search('role="alert">(.*?)</p>', answer.text)[1])


def in_editor(answer):
    texts = re.findall(r'<textarea id="editor-[^>]*>\n(.*?)</textarea>', answer.text, re.DOTALL)
    return [html.unescape(text) for text in texts]


def exported(client, format, query, **parameters):
    return client.send("/explore/export", format=format, query=query, parameters=json.dumps(parameters))


def rows_of(client, name, **parameters):
    example = examples()[name]
    return exported(client, "json", example.query, **example.parameters | parameters).json


def test_every_example_gives_rows_on_the_sample(sample, client):
    assert len(examples()) == 12
    for name in examples():
        page = client.get(f"/explore?example={name}").text
        assert re.search(r">[1-9]\d* rows? in ", page), name
        assert "has the property" not in page, name
    paths = [[node["properties"]["label"] for node in row["path"]] for row in rows_of(client, "why")]
    assert ["United States", "Florida"] in paths
    assert any((path[0], path[-1]) == ("Natural disasters", "Hurricane") for path in paths)


def test_the_examples_spread_and_intersect_as_ranking_does(graph, client):
    def values(reached):
        return {uri: reach.activation for uri, reach in reached.items()}

    def agree(rows, column, expected):
        found = {row["concept"]["properties"]["uri"]: row[column] for row in rows}
        return len(found) > 5 and found == pytest.approx({uri: expected[uri] for uri in found}, abs=0.001)

    database, settings = graph.engine.database, replace(graph.settings, steps=2, context_floor=0)
    profile = values(spread(database, settings, [DISASTERS], "near")[DISASTERS])
    met = values(intersect(database, settings, {HURRICANE: 1.0}, profile, expand=True).product)
    near = {"steps": 2, "unbounded": False}
    assert agree(rows_of(client, "spreading", **near), "activation", profile)
    sides = {"context": ["Hurricane"], "profile": ["Natural disasters"]}
    assert agree(rows_of(client, "intersection", **near, **sides), "product", met)


@pytest.mark.parametrize(
    ("query", "parameters", "said"),
    [
        ("CREATE (:Item)", "", "Only queries that read"),
        ("MATCH (item:Item)\r\n// include visible\r\nRETURN nothing", "", "(line 3, column 8)"),
        ("// include nothing", "", "no part 'nothing'"),
        ("RETURN $a", "{a: 1}", "not JSON"),
        ("RETURN $a", "[1]", "no names"),
        ("RETURN '</textarea>' +", "", "Neo4j refused"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_query(client, query, parameters, said):
    answer = client.send("/explore", query=query, parameters=parameters)
    assert said in complaint(answer)
    assert in_editor(answer) == in_editor(client.get("/explore")) == [query.replace("\r", ""), parameters]


def test_hints_name_what_the_graph_lacks_and_nothing_else(graph, reader):
    def hints(query):
        return graph.explorer.run(query, {}, "reader").hints

    graph.import_items([{"id": "storm", "title": "Hurricane nears Florida"}])
    reader.follow(HURRICANE)
    assert hints("MATCH (a:item)-[:ABUOT]->(b) WHERE b:Concpet RETURN b.lable") == (
        "No node has the label item. Did you mean Item?",
        "No relationship has the type ABUOT. Did you mean ABOUT?",
        "No node has the label Concpet. Did you mean Concept?",
        "No node or relationship has the property lable. Did you mean label?",
    )
    first, second = hints("MATCH (:Item {name: 'a'})-[link:ABOUT]->() RETURN link.wieght")[::-1]
    assert re.fullmatch(r"No Item has the property name\. Its properties are .*, title.*", first)
    assert second == "No ABOUT has the property wieght. Did you mean weight?"
    sound = """MATCH (item:Item) // (a:Nothing) item.nothing
        // include visible
        WITH item.title AS title, {year: 1} AS item RETURN item.year, '(:Nothing)', {a: title}, count(*)"""
    assert hints(sound) == ()


def test_history_and_saved_queries_are_each_users_own(graph, client, join):
    for number in (1, 2, 1):
        client.send("/explore", query=f"RETURN {number} AS n")
    first, second = re.findall(r'href="(/explore\?history=\w+)', client.get("/explore").text)
    assert [in_editor(client.get(link))[0] for link in (first, second)] == ["RETURN 1 AS n", "RETURN 2 AS n"]

    query, saved = "RETURN $word + toString($n + 1) AS answer", graph.explorer.saved("reader")
    client.send("/explore/save", name="<Sum>", query=query, parameters='{"word": "a", "n": 1}')
    assert ">742<" in client.get("/explore?saved=<Sum>&word=7&n=41").text
    refused = client.send("/explore/save", name=" ", query="RETURN 3")
    assert ("name must be" in refused.text, in_editor(refused)[0]) == (True, "RETURN 3")
    replaced = client.send("/explore/save", name="<Sum>", query="RETURN 4").text
    client.send(re.search(r'action="(/explore/restore[^"]+)', replaced)[1])
    client.send("/explore/remove", name="<Sum>")
    assert saved.list() == []
    client.undo()
    assert saved.list() == [("<Sum>", query, {"word": "a", "n": 1})]

    other = join("other", admin=True)
    assert not re.search("Sum|RETURN \\d", other.get("/explore").text)
    assert [other.get(link).status_code for link in (first, "/explore?saved=<Sum>")] == [404, 404]
    client.send("/explore/history/clear")
    assert in_editor(client.get("/explore")) == ["", ""]
    client.application.extensions["graphrec"].accounts.remove("reader")
    assert graph.cypher("MATCH (saved:SavedQuery) RETURN saved") == []


def test_a_long_result_is_cut_on_the_page_and_whole_in_an_export(client):
    query = "UNWIND range(1, 250) AS n RETURN n, '=1+<i>' AS text"
    shown = client.send("/explore", query=query).text
    assert (shown.count("=1+&lt;i&gt;</bdi>"), "250 rows" in shown) == (200, True)
    assert list(csv.reader(io.StringIO(exported(client, "csv", query).text)))[250] == ["250", "'=1+<i>"]
    assert exported(client, "json", query).json[249] == {"n": 250, "text": "=1+<i>"}
    assert "GraphML needs nodes" in complaint(exported(client, "graphml", query))


def test_graphml_has_both_ends_of_each_relationship_and_no_secret(graph, client, reader):
    reader.follow(HURRICANE, 0.5)
    graph.engine.database.run("MATCH (user:User) SET user.note = $note", {"note": "<a>\x07"})
    answer = exported(client, "graphml", "MATCH (:User {name: $user})-[follows:FOLLOWS]->() RETURN follows")
    network = networkx.parse_graphml(answer.text)
    [(start, end, follows)] = network.edges(data=True)
    assert (network.nodes[start]["note"], network.nodes[end]["label"]) == ("<a>", "Hurricane")
    assert (follows["label"], follows["weight"]) == ("FOLLOWS", 0.5)
    assert not re.search("password|scrypt|stamp", answer.text)


def test_expanding_a_node_pages_through_each_relationship_once(graph, client):
    [row] = graph.cypher(
        "MATCH (c:Concept {uri: $uri}) RETURN elementId(c) AS id, COUNT { (c)--() } AS n", uri=DISASTERS
    )
    links, more = [], True
    while more:
        found = client.get("/explore/around", query_string={"node": row["id"], "skip": len(links)}).json
        links, more = links + [link["id"] for link in found["links"]], found["more"]
    assert len(set(links)) == len(links) == row["n"] > 15
    assert client.get("/explore/around?node=nonsense").json["nodes"] == []


def test_the_schema_is_what_the_graph_holds(graph, reader):
    reader.follow(HURRICANE)
    graph.engine.database.run("CREATE (:`Odd ``one` {size: 1, _inner: 2})", {})
    found = {entry.name: entry[1:] for entries in graph.explorer.schema() for entry in entries}
    assert found["Odd `one"] == (1, ["size"], [])
    assert found["FOLLOWS"] == (1, ["learned", "weight"], [("User", "Concept")])
