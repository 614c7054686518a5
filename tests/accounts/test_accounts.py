import pytest
from loopback import Loopback

from graphrec.accounts import Accounts, Tokens
from graphrec.errors import InputError, NotFoundError

PASSWORD = "a long password"


@pytest.fixture
def accounts(graph):
    return Accounts(graph.engine)


def test_only_the_right_password_verifies_and_it_is_not_stored(graph, accounts):
    account = accounts.create("reader", PASSWORD)
    assert accounts.verify("reader", PASSWORD) == account
    assert accounts.verify("reader", "another password") is None
    assert accounts.verify("nobody", PASSWORD) is None
    assert PASSWORD not in str(graph.engine.database.run("MATCH (user:User) RETURN properties(user)", {}))


def test_a_user_without_an_account_keeps_their_interests_when_given_one(reader, accounts):
    reader.follow("cricket")
    assert accounts.list() == []
    accounts.create("reader", PASSWORD)
    assert [(account.name, account.admin) for account in accounts.list()] == [("reader", False)]
    assert len(reader.profile().interests) == 1


def test_a_taken_name_is_refused_and_keeps_its_password(accounts):
    accounts.create("reader", PASSWORD)
    with pytest.raises(InputError, match="already"):
        accounts.create("reader", "another password", admin=True)
    assert not accounts.verify("reader", PASSWORD).admin


@pytest.mark.parametrize(
    ("name", "password"), [("reader", "short"), ("reader", "x" * 1001), (" ", PASSWORD), ("a\nb", PASSWORD)]
)
def test_unusable_names_and_passwords_are_refused(accounts, name, password):
    with pytest.raises(InputError):
        accounts.create(name, password)


def test_a_new_password_replaces_the_stamp(accounts):
    before = accounts.create("reader", PASSWORD)
    assert accounts.set_password("reader", "another password").stamp != before.stamp
    assert accounts.verify("reader", PASSWORD) is None
    with pytest.raises(NotFoundError):
        accounts.set_password("nobody", PASSWORD)


def test_the_last_administrator_stays(accounts):
    accounts.create("first", PASSWORD, admin=True)
    accounts.create("second", PASSWORD, admin=True)
    accounts.remove("first")
    with pytest.raises(InputError, match="last administrator"):
        accounts.remove("second")
    with pytest.raises(NotFoundError):
        accounts.remove("first")
    assert [account.name for account in accounts.list()] == ["second"]


def test_removal_takes_what_was_the_users_alone(graph, reader, accounts):
    feed = "<rss version='2.0'><channel><title>{0}</title><item><title>{0}</title></item></channel></rss>".format
    other = graph.user("other")
    with Loopback() as site:
        reader.subscribe(site.serve("/own", feed("Own")))
        reader.subscribe(site.serve("/both", feed("Both")))
        other.subscribe(site.url("/both"))
    reader.record_query("a private matter")
    reader.follow("cricket")
    accounts.remove("reader")
    counts = graph.counts()
    assert (counts["users"], counts["feeds"], counts["items"]) == (1, 1, 1)
    assert [item.title for item in other.items()] == ["Both"]
    assert not graph.engine.database.run("MATCH (phrase:Phrase) RETURN phrase", {})
    assert graph.find_concepts("cricket")


def test_removal_leaves_no_trace_of_the_users_preferences(graph, reader, accounts):
    accounts.create("reader", PASSWORD)
    Tokens(graph.engine).create("reader", "Phone")
    reader.inbox.searches.save("Kept", "a saved matter")
    reader.follow("a dropped matter")
    reader.unfollow("a dropped matter")
    reader.follow("a common matter")
    graph.user("other").follow("a common matter")
    reader.groups.invite(reader.groups.create("Club").id, "other")
    graph.engine.database.run("MATCH (user:User {name: 'reader'}) CREATE (user)-[:HAS_RULE]->(:Rule), (:Crowd)", {})
    accounts.remove("reader")
    left = graph.cypher(
        "MATCH (left:!(Concept|Ontology|Graphrec|_Lease)) RETURN coalesce(left.name, left.text) AS name"
    )
    assert sorted(row["name"] for row in left) == ["a common matter", "other"]


def test_removal_takes_feeds_that_were_left_and_spares_what_others_kept(graph, reader, accounts):
    other = graph.user("other")
    entries = "".join(f"<item><title>{title}</title></item>" for title in ("Saved", "Rated", "Neither"))
    with Loopback() as site:
        url = site.serve("/feed", f"<rss version='2.0'><channel><title>Left</title>{entries}</channel></rss>")
        reader.subscribe(url)
        other.subscribe(url)
    reader.feeds.import_starred(b'[{"id": "1", "title": "Starred", "alternate": [{"href": "https://example.org/1"}]}]')
    ids = {item.title: item.id for item in other.items()}
    other.inbox.save(ids["Saved"])
    other.rate(ids["Rated"], 9)
    for user in (reader, other):
        for feed in user.feeds.list():
            user.unsubscribe(feed.url)
    accounts.remove("reader")
    assert (graph.counts()["feeds"], graph.counts()["items"]) == (0, 2)
    assert [hit.item.title for hit in other.inbox.saved().hits] == ["Saved"]
    accounts.remove("other")
    assert graph.counts()["items"] == 0
