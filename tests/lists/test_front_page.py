"""The front page is fresh at the pace of each source, and remembers what the reader has seen."""

from datetime import timedelta

import pytest

PROFILE = {"profile", "expansion", "fresh"}


def test_todays_news_comes_before_an_older_story_that_fits_better(news, reader, ids):
    wire = news.feed("wire")
    news.publish("filler", 300, wire, gap=15)
    news.publish("old", 25, wire, about="cricket", age=5 * 24)
    news.publish("new", 1, wire, about="tennis", age=3)
    reader.follow("cricket")
    reader.follow("tennis", 0.5)
    page = reader.recommend(use=PROFILE)
    assert ids(page)[0] == "new0" and not any(id.startswith("old") for id in ids(page))
    assert ids(reader.rank(["new0", "old0"], use=PROFILE)) == ["old0", "new0"]
    for without_age in (reader.recommend(use=PROFILE - {"fresh"}), reader.recommend(use=PROFILE, weights={"fresh": 0})):
        assert ids(without_age)[0].startswith("old")

    old = reader.why("old0", use=PROFILE).hit
    assert sum(reason.contribution for reason in old.reasons) == pytest.approx(old.score)
    assert old.reasons[0].text == "Published 5 days ago"


def test_a_quiet_blogs_essay_outlasts_a_wire_story(news, reader, ids):
    wire, blog = news.feed("wire"), news.feed("blog")
    news.publish("filler", 900, wire, gap=15)
    news.publish("story", 1, wire, about="cricket", age=40)
    news.publish("essay", 2, blog, about="cricket", age=7 * 24, gap=30 * 24 * 60)
    reader.follow("cricket")
    page = ids(reader.recommend(use=PROFILE))
    assert page[0] == "essay0" and "story0" not in page and "essay1" not in page


def test_an_archive_has_a_front_page_and_a_catalogue_goes_by_fit(news, graph, reader, ids):
    wire = news.feed("wire")
    news.publish("last", 2, wire, age=9000)
    news.publish("match", 1, wire, about="cricket", age=9005)
    reader.follow("cricket")
    assert ids(reader.recommend(use=PROFILE))[0] == "match0"
    graph.import_items([{"id": "book", "title": "A history of cricket"}])
    assert ids(reader.recommend(use=PROFILE))[0] == "book"


def test_a_narrow_interest_gets_its_places_and_no_more(news, reader, ids):
    wire = news.feed("wire")
    news.publish("match", 200, wire, about="cricket")
    news.publish("star", 2, wire, about="astronomy", age=10)
    news.publish("stale", 10, wire, about="astronomy", age=10 * 24)
    reader.follow("cricket")
    reader.follow("astronomy", 0.4)
    assert [id for id in ids(reader.recommend(use=PROFILE)) if not id.startswith("match")] == ["star0", "star1"]


def test_what_was_passed_over_sinks_at_the_next_visit_and_what_is_new_is_marked(news, reader, ids):
    wire = news.feed("wire")
    news.publish("match", 3, wire, about="cricket", age=6)
    reader.follow("cricket")

    def page(hours_ago, shown=()):
        reader.visit(shown, at := news.now - timedelta(hours=hours_ago))
        return reader.recommend(use=PROFILE, at=at)

    assert ids(page(5)) == ids(page(4.9, ["match0"])) == ids(page(4.8)) == ["match0", "match1", "match2"]
    assert not any(hit.new for hit in page(4.7))
    news.publish("other", 1, wire, age=2)
    hits = page(0)
    assert ids(hits) == ["match1", "match2", "match0", "other0"]
    assert "You have passed over it before" in [reason.text for reason in hits[2].reasons]
    assert [hit.new for hit in hits] == [hit.new for hit in page(-0.1)] == [False, False, False, True]
    assert not any(hit.new for hit in reader.recommend(at=news.now + timedelta(hours=2)))
    reader.record("match1", "skip")
    assert ids(reader.recommend(use=PROFILE))[0] == "match2"


def test_only_what_a_user_may_see_counts_as_shown(news, graph, reader):
    news.publish("secret", 1, news.feed("secret", ["other"]))
    news.publish("open", 1, news.feed("open"))
    reader.visit(["secret0", "open0", "none"])
    assert graph.engine.database.run("MATCH (user:User {name: 'reader'}) RETURN user._shown", {})[0][0] == ["open0"]


def test_a_reader_who_was_away_gets_the_main_events_of_that_time(news, graph, reader, ids):
    feeds = [news.feed(name) for name in "abcde"]
    for feed in feeds:
        news.publish(f"filler{feed[8]}", 400, feed, gap=25)
    news.story(*(news.publish(f"summit{feed[8]}", 1, feed, age=5 * 24)[0] for feed in feeds))
    daily = graph.user("daily")
    for user, days_ago in ((reader, 7), (daily, 1)):
        user.visit(at=news.now - timedelta(days=days_ago))
        user.visit(at=news.now)
    assert ids(reader.recommend())[0].startswith("summit")
    assert not any(id.startswith("summit") for id in ids(daily.recommend()))
    assert reader.briefing().parts[0].title == "Main events" != daily.briefing().parts[0].title
