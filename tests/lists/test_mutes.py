from datetime import timedelta

import pytest

from graphrec.errors import InputError, NotFoundError

HEADLINES = [
    "AI writes a novel",
    "New hair styles for spring",
    "[Review] The quiet phone",
    "A review of the rules",
    "Tell us about C++ (and C)",
    "US raises tariffs",
    "Dubai’s ai-powered port",
    "Zoë’s big   day",
    "今日の地震について",
    "Costs rise 5.5% \\E at once",
]


@pytest.mark.parametrize(
    ("words", "hidden"),
    [
        ("AI", {0}),
        ("ai", {0, 6}),
        ("[review]", {2}),
        ('"review"', {2, 3}),
        ("US", {5}),
        ("C++", {4}),
        ("zoË's big day", {7}),
        ("地震", {8}),
        ("5.5% \\E", {9}),
        (".*", set()),
        ('"("', {4}),
        ("zoe", {7}),
    ],
)
def test_words_are_muted_whole_and_literally(news, reader, ids, words, hidden):
    published = news.publish("h", HEADLINES)
    reader.mute(words)
    assert set(published) - set(ids(reader.recommend())) == {f"h{n}" for n in hidden}
    reader.unmute(words)
    assert len(reader.recommend()) == len(HEADLINES)


def test_a_new_mute_applies_at_once_to_every_list_and_can_be_undone(news, reader, ids):
    feed = news.feed("wire", ["reader"])
    storms = news.publish("storm", 3, feed, about="hurricane")
    others = news.publish("match", 2, feed, about="cricket")

    def lists():
        inbox = reader.inbox
        shown = [reader.recommend(), reader.search("bulletin"), inbox.items(), inbox.items(feed, order="rank")]
        return {frozenset(ids(hits)) for hits in shown}, inbox.feeds()[0].unread, reader.facets("bulletin").matches

    assert lists() == ({frozenset(storms + others)}, 5, 5)
    mute = reader.mute("natural disasters")
    assert lists() == ({frozenset(others)}, 2, 2)
    assert len(reader.rank(storms)) == 3
    assert len(list(reader.items())) == 5
    assert len(news.graph.user("other").recommend()) == 0  # the feed is private
    assert reader.mutes.counts() == {mute: 3}
    assert [item.id for item in reader.mutes.hidden(mute, limit=2)] == storms[:2]
    reader.unmute(mute.target)
    assert lists() == ({frozenset(storms + others)}, 5, 5)


def test_a_feed_is_muted_for_one_reader_and_for_a_period(news, reader, ids):
    loud = news.feed("loud")
    news.publish("loud", 2, loud)
    quiet = news.publish("quiet", 1, news.feed("quiet"))
    mute = reader.mute(loud, until=timedelta(days=2))
    later = news.now + timedelta(days=3)
    assert (mute.kind, mute.label, reader.mutes.list()) == ("feed", "loud", [mute])
    assert ids(reader.recommend()) == quiet
    assert len(news.graph.user("other").recommend()) == len(reader.recommend(at=later)) == 3
    assert reader.mutes.list(at=later) == []


def test_muting_again_changes_the_period(reader):
    reader.mute('"spoilers"', until="2100-01-01")
    reader.mute('"Spoilers"')
    assert [(mute.label, mute.until) for mute in reader.mutes.list()] == [("Spoilers", None)]


def test_a_page_is_filled_when_mutes_hide_most_candidates(news, reader, ids):
    news.publish("noise", ["Bulletin"] * 1000, about="cricket")
    rest = news.publish("rest", 20, age=48)
    reader.mute("sport")
    for use in (None, set()):
        assert set(ids(reader.recommend(use=use))) == set(ids(reader.search("bulletin", use=use))) == set(rest)


def test_muted_matches_are_not_replaced_by_looser_ones(news, reader):
    news.publish("a", ["Zorbing tournament spoiler", "Zorbing for beginners"])
    reader.mute('"spoiler"')
    assert reader.search("zorbing tournament", use={"fresh"}) == []


def test_bad_mutes_are_refused(news, reader):
    private = news.feed("private", ["other"])
    for call, error in [
        (lambda: reader.mute(" "), InputError),
        (lambda: reader.mute("x" * 501), InputError),
        (lambda: reader.mute("rain", until="soon"), InputError),
        (lambda: reader.mute("rain", until=timedelta(days=-1)), InputError),
        (lambda: reader.mute(private), NotFoundError),
        (lambda: reader.unmute("rain"), NotFoundError),
        (lambda: news.graph.user(None).mute("rain"), InputError),
    ]:
        with pytest.raises(error):
            call()
    assert reader.mutes.list() == []
