import html
import re

from graphrec.model import Concept
from graphrec.store import ontologies

STORM, FLOOD = "Hurricane nears Florida", "Hurricane floods Florida coast"
HURRICANE, SECRET = "urn:graphrec:concept:hurricane", "urn:graphrec:learned:odile-varnhagen"


def sentences(answer):
    rows = re.findall("<li><div>(.*?)</div>", answer.text, re.DOTALL)
    return {html.unescape(re.sub("<.*?>", "", row)) for row in rows}


def test_each_reason_opens_its_path_for_an_ordinary_reader(graph, reader, join):
    graph.import_items([{"id": "storm", "title": STORM}, {"id": "old", "title": FLOOD, "published": "2020-01-01"}])
    reader.follow("natural disasters")
    reader.rate("old", 9)
    visitor, paths = join("reader"), {}
    for link in re.findall(r'href="(/reason\?id=storm[^"]+)', visitor.get("/search?q=florida").text):
        answer = visitor.get(html.unescape(link))
        paths[html.unescape(re.search("</h1><p>(.*?)</p>", answer.text)[1])] = sentences(answer)
        assert "/explore/" not in answer.text

    def path(start):
        return next(found for text, found in paths.items() if text.startswith(start))

    assert len(paths) >= len({reason.signal for reason in reader.search("florida")[0].reasons})
    assert all(any(STORM in sentence for sentence in found) for found in paths.values())
    assert {"You follow Natural disasters", f"{STORM} is about Hurricane"} < path("You follow")
    assert any(sentence.endswith("is a kind of Natural disasters") for sentence in path("You follow"))
    assert path(f"Close in meaning to “{FLOOD}") == {f"You rated {FLOOD}", f"{FLOOD} is a reason for {STORM}"}
    reader.follow("Florida")
    quoting = visitor.get("/reason", query_string={"id": "storm", "text": "Close in meaning to “Floods in Florida”"})
    assert quoting.status_code == 200
    assert f"Florida is a reason for {STORM}" not in sentences(quoting)


def test_a_made_up_reason_shows_nothing_of_another_reader(graph, join, publisher):
    feed = f"<rss version='2.0'><channel><title>Log</title><item><title>{STORM} today</title></item></channel></rss>"
    graph.import_items([{"id": "storm", "title": STORM}])
    owner = graph.user("owner")
    owner.subscribe(publisher.serve("/log.xml", feed))
    [private] = (item.id for item in owner.items() if item.id != "storm")
    owner.follow(HURRICANE)
    owner.rate(private, 10)
    database, name = graph.engine.database, Concept(SECRET, "Odile Varnhagen", "person")
    database.write("population/learn", concepts=[ontologies.to_row(name, "learned", "learned")])
    database.run(
        "MATCH (item:Item {id: $id}), (name:Concept {uri: $uri}) CREATE (item)-[:ABOUT {weight: 1.0}]->(name)",
        {"id": private, "uri": SECRET},
    )

    def shown(visitor, **asked):
        return sentences(visitor.get("/reason", query_string={"id": "storm", **asked}))

    insider, stranger = join("owner"), join("stranger")
    for asked in ({}, {"via": SECRET}, {"text": f"“{STORM} today”"}):
        assert "today" in str(shown(insider, **asked))
        assert not re.search("today|Odile|You", str(shown(stranger, **asked)))
    assert shown(stranger, via=SECRET) == shown(stranger, via=f"{SECRET}-junior") != set()
    assert stranger.get("/reason", query_string={"id": private}).status_code == 404
