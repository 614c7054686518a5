import io
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from urllib.parse import quote

import pytest

from graphrec.model import Concept
from graphrec.server.histogram import histogram
from graphrec.store import ontologies

DISASTERS, HURRICANE = "urn:graphrec:concept:natural-disaster", "urn:graphrec:concept:hurricane"
SECRET = "urn:graphrec:learned:odile-varnhagen"


def page(visitor, uri, **more):
    return visitor.get("/concept", query_string={"uri": uri, **more})


def headlines(visitor, uri, **more):
    return re.findall(r"<h2[^>]*><button[^>]*>(.*?)</button>", page(visitor, uri, **more).text)


def section(answer, label):
    return re.search(rf'<section aria-label="{label}">.*?</section>', answer.text, re.DOTALL)[0]


@pytest.fixture
def disasters(graph):
    ages = {"Hurricane nears Florida": 0, "Earthquake shakes Chile": 3, "Hurricane season ends": 400, "Tea is dear": 0}
    now = datetime.now(UTC)
    graph.import_items({"id": title, "title": title, "published": now - timedelta(age)} for title, age in ages.items())
    return list(ages)[:3]


def test_a_concept_shows_its_neighbours_and_all_the_stories_under_it(client, disasters):
    answer = page(client, DISASTERS)
    assert "Disasters and accidents" in section(answer, "Broader")
    assert "Earthquake" in section(answer, "Narrower")
    assert headlines(client, DISASTERS) == disasters
    assert "3 stories, with all under it" in answer.text
    assert "2 in all, at most 1 a day" in answer.text
    assert "3 in all" in page(client, DISASTERS, by="year").text
    assert headlines(client, DISASTERS, stories=2) == disasters[:2]
    assert "More stories" in page(client, DISASTERS, stories=2).text
    assert page(client, DISASTERS, stories="nan").status_code == 400


def test_following_and_muting(client, reader, disasters):
    client.send("/profile/follow", uri=DISASTERS)
    assert "Following" in page(client, DISASTERS).text
    client.send("/profile/mutes", uri=HURRICANE, days="7")
    assert "Muted until" in page(client, HURRICANE).text
    assert headlines(client, DISASTERS) == ["Earthquake shakes Chile"]
    assert "Your mutes hide 2 stories" in page(client, DISASTERS).text
    client.send("/profile/mutes/remove", target=HURRICANE)
    assert reader.mutes.list() == []


def test_private_stories_and_their_names_stay_with_their_subscribers(graph, client, join, publisher):
    feed = "<rss version='2.0'><channel><title>Log</title><item><title>{}</title></item></channel></rss>"
    graph.user("owner").subscribe(publisher.serve("/log.xml", feed.format("Hurricane delays Odile Varnhagen")))
    database, name = graph.engine.database, Concept(SECRET, "Odile Varnhagen", "person")
    database.write("population/learn", concepts=[ontologies.to_row(name, "learned", "learned")])
    database.run(
        """MATCH (item:Item), (name:Concept {uri: $name}), (topic:Concept {uri: $topic})
        CREATE (item)-[:ABOUT {weight: 1.0}]->(name)-[:RELATED {ontology: 'learned'}]->(topic)""",
        {"name": SECRET, "topic": HURRICANE},
    )
    owner = join("owner")

    for path in ("/concepts", "/concepts?q=odil", "/concepts/ontology?name=learned", f"/concept?uri={HURRICANE}"):
        assert "Varnhagen" in owner.get(path).text, path
        assert "varnhagen" not in client.get(path).text.lower(), path
    assert "No stories about this yet" in page(client, HURRICANE).text
    assert "name=learned" not in client.get("/concepts").text
    assert page(owner, SECRET).status_code == 200
    secret, missing = page(client, SECRET), page(client, SECRET + "-junior")
    assert (secret.status_code, secret.text) == (404, missing.text)
    for path in ("/profile/follow", "/profile/mutes"):
        client.send(path, uri=SECRET)
        assert "Varnhagen" not in client.notice()["text"]


def test_an_administrator_adds_and_removes_a_concept_an_alias_and_a_relation(graph, client):
    graph.import_items([{"id": "1", "title": "A zorblat is sighted"}])
    added = client.send("/concepts/add", name="Quux <b>", aliases="quuxes, ", broader="natural disasters")
    uri = graph.ontologies.concept("quuxes").uri
    assert "Quux &lt;b&gt;" in client.get(added.location).text
    client.send("/concepts/aliases", concept=uri, alias="zorblat")
    assert headlines(client, DISASTERS) == ["A zorblat is sighted"]
    client.send("/concepts/relations", source=uri, relation="related", target="typed", target_uri=HURRICANE)
    assert "Remove: Quux &lt;b&gt; is related to Hurricane" in page(client, HURRICANE).text

    client.send("/concepts/relations/remove", source=uri, relation="related", target=HURRICANE)
    assert graph.ontologies.describe(uri).related == []
    client.send(client.notice()["undo"])
    assert len(graph.ontologies.describe(uri).related) == 1
    client.send("/concepts/aliases/remove", concept=uri, alias="zorblat")
    assert graph.ontologies.concept(uri).aliases == ("quuxes",)
    client.send("/concepts/remove", concept=uri)
    assert client.get(f"/concept?uri={quote(uri)}").status_code == 404


def test_an_ontology_is_uploaded_browsed_and_removed(graph, client):
    turtle = b"""@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <#a> a skos:Concept; skos:prefLabel "Harbour trades" .
    <#b> a skos:Concept; skos:prefLabel "Net mending"; skos:broader <#a> ."""
    for said in ("2 new concepts", "0 new concepts"):
        client.send("/concepts/ontologies", file=(io.BytesIO(turtle), "../trades.ttl"))
        assert said in client.notice()["text"]
    client.send("/concepts/ontologies", file=(io.BytesIO(b"{"), "broken.json"))
    assert client.notice()["error"]
    _, listing = graph.ontologies.list()
    assert "Net mending" in client.get("/concepts/ontology", query_string={"name": listing.name}).text
    client.send("/concepts/ontologies/remove", ontology=listing.name)
    assert "Harbour trades" not in client.get("/concepts").text


def test_an_upload_replaces_only_after_a_list_of_what_goes(graph, client):
    def send(file, rows, **fields):
        return client.send("/concepts/ontologies", file=(io.BytesIO(b"label\n" + rows), file), **fields)

    send("Z+.csv", b"Net mending\nSail making")
    send("Z#.csv", b"Glimfishing")
    send("Z+.csv", b"Net mending")
    assert "Kept 1 that the file lacks" in client.notice()["text"]
    review = send("Z+.csv", b"Net mending", replace="1").location
    assert "Sail making" in client.get(review).text
    assert [(one.name, one.concepts) for one in graph.ontologies.list()[1:]] == [("Z+", 2), ("Z#", 1)]
    client.send(review)
    assert "Removed the concept Sail making." in client.notice()["text"]


def test_only_an_administrator_edits_or_explores(app, join):
    guest = join("guest")
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith(("concepts.edit.", "explorer."))]
    answers = [guest.send(rule.rule) if "POST" in rule.methods else guest.get(rule.rule) for rule in rules]
    assert {answer.status_code for answer in answers} == {403}
    assert "Add an alias" not in page(guest, HURRICANE).text


@pytest.mark.parametrize(("age", "unit"), [(29, "day"), (30, "week"), (400, "month"), (9000, "year")])
def test_a_chart_takes_the_finest_scale_that_holds_the_stories(age, unit):
    today = date(2024, 3, 1)
    chart = histogram(Counter({today - timedelta(age): 5, today: 1}), today)
    assert (chart.unit, chart.total, chart.bars[-1].items) == (unit, 6, 1)


def test_a_new_concept_shows_its_stories_before_they_are_annotated_again(graph, client, monkeypatch):
    graph.import_items({"id": title, "title": title} for title in ("Zorb takes off", "A zorb of cheese"))
    monkeypatch.setattr(graph.engine.background, "deferring", True)
    monkeypatch.setattr(graph.engine, "annotate_changes", lambda: None)
    client.send("/concepts/add", name="Zorb", kind="organisation")
    monkeypatch.setattr(graph.engine.background, "deferring", False)
    assert headlines(client, "urn:graphrec:own:zorb") == ["Zorb takes off"]


def test_an_administrator_rejects_what_was_learned_and_undoes_that(graph, client, join):
    titles = ["Why I moved my laptop from Debian to ZorbOS", "ZorbOS ships a faster Linux kernel"]
    titles.append("Hardening a Linux server that runs ZorbOS")
    graph.import_items({"id": title, "title": title} for title in titles)
    uri, guest = "urn:graphrec:learned:zorbos", join("guest")
    assert "Linux" in section(page(guest, uri), "Shares stories with")
    assert "in 3 of 3 stories" in guest.get("/concepts/learned").text
    assert guest.send("/concepts/learned", uri=uri).status_code == 403
    client.send("/concepts/learned", uri=uri)
    assert graph.ontologies.learned.list()[0].rejected
    client.undo()
    assert len(headlines(guest, uri)) == 3
