"""Every Undo leaves the graph as it was, also after a double click."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

IN_PLACE = {"X-In-Place": "1"}
LONG_AGO = datetime(2021, 3, 4, 5, 6, 7, 891011, UTC)
RULE = "likes(X) :- mentions(X, walrus)."
EDGES = """
MATCH (start:User|Item)-[edge]->(end)
RETURN coalesce(start.name, start.id) AS start, type(edge) AS type, coalesce(end.id, end.uri, end.url, end.text) AS end,
       properties(edge), CASE WHEN end:Rule THEN properties(end) END
ORDER BY start, type, end, edge.tag, edge.name
"""


@pytest.fixture
def edges(graph):
    return lambda: [tuple(row) for row in graph.engine.database.run(EDGES, {})]


@pytest.fixture
def acts(graph, client, reader, stories, feed):
    """Gives the reader one of everything, and returns the forms that change those things."""
    reader.subscribe(feed)
    entry, hurricane = next(reader.items(query="lighthouse")).id, graph.ontologies.concept("Hurricane").uri
    reader.rate("tea", 7, LONG_AGO)
    reader.inbox.save("tea", LONG_AGO)
    reader.inbox.mark_read(["tea"])
    for tag in ("drinks", "prices"):
        reader.inbox.tag("tea", tag, LONG_AGO)
    reader.follow("Cricket", 0.3)
    reader.follow("Quiet Lanes at dusk", -0.4)
    reader.mute('"Gossip"', timedelta(3))
    reader.mute(feed, timedelta(2))
    reader.inbox.searches.save("Coast", "florida", use=["fresh"], weights={"fresh": 3}, since="2020-01-01")
    reader.rules.switch_off(rule := reader.rules.add(RULE))
    hiding = reader.rules.add("otters", "hide")
    return [
        ("/item/rate", {"id": "tea", "rating": "2"}),
        ("/item/rate", {"id": "tea"}),
        ("/item/rate", {"id": "golf", "rating": "10"}),
        ("/item/save", {"id": "tea"}),
        ("/item/save", {"id": "golf", "on": "1"}),
        ("/item/read", {"id": "tea"}),
        ("/item/tag", {"id": "tea", "tag": "drinks"}),
        ("/item/correct", {"id": "storm", "uri": hurricane}),
        ("/item/correct", {"id": "tea", "uri": hurricane, "on": "1"}),
        ("/inbox/read", {}),
        ("/profile/follow", {"interest": "quiet lanes at dusk"}),
        ("/profile/nudge", {"uri": hurricane}),
        ("/profile/unfollow", {"interest": "Cricket"}),
        ("/profile/mutes", {"mute": '"gossip"', "days": "30"}),
        ("/profile/mutes/feed", {"id": entry}),
        ("/profile/mutes/remove", {"target": feed}),
        ("/search/save", {"name": "Coast", "q": "tea"}),
        ("/search/forget", {"name": "Coast"}),
        ("/profile/rules", {"datalog": RULE}),
        ("/profile/rules", {"datalog": "likes(X) :- mentions(X, otter)."}),
        ("/profile/rules", {"datalog": "golf", "effect": "top"}),
        ("/profile/rules/effect", {"rule": rule.id, "effect": "less"}),
        ("/profile/rules/effect", {"rule": hiding.id, "effect": "less"}),
        ("/profile/mutes/remove", {"target": hiding.id}),
        ("/steer/like", {"id": "storm"}),
        ("/steer", {"action": ["signal-off", "follow", "rule-off"], "target": ["fresh", "golf", hiding.id]}),
        ("/profile/rules/remove", {"rule": rule.id}),
    ]


@pytest.mark.parametrize("clicks", [1, 2])
def test_every_undo_restores_exactly_what_there_was(client, acts, edges, clicks):
    before = edges()
    for path, fields in acts:
        for _ in range(clicks):
            client.send(path, **fields)
        assert edges() != before, path
        undo = client.notice()["undo"]
        for _ in range(clicks):
            client.send(undo)
        assert edges() == before, (path, fields)


def test_two_workers_that_get_one_click_each_offer_the_same_undo(app_with, client, reader, stories):
    other = app_with().test_client()
    other.set_cookie("graphrec", client.get_cookie("graphrec").value)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda visitor: visitor.send("/inbox/read"), [client, other]))
    assert client.notice() == other.notice()
    assert other.notice()["text"] == "Marked 3 stories as read."
    other.undo()
    assert len(reader.inbox.items().hits) == 3


def test_an_undo_leaves_later_changes_alone(client, reader):
    reader.follow("Cricket", 0.3)
    client.send("/profile/unfollow", interest="Cricket")
    reader.follow("Golf", 0.7)
    client.undo()
    assert [(one.label, one.weight) for one in reader.profile().interests] == [("Cricket", 0.3), ("Golf", 0.7)]


def test_a_story_that_only_its_saving_kept_in_view_comes_back(graph, client, reader, feed):
    reader.subscribe(feed)
    reader.inbox.save(entry := next(reader.items()).id)
    reader.unsubscribe(feed)
    client.send("/item/save", id=entry)
    undo = client.notice()["undo"]
    assert 'aria-label="Save" aria-pressed="true"' in client.send(undo, IN_PLACE).text
    graph.engine.database.run("MATCH (item:Item) DETACH DELETE item", {})
    assert "has been deleted since" in client.send(undo, IN_PLACE).text


@pytest.mark.parametrize("account_too", [False, True])
def test_what_an_undo_would_restore_goes_with_its_profile(app, graph, join, account_too):
    guest = join("guest")
    graph.user("guest").mute('"gossip"')
    guest.send("/profile/mutes/remove", target="gossip")
    if account_too:
        app.extensions["graphrec"].accounts.remove("guest")
    else:
        guest.send("/account/erase", current=guest.password)
    assert graph.engine.database.run("MATCH (kept:_Keepsake) RETURN kept", {}) == []


def test_marking_all_spares_what_arrived_after_the_page_was_drawn(graph, client, reader, feed):
    graph.user("guest").subscribe(feed)
    graph.import_items([{"id": "shown", "title": "Shown", "published": datetime.now(UTC)}])
    form = re.search(r'action="/inbox/read".*?</form>', client.get("/inbox").text, re.S)[0]
    graph.import_items([{"id": "late", "title": "Late", "published": LONG_AGO}])
    reader.subscribe(feed)
    client.post("/inbox/read", data=dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)))
    assert client.headlines("/inbox") == ["Lighthouse keeper retires", "Late"]


def test_an_alias_and_a_relation_come_back_as_they_were(graph, client):
    def stored():
        query = """MATCH (own:Concept {ontology: 'own'})
                   RETURN own.aliases, [(own)-[edge:RELATED]->(other) | [other.uri, properties(edge)]]"""
        return [tuple(row) for row in graph.engine.database.run(query, {})]

    uri = graph.ontologies.add_concept("Quux", aliases=["zorblat", "quuxes"]).uri
    graph.ontologies.relate(uri, "related", "Hurricane")
    before = stored()
    for path in ("/concepts/aliases/remove", "/concepts/relations/remove"):
        for _ in range(2):
            client.send(path, concept=uri, alias="zorblat", source="Hurricane", relation="related", target=uri)
        assert stored() != before
        client.undo()
        assert stored() == before
