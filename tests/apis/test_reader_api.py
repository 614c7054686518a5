import time
from urllib.parse import quote

import feedparser

from graphrec.accounts import sync_state
from graphrec.accounts.throttle import PER_CLIENT
from graphrec.backup import export_profile, import_profile

STATE = "user/-/state/com.google/"
EVERYTHING, READ, UNREAD, STARRED = (STATE + name for name in ("reading-list", "read", "unread", "starred"))
LABEL = "user/-/label/"
GOLF = "Florida golf course opens"
STORM = "Hurricane Odile floods the coast of Florida and cuts power to thousands"


def long_id(number):
    return f"tag:google.com,2005:reader/item/{int(number):x}"


def sync(member, s=EVERYTHING, **more):
    """As NetNewsWire does: pages of decimal ids, then the contents by hexadecimal id."""
    numbers, place = [], ""
    while place is not None:
        page = member.app("GET", "/stream/items/ids", s=s, n=2, output="json", c=place, **more).json
        numbers, place = numbers + [ref["id"] for ref in page["itemRefs"]], page.get("continuation")
    wanted = [long_id(number) for number in numbers]
    items = member.app("POST", "/stream/items/contents", i=wanted, **more).json["items"]
    assert [item["id"] for item in items] == wanted
    assert all(0 < int(number) < 2**63 for number in numbers)
    return items


def titles(member, s=EVERYTHING, **more):
    return sorted(item["title"] for item in sync(member, s, **more))


def subscriptions(member):
    listed = member.app("GET", "/subscription/list", output="json").json["subscriptions"]
    return {feed["title"]: [folder["label"] for folder in feed["categories"]] for feed in listed}


def feed_ids(member):
    return {feed["title"]: feed["id"] for feed in member.app("GET", "/subscription/list").json["subscriptions"]}


def unread_counts(member):
    return {one["id"]: one["count"] for one in member.app("GET", "/unread-count").json["unreadcounts"]}


def test_an_app_logs_in_with_its_token_and_guesses_are_throttled(member):
    def log_in(password, name="reader", client="127.0.0.1"):
        fields = {"Email": name, "Passwd": password}
        return member.client.post("/accounts/ClientLogin", data=fields, environ_base={"REMOTE_ADDR": client})

    secret = member.secrets["app"]
    assert dict(line.split("=") for line in log_in(secret, "Reader").text.splitlines())["Auth"] == secret
    assert member.app("GET", "/user-info").json["userName"] == "reader"
    edit = {"T": member.app("GET", "/token").text, "s": EVERYTHING}
    assert member.client.post("/reader/api/0/mark-all-as-read", data=edit).text == "OK"
    assert member.client.get("/reader/api/0/token").headers["X-Reader-Google-Bad-Token"] == "true"
    wrong = [log_in(secret, "other"), *(log_in("a long password") for _ in range(PER_CLIENT))]
    assert {answer.status_code for answer in wrong} == {401}
    assert (log_in("wrong", "READER").status_code, log_in("wrong", client="127.0.0.2").status_code) == (429, 401)


def test_subscriptions_and_folders_are_managed(member, publish):
    feed = member.app("POST", "/subscription/quickadd", quickadd=publish("Gazette", "Tea is dear")).json["streamId"]
    member.app("POST", "/subscription/edit", ac="edit", s=feed, t="Daily", a="user/-/label/Food & drink")
    member.app(
        "POST", "/subscription/edit", ac="subscribe", s=f"feed/{publish('Herald', 'Golf')}", a="user/7/label/Sport"
    )
    assert subscriptions(member) == {"Top stories": [], "Daily": ["Food & drink"], "Herald": ["Sport"]}
    assert titles(member, feed) == titles(member, "user/-/label/Food & drink") == ["Tea is dear"]
    member.app("POST", "/rename-tag", s="user/-/label/Sport", dest="user/-/label/Games")
    member.app("POST", "/subscription/edit", ac="edit", s=feed, r="user/-/label/Food & drink")
    assert [tag["id"] for tag in member.app("GET", "/tag/list").json["tags"]] == [STARRED, "user/-/label/Games"]
    member.app("POST", "/disable-tag", s="user/-/label/Games")
    member.app("POST", "/subscription/edit", ac="unsubscribe", s=feed)
    assert subscriptions(member) == {"Top stories": [], "Herald": []}
    assert member.app("POST", "/subscription/edit", ac="unsubscribe", s="feed/1").status_code == 409


def test_state_syncs_and_only_stars_teach(member, publish):
    member.user.subscribe(publish("Gazette", STORM, GOLF, "Tea is dear"))
    untaught = member.user.profile()
    numbers = {item["title"]: int(item["id"].rpartition("/")[2], 16) for item in sync(member)}
    member.app("POST", "/edit-tag", i=[f"{numbers[STORM]:016x}", str(numbers["Tea is dear"])], a=READ)
    assert titles(member, xt=READ) == [GOLF]
    member.app("POST", "/edit-tag", i=long_id(numbers["Tea is dear"]), r=READ)
    assert titles(member, READ) == [STORM]
    for unit in (1, 1000, 10**6):
        member.app("POST", "/mark-all-as-read", s=EVERYTHING, ts=int(time.time() - 3600) * unit)
    assert member.app("GET", "/unread-count").json["max"] == 2
    member.app("POST", "/mark-all-as-read", s=EVERYTHING)
    assert (titles(member, xt=READ), member.user.profile()) == ([], untaught)
    member.app("POST", "/edit-tag", i=[long_id(numbers[STORM]), long_id(numbers[GOLF])], a=STARRED)
    assert "florida" in [word for word, _ in member.user.profile().words["title"]]
    starred = member.app("GET", f"/stream/contents/{STARRED}").json["items"]
    assert [set(item["categories"]) for item in starred] == [{EVERYTHING, READ, STARRED}] * 2
    member.app("POST", "/edit-tag", i=[item["id"] for item in starred], r=STARRED)
    assert (titles(member, STARRED), member.user.profile()) == ([], untaught)
    # What counts as new is when an entry arrived, and not the date that it bears.
    assert [len(sync(member, ot=int(time.time()) + shift)) for shift in (-3600, 3600)] == [3, 0]
    assert sync(member, r="o") == sync(member)[::-1]


def test_mutes_hold_and_each_report_of_a_story_is_an_entry(member, publish):
    member.user.subscribe(publish("Gazette", STORM, "Golf course opens"))
    member.user.subscribe(publish("Herald", STORM))
    member.user.mute("golf")
    entries = {entry["origin"]["title"]: entry for entry in sync(member)}
    assert titles(member) == [STORM, STORM]
    assert "Herald" in entries["Gazette"]["summary"]["content"]
    member.app("POST", "/edit-tag", i=entries["Herald"]["id"], a=READ)
    assert [entry["id"] for entry in sync(member, xt=READ)] == [entries["Gazette"]["id"]]
    assert [titles(member, entry["origin"]["streamId"]) for entry in entries.values()] == [[STORM]] * 2
    assert unread_counts(member) == {EVERYTHING: 1, entries["Gazette"]["origin"]["streamId"]: 1}


def test_top_stories_are_a_feed_that_stays_put(member, publish, monkeypatch):
    monkeypatch.setattr("graphrec.accounts.sync_state.TOP_STORIES", 1)
    member.user.subscribe(publish("Gazette", "Tea is dear", STORM, hours_ago=2))
    member.user.subscribe(publish("Herald", "Earthquake shakes Chile", hours_ago=30))
    member.user.follow("natural disasters")
    [top] = sync(member, "feed/1")
    assert (top["title"], top["origin"]["streamId"]) == (STORM, "feed/1")
    assert "natural disaster" in top["summary"]["content"].lower()
    member.app("POST", "/edit-tag", i=top["id"], a=READ)
    assert titles(member, READ) == [STORM, STORM]
    assert [item["id"] for item in sync(member, "feed/1")] == [top["id"]]
    member.user.mute("hurricane")
    assert sync(member, "feed/1") == []


def test_labels_on_entries_are_the_readers_tags(graph, member, publish):
    url = publish("Gazette", STORM, GOLF, "Tea is dear")
    member.user.subscribe(url, "News")
    ids, later, kept = {item["title"]: item["id"] for item in sync(member)}, LABEL + "R&D/later", LABEL + "kept"
    member.app("POST", "/edit-tag", i=list(ids.values()), a=[later, STATE + "like"])
    member.app("POST", "/edit-tag", i=ids[GOLF], r=later, a=kept)
    member.app("POST", "/edit-tag", i=ids[STORM], a=READ)
    assert member.user.inbox.tags() == {"R&D/later": 2, "kept": 1}
    listed = member.app("GET", "/tag/list").json["tags"][1:]
    assert [(one["id"], one["type"]) for one in listed] == [(LABEL + "News", "folder"), (later, "tag"), (kept, "tag")]
    assert [item["categories"] for item in sync(member, kept)] == [[LABEL + "News", kept, EVERYTHING]]
    assert titles(member, it=[later, UNREAD]) == titles(member, later, xt=READ) == ["Tea is dear"]
    assert titles(member, it=READ) == titles(member, xt=UNREAD) == [STORM]
    assert {name: unread_counts(member)[name] for name in (later, EVERYTHING)} == {later: 1, EVERYTHING: 2}

    member.app("POST", "/rename-tag", s=later, dest=kept)
    member.app("POST", "/mark-all-as-read", s=kept)
    member.user.unsubscribe(url)
    assert titles(member, kept, it=READ) == sorted(ids)
    import_profile(graph.engine, "heir", export_profile(graph.engine, "reader").encode())
    member.app("POST", "/disable-tag", s=kept)
    assert (member.user.inbox.tags(), graph.user("heir").inbox.tags()) == ({}, {"kept": 3})


def test_deleting_a_folder_leaves_the_tag_of_that_name(member, publish):
    member.user.subscribe(url := publish("Gazette", GOLF), section="Sport")
    member.user.inbox.tag(next(member.user.items()).id, "Sport")
    member.app("POST", "/subscription/edit", ac="unsubscribe", s=f"feed/{url}")
    member.app("POST", "/disable-tag", s="user/-/label/Sport")
    assert member.user.inbox.tags() == {"Sport": 1}


def test_ids_outlast_a_redirect_and_a_new_address(graph, member, publish):
    first = publish("Gazette", GOLF, "Tea is dear")
    for user in (member.user, graph.user("neighbour")):  # A new address copies the items of a feed that others read.
        user.subscribe(first)
    before = {item["id"]: item["origin"]["streamId"] for item in sync(member)}
    golf = next(item for item in member.user.items() if item.title == GOLF)
    assert before[long_id(sync_state.number(golf.id))] == f"feed/{sync_state.number(first)}"  # as 0.1.0 gave them

    moved = publish("Gazette", GOLF, "Tea is dear", path="/moved?kind=rss&all")
    publish.site.serve("/Gazette", status=301, headers={"Location": moved})
    graph.refresh()
    assert member.user.feeds.list()[0].url.startswith(moved)
    assert {item["id"]: item["origin"]["streamId"] for item in sync(member, f"feed/{moved}")} == before
    member.user.feeds.set_address(first, edited := publish("Gazette", GOLF, "Tea is dear", path="/edited?a=1&b=2"))
    member.app("POST", "/edit-tag", i=list(before), a=STARRED)
    assert {item["id"]: item["origin"]["streamId"] for item in sync(member, STARRED)} == before
    by_address = member.app("GET", f"/stream/contents/{quote(f'feed/{edited}', safe='')}").json["items"]
    assert {item["id"] for item in by_address} == set(before)

    member.user.subscribe(publish("Newcomer", "A new paper opens", path="/Gazette"))
    ids = feed_ids(member)
    assert ids["Gazette"] in before.values()
    assert titles(member, ids["Newcomer"]) == ["A new paper opens"]


def test_entries_arrive_when_the_reader_subscribes_and_not_when_others_did(graph, member, publish):
    graph.user("neighbour").subscribe(url := publish("Gazette", GOLF))
    graph.engine.database.run("MATCH (item:Item) SET item._seen = item._seen - duration('P1D')", {})
    member.user.subscribe(url)
    recently = int(time.time()) - 3600
    assert (titles(member, ot=recently), titles(member, nt=recently)) == ([GOLF], [])
    counts = member.app("GET", "/unread-count").json["unreadcounts"]
    assert min(int(count["newestItemTimestampUsec"]) for count in counts) > recently * 10**6


def test_lists_of_feeds_go_in_and_out(member, publish):
    url = publish("Gazette", "Tea is dear")
    opml = f'<opml><body><outline text="R&amp;D"><outline xmlUrl="{url}"/></outline></body></opml>'
    # curl calls any body a form.
    address, form = f"/reader/api/0/subscription/import?T={member.secrets['app']}", "application/x-www-form-urlencoded"
    assert member.client.post(address, data=opml, content_type=form).text == "OK"
    assert member.client.post(address, data="Tea is dear").status_code == 409
    assert subscriptions(member) == {"Top stories": [], "Gazette": ["R&D"]}
    assert url in member.app("GET", "/subscription/export").text


def test_a_long_list_comes_whole_in_pages_and_after_a_restart(member, publish):
    """Most of it is muted, so that one page takes several batches."""
    kept = [f"Tea lot {place}" for place in range(5)]
    member.user.subscribe(publish("Gazette", *kept, *(f"Golf round {place}" for place in range(70))))
    member.user.mute("golf")
    assert titles(member) == titles(member, r="o") == kept
    [item] = member.app("GET", "/stream/contents", n=1).json["items"]
    sync_state._ITEM_IDS.clear()
    wanted = [item["id"], *map(long_id, range(2**62, 2**62 + 10_000))]
    assert member.app("POST", "/stream/items/contents", i=wanted).json["items"] == [item]

    seen, place = [], ""
    while place is not None:
        feed = feedparser.parse(member.app("GET", f"/reader/atom/{EVERYTHING}", n=3, c=place).data)
        assert (feed.version, feed.bozo) == ("atom10", False)
        seen, place = seen + [entry.title for entry in feed.entries], feed.feed.get("gr_continuation")
    assert sorted(seen) == kept


def test_bad_calls_are_refused(member):
    answers = [
        member.app("GET", "/stream/items/ids"),
        member.app("GET", "/stream/items/ids", s=EVERYTHING, n="many"),
        member.app("GET", "/stream/items/ids", s=EVERYTHING, c="5"),
        member.app("POST", "/edit-tag", i="tea", a=READ),
        member.app("POST", "/subscription/edit", ac="eat", s="feed/2"),
        member.app("POST", "/rename-tag", s="feed/2", dest="user/-/label/Tea"),
    ]
    assert {answer.status_code for answer in answers} == {400}
