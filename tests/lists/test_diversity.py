from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphrec.errors import InputError
from graphrec.models.features import Features
from graphrec.ranking.diversity import Variety, diversified
from graphrec.ranking.topics import OUTSIDE, SESSION

PROFILE = {"profile", "expansion"}


def kinds(hits):
    return Counter(hit.item.id.rstrip("0123456789") for hit in hits)


def test_one_busy_feed_does_not_flood_the_list(news, reader):
    news.publish("busy", 1000, news.feed("busy", ["reader"]))
    for name in ("calm", "slow", "rare"):
        news.publish(name, 3, news.feed(name, ["reader"]), age=72)
    assert kinds(reader.recommend()).keys() == {"busy", "calm", "slow", "rare"}
    assert kinds(reader.recommend())["busy"] <= 12
    assert kinds(reader.recommend(use=set())) == {"busy": 20}


def test_one_click_on_a_new_topic_does_not_flood_the_list(news, reader):
    news.publish("match", 30, about="cricket", age=2)
    storms = news.publish("storm", 30, about="hurricane")
    reader.record(storms[0], "click")
    assert 3 <= kinds(reader.recommend())["storm"] <= 10


def test_interests_share_the_page_and_a_little_is_kept_for_the_rest(news, reader):
    for name, topic in [("match", "cricket"), ("star", "astronomy"), ("vote", "election"), ("storm", "hurricane")]:
        news.publish(name, 25, about=topic, age=name != "storm")
    reader.follow("cricket")
    reader.follow("astronomy", 0.7)
    reader.follow("hurricane", -1)
    hits = reader.recommend(use=PROFILE)
    shares = kinds(hits)
    assert shares["match"] > shares["star"] >= 4
    assert (shares["vote"], shares["storm"]) == (2, 0)
    assert {hit.item.id: hit.score for hit in hits} == pytest.approx(
        {hit.item.id: hit.score for hit in reader.rank([hit.item.id for hit in hits], use=PROFILE)}
    )
    assert kinds(reader.search("bulletin", use=PROFILE)) == {"match": 20}

    reader.set_variety(diversity=0)
    assert kinds(reader.recommend(use=PROFILE)) == {"match": 18, "vote": 2}
    reader.set_variety(exploration=0)
    assert reader.variety() == (0, 0)
    assert kinds(reader.recommend(use=PROFILE)) == {"match": 20}
    with pytest.raises(InputError):
        reader.set_variety(diversity=2)


def test_the_cascade_keeps_its_order(news, reader, ids):
    matches = news.publish("match", ["Batsman hits century"] * 16, news.feed("busy"), about="cricket")
    storms = news.publish("storm", ["Winds batter coast"] * 8, news.feed("calm"), about="hurricane")
    for match, storm in zip(matches[:3], storms, strict=False):
        reader.rate(match, 10)
        reader.rate(storm, 4)
    shown = ids(reader.recommend(use={"bayes", "rules"}))
    assert shown == ids(reader.rank(shown, use={"bayes", "rules"})) == matches[3:] + storms[3:]


@pytest.mark.parametrize(("priority", "first"), [(0, "new0"), (1, "old0")])
def test_priority_nudges_a_feed(news, reader, ids, priority, first):
    news.publish("new", 1, news.feed("new", ["reader"]))
    news.publish("old", 1, url := news.feed("old", ["reader"]), age=1)
    news.run("MATCH ()-[s:SUBSCRIBES]->(:Feed {url: $url}) SET s.priority = $priority", url=url, priority=priority)
    assert ids(reader.recommend())[0] == first
    assert ids(reader.recommend(use=set()))[0] == "new0"


@given(
    st.lists(
        st.tuples(st.floats(-1, 2), st.sampled_from([None, "a", "b"]), st.sampled_from([OUTSIDE, SESSION, "x", "y"])),
        min_size=1,
        max_size=30,
    ),
    st.floats(0, 1),
    st.floats(0, 1),
)
def test_variety_only_reorders_and_a_short_page_starts_a_long_one(entries, diversity, exploration):
    scores, feeds, topics = zip(*entries, strict=True)
    items = [Features("", feed=feed) for feed in feeds]
    rows = sorted(range(len(items)), key=lambda row: -scores[row])

    def page(limit):
        return diversified(items, np.array(scores), rows, limit, Variety(diversity, exploration), topics)

    assert sorted(page(30)) == sorted(rows)
    assert page(5) == page(30)[:5]
