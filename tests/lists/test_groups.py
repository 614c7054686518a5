from datetime import UTC, datetime

import pytest

from graphrec.errors import InputError, NotFoundError
from graphrec.public.groups import Group

STRATEGIES = ["average", "least misery", "Borda count"]
PROFILE = {"profile"}


@pytest.fixture
def pair(news, graph):
    """One loves cricket, which the other mildly dislikes. Both like astronomy a little."""
    for name, topic in [("match", "cricket"), ("star", "astronomy"), ("vote", "election")]:
        news.publish(name, 1, about=topic)
    graph.user("one").follow("cricket", 1)
    graph.user("two").follow("cricket", -0.1)
    for name in ("one", "two"):
        graph.user(name).follow("astronomy", 0.3)
    return Group(graph.engine, ["one", "two"])


def test_each_strategy_has_its_own_order(pair, ids):
    assert ids(pair.recommend(use=PROFILE)) == ["match0", "star0", "vote0"]
    assert ids(pair.recommend(use=PROFILE, strategy="least_misery")) == ["star0", "vote0", "match0"]
    borda = pair.recommend(use=PROFILE, strategy="borda")
    assert [(hit.item.id, hit.score) for hit in borda] == [("star0", 0.75), ("match0", 0.5), ("vote0", 0.25)]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_reasons_add_up_and_reveal_nothing(pair, graph, strategy):
    hits = [*pair.recommend(strategy=strategy), *pair.search("bulletin", strategy=strategy)]
    assert len(hits) == 6
    for hit in hits:
        assert sum(reason.contribution for reason in hit.reasons) == pytest.approx(hit.score)
        for reason in hit.reasons:
            assert not reason.path
            assert not {"cricket", "astronomy", "election", "bulletin", "one", "two"} & set(reason.text.lower().split())


def test_a_member_sees_their_own_unread_items_that_none_has_muted(pair, news, graph, ids):
    private = news.publish("own", 1, news.feed("own", ["one"]))
    news.publish("their", 1, news.feed("their", ["two"]))
    news.publish("noise", 1, noisy := news.feed("noise"))
    news.story("star0", "their0")
    graph.user("two").mute("sport")
    graph.user("two").mute(noisy)
    for group, expected in [(pair, {"star0", "vote0"}), (pair.seen_by("one"), {"star0", "vote0", *private})]:
        for hits in (group.recommend(use=set()), group.search("bulletin")):
            assert set(ids(hits)) == expected
            assert not any(hit.also for hit in hits)
    graph.user("one").inbox.mark_read("star0")
    assert set(ids(pair.seen_by("one").recommend())) == {"vote0", *private}


def test_a_list_stays_the_same_whatever_another_member_subscribes_to_and_reads(graph, tmp_path):
    def feed(name, *titles):
        entries = "".join(f"<item><title>{title}</title></item>" for title in titles)
        (path := tmp_path / name).write_text(
            f'<rss version="2.0"><channel><title>{name}</title>{entries}</channel></rss>'
        )
        return path

    def lists():
        groups = ann.groups.open(club), graph.group(["ann", "bob"])
        return [hits for one in groups for hits in (one.recommend(at=now), one.search("florida season", at=now))]

    titles = [
        "Hurricane hits Florida",
        "Cricket tour of Florida called off",
        "A quiet harbour",
        "Quiet harbour in Peru",
    ]
    graph.import_items({"id": str(n), "title": title} for n, title in enumerate(titles))
    ann, bob = graph.user("ann"), graph.user("bob")
    ann.subscribe(clinic := feed("clinic", "Living with diabetes"))
    ann.follow("cricket", 0.2)
    bob.follow("natural disasters")
    bob.follow("quiet harbour", 0.5)
    ann.groups.invite(club := ann.groups.create("Club").id, "bob")
    bob.groups.accept(club)
    graph.import_events({"user": name, "item": "1", "kind": "click"} for name in ("cy", "di"))
    now = datetime.now(UTC)
    before = lists()
    assert (before[0][0].item.id, len(before[0]), len(before[1])) == ("0", 5, 2)

    bob.subscribe(clinic)
    bob.mute(clinic)
    bob.subscribe(
        feed("coast", "Florida rents are up again this year", "Orange growers of Florida meet in a quiet hall")
    )
    bob.inbox.open("1", above=["3"])
    bob.rate("0", 1)
    bob.inbox.save("2")
    bob.inbox.tag("3", "Peru")
    bob.inbox.mark_all_read()
    bob.record_query("cricket")
    bob.rules.add("likes(X) :- mentions(X, harbour).")
    assert lists() == before


def test_bad_groups_are_refused(pair, graph):
    with pytest.raises(InputError, match="least_misery"):
        pair.recommend(strategy="dictator")
    with pytest.raises(InputError):
        Group(graph.engine, [])


def test_a_user_joins_only_by_accepting(pair, graph):
    one, two, stranger = (graph.user(name).groups for name in ("one", "two", "stranger"))
    club = one.create("Book club").id
    with pytest.raises(NotFoundError):
        two.accept(club)
    with pytest.raises(NotFoundError):
        one.invite(club, "nobody")
    one.invite(club, "two")
    assert one.open(club).names == ("one",)
    assert [(group.name, group.joined, group.invited) for group in two.list()] == [("Book club", False, ("two",))]
    for refused in (lambda: two.open(club), lambda: two.invite(club, "one")):
        with pytest.raises(InputError):
            refused()
    two.accept(club)
    assert two.open(club).names == ("two", "one")
    with pytest.raises(NotFoundError):
        stranger.open(club)
    one.leave(club)
    assert (one.list(), two.get(club).members) == ([], ("two",))
    two.invite(club, "one")
    two.leave(club)
    assert one.list() == two.list() == []
