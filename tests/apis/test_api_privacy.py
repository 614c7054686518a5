import re

from graphrec.accounts import Tokens
from graphrec.accounts.sync_state import number
from graphrec.server.app import API_PATHS, create_api_app
from graphrec.server.greader import FRESHRSS

OPEN = {"/api/v1/openapi.json", "/accounts/ClientLogin", f"{FRESHRSS}/accounts/ClientLogin"}
SCOPES = {"api": "api", "atom": "feeds", "reader": "app"}


def routes(app):
    """Each method and path of the APIs, with the scope that opens it."""
    for rule in create_api_app(app.root_path).url_map.iter_rules():
        if rule.rule.startswith(API_PATHS) and rule.rule not in OPEN:
            path = re.sub("<any.*>", "day", rule.rule).replace("<path:name>", "user/-/state/com.google/starred")
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield method, path, SCOPES[path.removeprefix(FRESHRSS).split("/")[1]]


def log_in(member):
    sessions = member.client.application.extensions["graphrec"].sessions
    with member.client.session_transaction() as session:
        session.update(name=member.account.name, secret=sessions.begin(member.account))


def test_each_route_opens_only_to_a_token_of_its_scope(app, join):
    member = join("admin", admin=True)
    log_in(member)
    for method, path, needed in routes(app):
        for secret in ["", *(secret for scope, secret in member.secrets.items() if scope != needed)]:
            headers = {"Authorization": f"GoogleLogin auth={secret}" if needed == "app" else f"Bearer {secret}"}
            answer = member.client.open(path, method=method, headers=headers, query_string={"token": secret})
            assert answer.status_code == 401, path


def test_no_route_shows_or_changes_another_users_data(app, graph, join, publish):
    owner, stranger = join("owner"), join("stranger")
    url = publish("Gazette", "Lighthouse keeper retires in Florida", hours_ago=1)
    owner.user.subscribe(url, "Seaside")
    owner.user.subscribe(publish("Herald", "Lighthouse lamp is sold", hours_ago=24), "Seaside")
    item, *_ = owner.user.items()
    owner.app("GET", "/unread-count")
    owner.user.follow("zebra crossings at dusk")
    owner.user.mute("zebra finches")
    owner.user.rate(item.id, 9)
    owner.user.inbox.save(item.id)
    owner.user.inbox.tag(item.id, "Seaside")
    owner.user.inbox.searches.save("Lamps", "zebra lighthouse")
    owner.user.alerts.add_target("Lamps", url.replace("http", "json"))
    alert = owner.user.alerts.add("zebra").id
    rule = owner.user.rules.add("zebra", "top").id
    group = owner.user.groups.create("Zebra club").id
    token = Tokens(graph.engine).create("owner", "Zebra phone")[0]
    state = "MATCH (:User {name: 'owner'})-[tie]-(other) RETURN tie, other._revision ORDER BY elementId(tie)"
    before = graph.cypher(state)

    guesses = {"id": item.id, "item_id": item.id, "item_ids": [item.id], "query": "keeper", "text": "keeper"}
    guesses |= {"group": group, "guest": "stranger", "kind": "like", "rating": 3, "interest": "dusk", "name": "Lamps"}
    guesses |= {"url": url.replace("Gazette", "none"), "opml": "<opml/>", "new_url": url, "public": True}
    guesses |= {"alert": alert, "address": "none", "expression": "keeper", "title": "Mine", "concept": "Florida"}
    guesses |= {"rule": rule, "effect": "top", "datalog": "title:keeper", "action": "more", "target": "title:keeper"}
    everything, starred = (f"user/-/state/com.google/{name}" for name in ("reading-list", "starred"))
    calls = {"i": [number(item.id), number(item.id, "top")], "r": starred, "ac": "unsubscribe", "quickadd": "none"}
    calls |= {"dest": "user/-/label/Mine", "a": "user/-/label/Mine"}
    spec, answers = stranger.client.get("/api/v1/openapi.json").json, []
    for method, path, scope in routes(app):
        if scope == "api":
            operation = spec["paths"][path][method.lower()]
            fields = [parameter["name"] for parameter in operation["parameters"]]
            if body := re.search(r"schemas/(\w+)", str(operation.get("requestBody"))):
                fields = spec["components"]["schemas"][body[1]]["properties"]
            asked = {field: guesses[field] for field in fields if field in guesses}
            asked |= {field: "Coast" for field in fields if field in ("folder", "section")}
            answers.append(stranger.api(method, path.removeprefix("/api/v1"), **asked))
        elif scope == "feeds":
            answers += [stranger.atom(path.removeprefix("/atom"), name=name) for name in ("Lamps", "Florida")]
        elif not path.startswith(FRESHRSS):
            for stream in (everything, "feed/1", f"feed/{number(url)}", f"feed/{url}", "user/-/label/Seaside"):
                answer = stranger.app(method, path.removeprefix("/reader/api/0"), s=stream, **calls)
                assert not answer.is_json or not (answer.json.get("itemRefs") or answer.json.get("items"))
                answer.data = answer.text.replace(stream, "")  # A stream's name is echoed.
                answers.append(answer)
    log_in(stranger)
    answers.append(page := stranger.client.get("/tokens"))
    csrf = re.search(r'name="csrf_token" value="([^"]+)', page.text)[1]
    stranger.client.post("/tokens/revoke", data={"csrf_token": csrf, "token": token.id})

    assert {answer.status_code for answer in answers} <= {200, 204, 400, 403, 404, 409}
    assert not re.findall(
        "(?i)lighthouse|gazette|herald|seaside|zebra", b"".join(answer.data for answer in answers).decode()
    )
    assert graph.cypher(state) == before
    assert graph.cypher("MATCH (:User {name: 'stranger'})--(item:Item) RETURN item") == []


def test_the_page_shows_a_secret_once_and_revokes_it(graph, member):
    member.user.inbox.searches.save("Brews", "tea")
    log_in(member)
    form = {"csrf_token": re.search(r'name="csrf_token" value="([^"]+)', member.client.get("/tokens").text)[1]}
    page = member.client.post("/tokens", data=form | {"name": "Tablet", "scope": "feeds"}, follow_redirects=True).text
    feeds = [url.replace("&amp;", "&") for url in re.findall(r'value="(http://localhost/atom/[^"]+)', page)]
    assert [member.client.get(url).status_code for url in feeds] == [200] * 4
    assert feeds[0].partition("token=")[2] not in member.client.get("/tokens").text
    member.client.post("/tokens/revoke", data=form | {"token": Tokens(graph.engine).list("reader")[0].id})
    assert member.client.get(feeds[0]).status_code == 401
