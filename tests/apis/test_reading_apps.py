"""Apps that cannot run here. Each class makes the calls that the app's source makes, and keeps what the app keeps."""

import time
from dataclasses import dataclass
from urllib.parse import quote

import pytest

STATE, LABEL, ITEM = "user/-/state/com.google/", "user/-/label/", "tag:google.com,2005:reader/item/"
EVERYTHING, READ, STARRED = (STATE + name for name in ("reading-list", "read", "starred"))
FORM = "application/x-www-form-urlencoded"
STORM, GOLF, TEA, VOTE = "Hurricane floods the coast", "Golf course opens", "Tea is dear", "Council votes on trams"


@dataclass
class Article:
    title: str
    feed: str
    read: bool = False
    starred: bool = False


def require(record, **types):
    """An app with strict types drops the whole answer for one field that is missing or null."""
    assert {name: type(record.get(name)) for name in types} == types
    return record


def number_of(item):
    digits = item["id"].removeprefix(ITEM)
    assert len(digits) == 16
    return int(digits, 16)


class App:
    root, agent = "/api/greader.php", "okhttp"

    def __init__(self, client, name, password):
        self.client, self.headers, self.articles = client, {"User-Agent": self.agent}, {}
        self.headers["Authorization"] = f"GoogleLogin auth={self.log_in(name, password)}"
        self.token = self.get("token").text

    def send(self, method, path, **options):
        answer = self.client.open(f"{self.root}/{path}", method=method, headers=self.headers, **options)
        assert answer.status_code == 200, answer.text
        return answer

    def get(self, call, **query):
        return self.send("GET", f"reader/api/0/{call}", query_string={"output": "json", **query})

    def post(self, call, **form):
        return self.send("POST", f"reader/api/0/{call}", data={"T": self.token, **form})

    def ids(self, stream, **filters):
        page = self.get("stream/items/ids", s=stream, **{"n": 2} | filters).json  # small pages, to have several
        found = {int(require(ref, id=str)["id"]) for ref in page["itemRefs"]}
        if "continuation" in page:
            found |= self.ids(stream, **filters | {"c": require(page, continuation=str)["continuation"]})
        return found

    def list_feeds(self, **types):
        listed = [require(feed, **types) for feed in self.get("subscription/list").json["subscriptions"]]
        self.feeds = {
            feed["id"]: (feed["title"], *(require(one, id=str, label=str)["label"] for one in feed["categories"]))
            for feed in listed
        }

    def fetch(self, numbers):
        missing = [self.item_id(number) for number in numbers - self.articles.keys()]
        found = require(self.post("stream/items/contents", i=missing).json, id=str, updated=int, items=list)["items"]
        for item in found:
            self.articles[number_of(item)] = Article(item["title"], item["origin"]["streamId"])
        return found

    def item_id(self, number):
        return f"{ITEM}{number:016x}"

    def mark(self, title, **tags):
        numbers = [number for number, article in self.articles.items() if article.title == title]
        assert self.post("edit-tag", i=[self.item_id(number) for number in numbers], **tags).text == "OK"

    def shown(self):
        return {
            article.title: (*self.feeds[article.feed], "read" * article.read + "starred" * article.starred)
            for article in self.articles.values()
        }


class CapyReader(App):
    def log_in(self, name, password):
        answer = self.send("POST", "accounts/ClientLogin", query_string={"Email": name, "Passwd": password})
        return {line.split("=")[0]: line.split("=")[-1] for line in answer.text.split("\n")}["Auth"]

    def sync(self):
        self.list_feeds(id=str, title=str, categories=list, url=str, htmlUrl=str, iconUrl=str)
        tags = [tag["id"] for tag in self.get("tag/list").json["tags"] if tag.get("type") == "tag"]
        self.labels = {tag: self.ids(tag) for tag in tags}
        starred, unread = self.ids(STARRED), self.ids(EVERYTHING, xt=READ)
        for item in self.fetch(starred | unread):
            require(item, id=str, published=int, title=str, canonical=list, summary=dict)
            require(item["origin"], streamId=str, title=str, htmlUrl=str)
        for number, article in self.articles.items():
            article.read, article.starred = number not in unread, number in starred

    def subscribe(self, url, folder):
        added = require(self.post("subscription/quickadd", quickadd=url).json, streamId=str, query=str)
        self.post("subscription/edit", ac="edit", s=added["streamId"], t=added["streamName"], a=LABEL + folder)


class ReadYou(App):
    def log_in(self, name, password):
        form = {"output": "json", "Email": name, "Passwd": password, "client": "ReadYou", "service": "reader"}
        return self.send("POST", "accounts/ClientLogin", data=form).json["Auth"]

    def item_id(self, number):
        return str(number)

    def read_ids(self, since):
        return self.ids(EVERYTHING, it=READ, ot=since)

    def sync(self):
        assert self.get("user-info").json["userName"] == "reader"
        unread, starred = self.ids(EVERYTHING, xt=READ), self.ids(STARRED)
        read = self.read_ids(int(time.time()) - 31 * 24 * 3600)
        self.list_feeds(id=str, url=str)
        self.fetch(unread | starred | read)
        for number, article in self.articles.items():
            article.read, article.starred = number in read or (article.read and number not in unread), number in starred

    def subscribe(self, url, folder):
        """The address is in the query too, unescaped. A folder that was just made has its prefix twice."""
        feed = self.post(f"subscription/quickadd?output=json&quickadd={url}", quickadd=url).json["streamId"]
        self.post("subscription/edit", ac="edit", a=LABEL + folder)
        self.post("subscription/edit", ac="edit", s=feed, a=LABEL + LABEL + folder, t="Herald")


class ReadYouForGoogleReader(ReadYou):
    root = ""

    def read_ids(self, since):
        return self.ids(READ, ot=since)


class NetNewsWire(App):
    root, agent = "", "NetNewsWire (RSS Reader; https://netnewswire.com/)"
    last_sync = int(time.time()) - 90 * 24 * 3600

    def log_in(self, name, password):
        answer = self.send("POST", "accounts/ClientLogin", data={"Email": name, "Passwd": password})
        return dict(line.split("=") for line in answer.text.splitlines())["Auth"]

    def post(self, call, **form):
        """It writes its forms by hand, and escapes only names and addresses."""
        pairs = [(name, one) for name, value in form.items() for one in (value if isinstance(value, list) else [value])]
        body = "&".join(f"{name}={value}" for name, value in [("T", self.token), *pairs])
        return self.send("POST", f"reader/api/0/{call}", data=body, content_type=FORM)

    def sync(self):
        folders = {tag["id"].removeprefix(LABEL) for tag in self.get("tag/list").json["tags"] if "/label/" in tag["id"]}
        self.list_feeds(id=str, categories=list)
        assert folders == {folder for _, *filed in self.feeds.values() for folder in filed}
        started = int(time.time())
        new, unread, starred = self.ids(EVERYTHING, ot=self.last_sync), self.ids(EVERYTHING, xt=READ), self.ids(STARRED)
        for item in self.fetch(new | unread | starred):
            require(item, id=str, summary=dict, categories=list, origin=dict, crawlTimeMsec=str, timestampUsec=str)
        for number, article in self.articles.items():
            article.read, article.starred = number not in unread, number in starred
        self.last_sync = started

    def subscribe(self, url, folder):
        added = require(self.post("subscription/quickadd", quickadd=quote(url, safe="")).json, numResults=int)
        self.list_feeds()
        assert added["streamId"] in self.feeds
        self.post("subscription/edit", s=added["streamId"], ac="edit", a=LABEL + quote(folder, safe=""))


@pytest.mark.parametrize("kind", [CapyReader, ReadYou, ReadYouForGoogleReader, NetNewsWire])
def test_from_login_to_a_second_sync(member, publish, kind):
    member.user.subscribe(publish("Gazette", STORM, GOLF, TEA))
    app = kind(member.client, "Reader", member.secrets["app"])
    app.sync()
    assert app.shown() == dict.fromkeys([STORM, GOLF, TEA], ("Gazette", ""))

    app.mark(STORM, a=READ)
    app.mark(TEA, a=STARRED)
    app.subscribe(publish("Herald", VOTE, path="/herald?format=rss&s=1+2"), "R&D")
    ids, inbox = {item.title: item.id for item in member.user.items()}, member.user.inbox
    assert (inbox.states([ids[STORM]])[ids[STORM]].read, [hit.item.title for hit in inbox.saved().hits]) == (
        True,
        [TEA],
    )
    inbox.tag(ids[TEA], "later")
    member.user.mute("golf")

    app.sync()
    assert app.shown() == {
        STORM: ("Gazette", "read"),
        GOLF: ("Gazette", "read"),
        TEA: ("Gazette", "starred"),
        VOTE: ("Herald", "R&D", ""),
    }
    if kind is CapyReader:
        assert [app.articles[number].title for number in app.labels[LABEL + "later"]] == [TEA]
    if kind is ReadYou:
        app.post("subscription/edit", ac="edit", s=list(app.feeds)[-1], a=LABEL + "read_you_app_default_group")
        assert [feed.section for feed in member.user.feeds.list()] == [None, None]
