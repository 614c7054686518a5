"""Rules with an effect, previews, what feedback taught, and the change that brings a story to the front page."""

import pytest
from restarting import restart

from graphrec.errors import InputError, NotFoundError

DAY = 24


@pytest.fixture
def morning(graph, news, reader):
    """More news than a front page takes as candidates. Chess and opera are older than all of it."""
    restart(graph, candidates=10)
    reader.set_variety(exploration=0)
    wire, blog = news.feed("wire"), news.feed("blog")
    news.publish("cricket", 20, wire, about="cricket")
    news.publish("county", 4, blog, about="cricket", age=1)
    news.publish("golf", 20, wire, about="golf", age=1)
    news.publish("filler", 150, wire, age=2, gap=0.01)
    news.publish("chess", 4, blog, about="chess", age=3)
    news.publish("opera", 8, wire, about="opera", age=40 * DAY)
    news.story("golf0", "golf1")
    reader.follow("cricket")
    reader.follow("golf")
    return news


def count(hits, prefix):
    return sum(hit.item.id.startswith(prefix) for hit in hits)


def test_each_effect_is_plain_whatever_the_weights(morning, reader, ids):
    usual = reader.recommend()
    rule = reader.rules.add("about:chess")
    assert (rule.effect, rule.text, count(usual, "chess")) == ("more", "Show more stories about Chess", 0)
    assert count(reader.recommend(), "chess") >= 3
    newcomer = morning.graph.user("newcomer")
    newcomer.rules.add("title:filler")
    assert count(newcomer.recommend(), "filler") == 8

    assert reader.rules.set_effect(rule, "top").id == rule.id
    for weights in ({"rules": 0}, {"profile": 100}):
        page = reader.recommend(weights=weights)
        assert count(page[:4], "chess") == 4
        assert page[0].reasons[0].text == "Your rule: Put stories about Chess at the top"
        assert all(sum(one.contribution for one in hit.reasons) == pytest.approx(hit.score) for hit in page)
    assert count(reader.recommend(use={"profile", "fresh"}), "chess") == 0
    assert max(hit.score for hit in reader.search("bulletin chess")) < 5
    reader.rules.remove(rule)

    reader.rules.add("likes(X) :- about(X, opera), not title(X, encore).", "top")
    assert ids(reader.recommend())[:5] == [f"opera{n}" for n in range(5)]
    reader.inbox.mark_read([f"opera{n}" for n in range(5)])
    assert ids(reader.recommend()) == ids(usual), "older ones do not take their places"

    less = reader.rules.add_like("county0", "less", same_source=True)
    assert less.text == "Show fewer stories about Cricket from blog"
    page = reader.recommend()
    assert count(usual, "county") > count(page, "county") == 0 < count(page, "cricket")
    assert "county0" in ids(reader.search("county"))

    hiding = reader.rules.add("golf", "hide")
    [(mute, hidden)] = reader.mutes.counts().items()
    assert (mute.expression, hidden) == (reader.mutes.preview("golf").expression, 20)
    assert count(reader.search("golf") + reader.inbox.items(limit=100).hits + reader.recommend(use=()), "golf") == 0
    reader.unmute(mute)
    assert not reader.rules.get(hiding).enabled and count(reader.recommend(), "golf")


def test_the_page_after_a_change_is_its_preview(morning, reader, ids):
    less = reader.rules.add("about:golf", "less")
    reader.mute("source:blog about:cricket")
    reader.record("cricket0", "click", morning.now)
    at, usual = morning.now, reader.recommend(at=morning.now)
    for change in [
        ("top", "about:opera"),
        ("more", "chess"),
        ("less", "about:cricket"),
        ("hide", "source:wire"),
        ("top", "about:golf"),
        ("rule-off", less.id),
        ("follow", "chess"),
        ("follow", "source:blog"),
        ("follow", "Cricket", -0.5),
        ("unfollow", "cricket"),
        ("mute", "cricket"),
        ("unmute", "source:blog about:cricket"),
        ("signal-off", "rules"),
        ("unread", "cricket0"),
    ]:
        preview = reader.steering.preview(*change, at=at)
        assert preview.before == usual == reader.recommend(at=at), change
        undo = reader.steering.apply(*change)
        page = reader.recommend(21, at=at)[:20]
        assert page == preview.after, change
        assert set(ids(preview.comes)) == set(ids(page)) - set(ids(usual)) != set(), change
        assert set(ids(preview.goes)) == set(ids(usual)) - set(ids(page))
        reader.undo.apply(undo)
    with pytest.raises(InputError, match="one of top, more"):
        reader.steering.preview("boost", "chess")
    with pytest.raises(InputError, match="cannot count words"):
        reader.rules.add("likes(X) :- occ_2m(X, debt).", "top")


def test_the_change_that_is_named_puts_the_story_on_the_page(morning, reader, ids):
    def remedy(item):
        found = reader.steering.remedy(item, at=morning.now)
        undo = [step for change in found.changes for step in reader.steering.apply(*change)]
        assert ids(reader.recommend(at=morning.now))[found.place - 1] == item
        reader.undo.apply(undo)
        return found.text

    assert remedy("cricket0").startswith("It is on your page")
    assert remedy("chess0") == "Follow Chess."
    assert remedy("opera0") == "Put stories about Opera from wire at the top."
    assert remedy("opera7") == "Put stories that have “Bulletin opera 7” in the title at the top."
    reader.rules.add("source:blog", "less")
    assert remedy("county0") == "Switch off the rule “Show fewer stories from blog”."
    reader.mute("cricket")
    assert remedy("cricket0") == "Unmute Cricket."
    reader.inbox.mark_read(["cricket0", "golf1"])
    assert remedy("golf0") == "Mark it as unread."
    assert remedy("cricket0") == "Unmute Cricket. Mark it as unread."
    reader.rate("golf1", 3)
    assert reader.steering.remedy("golf0").place is None


def test_what_feedback_is_said_to_teach_shows_in_the_ranking(news, reader):
    for subject in ("chess", "opera", "golf"):
        news.publish(subject, [f"{subject} {word}" for word in ("report", "preview", "diary")], about=subject)
    news.publish("plain", ["Lanterns glow", "Lanterns dim"])

    def lead(item):
        scores = {hit.item.id: hit.score for hit in reader.rank([item, "golf2"], use={"profile", "bayes"})}
        return scores[item] - scores["golf2"]

    assert "nothing was learned" in reader.steering.learned("chess0").text
    for item, rating, unseen, text in [
        ("chess0", 10, "chess2", "Stories about Chess will rank higher."),
        ("chess1", 9, "chess2", "Learned that you like stories about Chess: they will rank higher."),
        ("opera0", 1, "opera2", "Stories about Opera will rank lower."),
        ("plain0", 10, "plain1", "Headlines with “glow” or “lanterns” will rank higher."),
    ]:
        before = lead(unseen)
        reader.rate(item, rating)
        assert reader.steering.learned(item).text == text
        assert (lead(unseen) > before) == text.endswith("higher.")
    reader.set_toggles({"fresh"})
    assert "switched off" in reader.steering.learned("chess1").text


def test_anothers_private_items_neither_show_nor_take_a_place_at_the_top(news, reader, ids):
    news.publish("secret", 5, news.feed("diary", ["other"]), about="opera", age=30 * DAY)
    news.publish("opera", 2, about="opera", age=40 * DAY)
    news.publish("today", 3)
    preview = reader.steering.preview("top", "about:opera")
    assert (ids(preview.after)[:2], preview.matches.total) == (["opera0", "opera1"], 2)
    for ask in (reader.steering.remedy, reader.steering.learned, reader.rules.suggest):
        with pytest.raises(NotFoundError):
            ask("secret0")


def test_a_rule_outlasts_its_concept_as_words(graph, reader, ids):
    graph.ontologies.add_concept("Zorbing")
    graph.import_items([{"id": "ball", "title": "Zorbing comes to town :-)"}, {"id": "tea", "title": "Tea is dear"}])
    reader.rules.add('about:"Zorbing"', "hide")
    graph.ontologies.remove_concept("Zorbing")
    assert ids(reader.recommend()) == ["tea"]
    assert reader.rules.add('title:"town :-)"', "top").expression == 'title:"town :-)"'
