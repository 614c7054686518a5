import gzip
import json

import pytest
from loopback import Loopback

from graphrec.accounts import Accounts, Tokens
from graphrec.backup import delete_profile, export_profile, import_profile
from graphrec.backup.profile_format import VERSION
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Concept
from graphrec.store import population

FEED = '<rss version="2.0"><channel><title>Quay</title><item><title>Ferry delayed</title></item></channel></rss>'


def profile(**parts):
    return json.dumps({"format": "graphrec profile", "version": VERSION, **parts}).encode()


def test_a_deleted_profile_comes_back_from_its_export(lived_in, reader, rankings, tmp_path):
    engine, file = lived_in.engine, tmp_path / "profile.json"
    account = Accounts(engine).create("reader", "a long password", admin=True)
    _, secret = Tokens(engine).create("reader", "script")
    with Loopback() as site:
        url = site.serve("/feed", FEED)
        reader.subscribe(url, "Local")
        reader.feeds.rename(url, "Harbour")
        reader.feeds.prioritise(url, 1)
        reader.mute(url)
        expected, text = rankings(reader), export_profile(engine, "reader", file)
        assert (file.read_text(), file.stat().st_mode & 0o777) == (text, 0o600)
        assert "scrypt" not in text

        delete_profile(engine, "reader")
        assert json.loads(export_profile(engine, "reader")) == json.loads(profile())
        assert lived_in.cypher("MATCH (node:Feed|Private|Rule|Phrase) RETURN node") == []
        assert Accounts(engine).verify("reader", "a long password") == Tokens(engine).verify(secret, "api") == account

        report = import_profile(engine, "reader", file)
    assert (report.updated, report.unchanged, report.skipped) == (0, 0, [])
    assert export_profile(engine, "reader") == text
    assert rankings(reader) == expected
    again = import_profile(engine, "reader", file)
    assert (again.added, again.updated, again.unchanged) == (0, 0, report.added)


def test_what_a_graph_lacks_is_copied_or_reported(graph, reader):
    graph.import_items(
        [{"id": "1", "title": "Something else"}, {"id": "x", "title": "Bridge opens", "url": "https://example.org/b"}]
    )
    saved = [{"kind": "saved"}]
    data = profile(
        interests=[{"label": "Zorbing", "uri": "urn:elsewhere:1"}],
        mutes=[{"kind": "concept", "target": "urn:elsewhere:2", "label": "Quux"}, {"kind": "feed", "target": "a"}],
        rules=[{"datalog": "nonsense"}],
        items=[
            {"id": "1", "title": "Ferry delayed", "url": "javascript:x()", "marks": saved},
            {"id": "2", "title": "Bridge opens", "url": "https://example.org/b", "marks": saved},
            {"id": "3", "marks": [{"kind": "read"}]},
        ],
    )
    for _ in range(2):
        report = import_profile(graph.engine, "reader", data)
        assert [skip.place for skip in report.skipped] == ["item 3", "mute 2", "rule 1"]
        kept = sorted((hit.item.title, hit.item.url) for hit in reader.inbox.saved().hits)
        assert kept == [("Bridge opens", "https://example.org/b"), ("Ferry delayed", None)]
    assert sorted(item.id for item in graph.items()) == ["1", "x"]
    assert [(one.label, one.uri) for one in reader.profile().interests if not one.learned] == [("Zorbing", None)]
    assert [(mute.kind, mute.target) for mute in reader.mutes.list()] == [("words", "Quux")]


QUAY = """<rss version="2.0"><channel><title>Quay</title>
<item><guid>1</guid><title>Ferry delayed</title><description>&lt;b&gt;Fog&lt;/b&gt; again</description></item>
<item><guid>2</guid><title>Tide tables</title></item></channel></rss>"""


def test_a_feed_that_is_down_is_kept_and_its_items_are_never_doubled(graph, reader):
    engine = graph.engine
    with Loopback() as site:
        reader.subscribe(site.serve("/feed", QUAY), "Local")
        ids = {item.title: item.id for item in reader.items()}
        reader.inbox.save(ids["Ferry delayed"])
        reader.inbox.mark_read([ids["Tide tables"]])
        text = export_profile(engine, "reader")
        delete_profile(engine, "reader")

        site.serve("/feed", "", status=503)
        for changes in (3, 0):
            report = import_profile(engine, "reader", text.encode())
            assert (report.added + report.updated, report.skipped) == (changes, [])
            assert export_profile(engine, "reader") == text
        [kept] = reader.inbox.saved().hits
        reader.inbox.tag(kept.item.id, "travel")

        site.serve("/feed", QUAY)
        graph.refresh()
        assert {item.title: item.id for item in reader.items()} == ids
        assert import_profile(engine, "reader", text.encode()).added == 0
    states = reader.inbox.states(ids.values())
    assert [hit.item.id for hit in reader.inbox.saved().hits] == [ids["Ferry delayed"]]
    assert (list(states[ids["Ferry delayed"]].tags), states[ids["Tide tables"]].read) == (["travel"], True)
    assert [feed.title for feed in reader.feeds.list()] == ["Quay"]


def test_a_feed_on_a_private_host_is_kept_and_not_fetched(graph, reader):
    with Loopback() as site:
        url = site.serve("/feed", FEED).replace("127.0.0.1", "localhost")
        report = import_profile(graph.engine, "reader", profile(subscriptions=[{"url": url}]))
        graph.refresh()
        assert (report.added, [feed.url for feed in reader.feeds.list()], site.requests) == (1, [url], [])


def test_what_is_said_of_a_learned_name_outlasts_it(graph, reader):
    name = Concept("urn:graphrec:learned:odile-varnhagen", "Odile Varnhagen", "person")
    population.learn(graph.engine.database, {name: []})
    with Loopback() as site:
        reader.subscribe(site.serve("/feed", FEED.replace("Ferry delayed", "A medal for Odile Varnhagen")))
    reader.inbox.save(next(reader.items()).id)
    reader.follow(name.label)
    reader.rules.add('likes(X) :- about(X, "Odile Varnhagen"), mentions(X, medals).')
    text = export_profile(graph.engine, "reader")
    delete_profile(graph.engine, "reader")
    assert import_profile(graph.engine, "reader", text.encode()).skipped == []
    assert export_profile(graph.engine, "reader") == text

    graph.ontologies.remove("learned")
    assert import_profile(graph.engine, "other", gzip.compress(text.encode())).skipped == []
    assert json.loads(export_profile(graph.engine, "other"))["rules"] == json.loads(text)["rules"]
    assert [hit.item.title for hit in graph.user("other").search("medal")] == ["A medal for Odile Varnhagen"]


def test_a_profile_gives_no_rights(graph, reader, tmp_path):
    (feed := tmp_path / "private.xml").write_text(FEED)
    graph.user("owner").subscribe(feed)
    [item] = graph.user("owner").items()
    data = profile(
        settings={"admin": True, "_password": "x"},
        subscriptions=[{"url": feed.as_uri()}, {"url": str(feed)}],
        items=[{"id": item.id, "marks": [{"kind": "saved"}]}],
    )
    assert len(import_profile(graph.engine, "reader", data).skipped) == 3
    assert (list(reader.items()), Accounts(graph.engine).list()) == ([], [])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"[" * 100_000, "not a graphrec profile"),
        (profile()[:-1], "cut short"),
        (profile(version=VERSION + 1), "newer graphrec"),
        (profile(interests=[{"label": "opera", "weight": 5}]), "interests.0.weight"),
        (profile(items=[{"id": "1", "marks": [{"kind": "rated"}]}]), "rating or tag is missing"),
        (profile(rules=[{"datalog": "a"}] * 1001), "at most 1,000 rules"),
    ],
    ids=range(6),
)
def test_a_bad_profile_is_refused_before_anything_is_stored(graph, data, reason):
    with pytest.raises(InputError, match=reason):
        import_profile(graph.engine, "reader", data)
    for act in (export_profile, delete_profile):
        with pytest.raises(NotFoundError):
            act(graph.engine, "reader")
