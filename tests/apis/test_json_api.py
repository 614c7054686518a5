import json
import subprocess
import sys
from threading import Thread

import pytest
from werkzeug.serving import make_server

from graphrec.errors import FetchError
from graphrec.sources import transport

ITEMS = {"storm": "Hurricane nears Florida", "golf": "Florida golf course opens", "tea": "Tea is dear in Florida"}


@pytest.fixture
def stories(graph):
    graph.import_items({"id": id, "title": title} for id, title in ITEMS.items())


def ids(answer):
    return [found.get("item", found)["id"] for found in answer.json["results"]]


def test_the_api_ranks_as_the_library_does_and_takes_feedback(member, stories):
    assert member.api("PUT", "/interests", interest="natural disasters").json["uri"]
    answer = member.api("POST", "/search", query="florida")
    assert ids(answer) == [hit.item.id for hit in member.user.search("florida")]
    assert ids(answer)[0] == "storm"
    assert ids(member.api("POST", "/rank", item_ids=["tea", "storm"])) == ["storm", "tea"]
    assert member.api("PUT", "/ratings", item_id="tea", rating=2, at="2026-05-01T08:00:00Z").status_code == 204
    assert member.api("POST", "/events", item_id="golf", kind="click").status_code == 204
    assert ids(member.api("POST", "/recommend")) == ["storm"]
    member.api("PUT", "/mutes", interest="hurricane")
    assert "storm" not in ids(member.api("POST", "/search", query="florida"))
    assert ids(member.api("POST", "/recommend")) == []
    assert member.api("POST", "/annotate", text="In Florida").json["mentions"][0]["concept"]["label"] == "Florida"


def test_pages_neither_repeat_nor_drop(member, stories):
    for method, path, asked in [
        ("POST", "/search", {"query": "florida"}),
        ("POST", "/recommend", {}),
        ("GET", "/items", {}),
    ]:
        seen, more = [], {}
        while more is not None:
            answer = member.api(method, path, limit=2, **asked, **more)
            seen, more = seen + ids(answer), answer.json["next"]
        assert sorted(seen) == sorted(ITEMS)


def test_feeds_are_named_filed_and_refreshed(member, publish):
    member.api("POST", "/subscriptions", url=(url := publish("Gazette", "Ferry is late")))
    member.api("PUT", "/subscriptions/title", url=url, title="Mine")
    member.api("PUT", "/subscriptions/section", url=url, section="Sea / Ports / Old")
    member.api("PUT", "/folders", folder="Sea", name="Coast")
    member.api("DELETE", "/folders", folder="Coast / Ports / Old")
    assert member.api("GET", "/folders").json["results"] == [
        {"name": "Coast", "parent": None, "unread": 1, "feeds": []},
        {"name": "Coast / Ports", "parent": "Coast", "unread": 1, "feeds": [url]},
    ]
    assert member.api("POST", "/subscriptions/refresh", folder="Coast").json["total"] == 1
    assert member.api("GET", "/subscriptions/refresh").json["done"] == 1
    assert member.api("GET", "/items").json["results"][0]["source"] == "Mine"


def test_a_group_counts_only_those_who_accept(member, join, stories):
    guest = join("guest")
    guest.user.mute("golf")
    group = member.api("POST", "/groups", name="Club").json["id"]
    assert guest.api("POST", "/groups/recommend", group=group).status_code == 404
    member.api("POST", "/groups/invite", group=group, guest="guest")
    assert "golf" in ids(member.api("POST", "/groups/recommend", group=group))
    guest.api("POST", "/groups/accept", group=group)
    assert sorted(ids(member.api("POST", "/groups/search", group=group, query="florida"))) == ["storm", "tea"]


def test_cypher_and_imports_are_for_administrators(app, member, join, publish):
    admin, paths = join("admin", admin=True), app.test_client().get("/api/v1/openapi.json").json["paths"]
    guarded = [path.removeprefix("/api/v1") for path in paths if "/imports/" in path or "cypher" in path]
    assert {member.api("POST", path).status_code for path in guarded} == {403}
    opml = f'<opml><body><outline xmlUrl="{publish("Herald", "Ferry is late")}"/></body></opml>'
    skos = "<urn:x:knots> a <{0}Concept>; <{0}prefLabel> 'Bowline'.".format("http://www.w3.org/2004/02/skos/core#")
    imports = {
        "items": {"rows": [{"id": "tea", "title": "Tea is dear"}]},
        "ratings": {"rows": [{"user": "reader", "item": "tea", "rating": 5}], "scale": [1, 5]},
        "events": {"rows": [{"user": "reader", "item": "tea", "kind": "click"}]},
        "feed": {"url": publish("Gazette", "Lighthouse keeper retires")},
        "opml": {"opml": opml, "public": True},
        "ontology/text": {"text": skos, "format": "ttl", "name": "knots"},
    }
    added = {kind: admin.api("POST", f"/imports/{kind}", **body).json.get("added") for kind, body in imports.items()}
    assert added == dict.fromkeys(imports, 1)
    other = {"text": "label\nZorbing", "format": "csv", "name": "knots", "replace": True, "dry_run": True}
    assert [one["kind"] for one in admin.api("POST", "/imports/ontology/text", **other).json["removed"]] == ["concept"]
    unscaled = admin.api("POST", "/imports/ratings", rows=imports["ratings"]["rows"])
    assert (unscaled.status_code, "leaves their scale open" in unscaled.text) == (409, True)
    deep = admin.api("POST", "/imports/items", rows=[{"id": "tea", "title": json.loads("[" * 300 + "]" * 300)}])
    assert (deep.status_code, "limit of 200 levels" in deep.text) == (400, True)
    query = "MATCH (:User {name: $name})-[rated:RATED]->() RETURN rated.rating AS rating"
    assert admin.api("POST", "/cypher", query=query, parameters={"name": "reader"}).json == {"rows": [{"rating": 10}]}
    assert admin.api("POST", "/cypher", query="CREATE (:Item)").status_code == 409


def test_no_route_takes_a_path(graph, join, tmp_path):
    admin, path = join("admin", admin=True), tmp_path / "feed.xml"
    path.write_text("<rss version='2.0'><channel><title>Local</title><item><title>Tea</title></item></channel></rss>")
    for given in (str(path), path.as_uri()):
        for route in ("/subscriptions", "/imports/feed", "/imports/ontology"):
            assert admin.api("POST", route, url=given).status_code == 422
        assert admin.api("POST", "/imports/items", rows=given).status_code == 422
        opml = f'<opml><body><outline xmlUrl="{given}"/></body></opml>'
        for route, more in (("/subscriptions/opml", {}), ("/imports/opml", {"public": True})):
            assert len(admin.api("POST", route, opml=opml, **more).json["skipped"]) == 1
        assert admin.app("POST", "/subscription/quickadd", quickadd=given).json["numResults"] == 0
    assert graph.counts()["items"] == 0


def test_a_subscription_gets_a_new_address(member, publish):
    old, new = publish("Gazette", "Tea is dear"), publish("Herald", "Ferry is late")
    member.api("POST", "/subscriptions", url=old, section="Town")
    changed = member.api("PUT", "/subscriptions/address", url=old, new_url=new).json
    assert (changed["url"].partition("#")[0], changed["section"], changed["items"]) == (new, "Town", 2)


def test_only_an_administrator_reaches_a_private_network(member, join, publish):
    url = publish("Gazette", "Tea is dear").replace("127.0.0.1", "localhost")  # Only the number is an allowed host.
    assert "private" in member.api("POST", "/subscriptions", url=url).json["message"]
    assert "private" in member.app("POST", "/subscription/quickadd", quickadd=url).json["error"]
    assert join("admin", admin=True).api("POST", "/subscriptions", url=url).json["added"] == 1


def test_errors_are_one_line_of_json(member):
    headers = {"Authorization": f"Bearer {member.secrets['api']}"}
    answers = [
        member.api("POST", "/search", query="tea", limit=0),
        member.api("POST", "/search", query="tea", use=["luck"]),
        member.api("POST", "/recommend", at="0001-01-01T00:00:00+05:00"),
        member.api("GET", "/item", id="none"),
        member.api("GET", "/search"),
        *(
            member.client.post("/api/v1/search", data=body, headers=headers)
            for body in ("{", "[" * 10**5, " " * 6 * 10**6)
        ),
    ]
    assert [answer.status_code for answer in answers] == [422, 409, 409, 404, 405, 400, 400, 413]
    assert all(len(answer.json["message"].splitlines()) == 1 for answer in answers)


def test_schemathesis_finds_nothing(app, join, stories, monkeypatch, tmp_path):
    def offline(host, *_):
        raise FetchError(f"Cannot find the host {host}")

    monkeypatch.setattr(transport, "permitted_addresses", offline)  # Made-up addresses must lead nowhere.
    header = f"Authorization: Bearer {join('admin', admin=True).secrets['api']}"
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    options = "--phases=fuzzing --max-examples=2 --seed=1 --suppress-health-check=all --generation-database=none"
    options += " --request-timeout=120 --exclude-operation-id=add_target"  # Apprise has a process of its own.
    address = f"http://127.0.0.1:{server.port}/api/v1/openapi.json"
    command = [sys.executable, "-m", "schemathesis.cli", "run", address, "-H", header, *options.split()]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    server.shutdown()
    assert run.returncode == 0 and "passed" in run.stdout, run.stdout + run.stderr


def test_stories_and_the_briefing(member, publish):
    for name in ("Gazette", "Herald"):
        member.user.subscribe(publish(name, "Hurricane Odile floods the coast of Florida", hours_ago=2))
    [main] = member.api("POST", "/briefing").json["parts"]
    item, [other] = main["hits"][0]["item"]["id"], main["hits"][0]["also"]
    assert (main["title"], member.api("POST", "/visits", shown=[item]).status_code) == ("Main events", 204)
    for path, state in [("followed", "followed"), ("muted", "muted"), ("split", "split")]:
        for method in ("PUT", "DELETE"):
            assert member.api(method, f"/stories/{path}", item_id=item).status_code == 204
            story = member.api("GET", "/story", item_id=item).json
            assert story[state] == (method == "PUT")
    assert {report["id"] for report in story["reports"]} == {item, other["id"]}
