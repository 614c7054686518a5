"""Walks every route of the pages, so a new one is covered without being named here."""

import re

import pytest

FEED = """<rss version="2.0"><channel><title>Harbour Gazette</title>
<item><title>Lighthouse keeper retires before the hurricane</title>
<description>The lamp is unmanned.</description></item>
</channel></rss>"""
# What only the owner knows. Someone who guesses a name may have it echoed, but must learn no content.
NAMES = ["gazette.xml", "Seaside", "souvenir"]
CONTENT = ["retires", "unmanned", "Harbour Gazette", "zebra", "gossip", "otters", "Book club", "walrus", "Badminton"]
CONTENT += ["narwhals"]


@pytest.fixture
def guesses(graph, join, publisher):
    """Gives the owner one of everything, and returns the parameters that name those things."""
    owner, feed = graph.user("owner"), publisher.serve("/gazette.xml", FEED)
    owner.subscribe(feed, "Seaside")
    item = next(owner.items())
    owner.follow("zebra crossings at dusk")
    owner.follow("Badminton")
    owner.mute('"gossip"')
    owner.inbox.open(item.id)
    owner.inbox.save(item.id)
    owner.inbox.tag(item.id, "souvenir")
    owner.inbox.searches.save("wildlife", "otters")
    owner.alerts.add_target("Pager", publisher.url().replace("http", "json"))
    alert = owner.alerts.add("narwhals")
    owner.rate(item.id, 10)
    owner.stories.follow(item.id)
    rule, group = owner.rules.add("likes(X) :- mentions(X, walrus)."), owner.groups.create("Book club")
    named = {"id": item.id, "feed": feed, "folder": "Seaside", "tag": "souvenir", "rule": rule.id, "group": group.id}
    owner.rules.add("walrus", "hide")
    named |= {"alert": alert.id, "target": "Pager"}
    return named | {"name": "wildlife", "uri": graph.ontologies.concept("Hurricane").uri, "above": item.id}


def routes(app, method):
    rules = [rule for rule in app.url_map.iter_rules() if method in rule.methods]
    assert {rule.endpoint for rule in rules if rule.arguments} <= {
        "static",
        "login.setup",
        "pictures.show",
        "explorer.editor_file",
    }
    return [rule.rule for rule in rules if not rule.arguments and not rule.endpoint.startswith("explorer.")]


def seen(pages, secrets):
    return {(path, secret) for path, text in pages for secret in secrets if re.search(secret, text)}


def browse(app, visitor, *questions):
    return [(path, visitor.get(path, query_string=asked).text) for path in routes(app, "GET") for asked in questions]


def test_the_walk_finds_everything_for_its_owner(app, join, guesses):
    found = seen(browse(app, join("owner"), {}, {"id": guesses["id"]}), NAMES + CONTENT)
    assert {secret for _, secret in found} == {*NAMES, *CONTENT}


@pytest.mark.parametrize("admin", [False, True])
def test_no_page_shows_another_users_data(app, join, guesses, admin):
    visitor = join("stranger", admin)
    assert seen(browse(app, visitor, {}, {"q": "keeper", "interest": "hurricane"}), NAMES + CONTENT) == set()
    one_list = [{name: value for name, value in guesses.items() if name != other} for other in ("feed", "folder")]
    assert seen(browse(app, visitor, *one_list), CONTENT) == set()
    assert visitor.get("/explore").status_code == (200 if admin else 403)


def test_no_form_shows_or_changes_another_users_data(app, graph, join, guesses):
    def owned():
        query = """MATCH (:User {name: 'owner'})-[link]->(thing) OPTIONAL MATCH (thing)<--(other:User)
                   RETURN elementId(link) AS id, properties(link), count(DISTINCT other) ORDER BY id"""
        return [tuple(row) for row in graph.engine.database.run(query, {})]

    visitor, before, answers = join("stranger"), owned(), []
    fields = guesses | {"on": "1", "rating": "1", "guest": "stranger", "title": "Mine", "section": "Mine", "folder": ""}
    for path in set(routes(app, "POST")) - {"/logout"}:
        answers.append((path, visitor.send(path, {"X-In-Place": "1"}, **fields).text))
        answers.append((path, visitor.get("/account").text))  # A notice waits for the next page.
    assert seen(answers, CONTENT) == set()
    assert owned() == before
