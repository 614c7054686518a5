from datetime import timedelta

import pytest

from graphrec.errors import InputError, NotFoundError


@pytest.fixture
def shelf(news):
    news.publish("storm", 3, news.feed("wire"), about="hurricane", section="World")
    news.publish("match", 2, news.feed("pitch", ["reader"], "Games"), about="cricket", age=72)
    news.publish("secret", 4, news.feed("secret", ["other"], "Theirs"), about="astronomy")


def test_filters_narrow_a_search(shelf, news, reader, ids):
    def found(**filters):
        return {item.rstrip("0123456789") for item in ids(reader.search("bulletin", **filters))}

    yesterday = news.now - timedelta(days=1)
    assert found() == {"storm", "match"}
    assert found(source="wire") == found(about="natural disasters") == found(since=yesterday) == {"storm"}
    assert found(source="https://pitch.example/feed") == found(until=yesterday.date().isoformat()) == {"match"}
    assert found(source="secret") == found(about="sport", source="wire") == set()
    with pytest.raises(InputError):
        found(since="last week")
    with pytest.raises(NotFoundError):
        found(about="zzyzx qwerty")


def test_each_facet_counts_what_its_filter_finds(shelf, reader):
    facets = reader.facets("bulletin")
    assert [(facet.value, facet.count) for facet in facets.sources] == [("wire", 3), ("pitch", 2)]
    assert [(facet.value, facet.count) for facet in facets.sections] == [("World", 3), ("Games", 2)]
    assert [len(reader.search("bulletin", about=facet.value)) for facet in facets.concepts] == [3, 2]
    assert reader.facets("bulletin", source="wire").matches == 3
    assert reader.facets("").matches == 0


@pytest.mark.parametrize("query", [None, "bulletin daily"])
def test_paging_by_exclusion_neither_repeats_nor_drops(news, reader, ids, query):
    published = news.publish("storm", ["Daily bulletin"] * 7, about="hurricane")
    published += news.publish("match", ["Daily bulletin"] * 7, about="cricket")
    looser = news.publish("loose", ["Weekly bulletin"])
    shown = []
    while page := reader.search(query, 4, exclude=shown) if query else reader.recommend(4, exclude=shown):
        shown += ids(page)
        reader.follow("cricket", 1 if len(shown) % 8 else -1)
    assert sorted(shown) == sorted(published if query else published + looser)


@pytest.mark.parametrize("query", ["AC/DC", "C++", '"open quote', "rock AND", "", "-", "word " * 5000])
def test_odd_queries_give_results_or_nothing(news, reader, query):
    news.publish("a", ["AC/DC rock the C++ conference"])
    reader.mute('"jazz"')
    expected = query in ("AC/DC", "C++", "rock AND")
    assert len(reader.search(query, exclude=["none"])) == reader.facets(query).matches == expected


def test_top_gives_the_best_of_each_section(shelf, reader, ids):
    assert {section: ids(hits) for section, hits in reader.top(1).items()} == {"Games": ["match0"], "World": ["storm0"]}


def test_a_saved_search_can_be_run_replaced_and_removed(shelf, news, reader, graph):
    searches = reader.inbox.searches
    searches.save("Storms", "anything")
    saved = searches.save("Storms", "bulletin", about="hurricane", since=news.now - timedelta(days=1), use=set())
    assert (searches.list(), graph.user("other").inbox.searches.list()) == ([saved], [])
    assert len(reader.search(saved.query, **saved.options)) == 3
    with pytest.raises(InputError):
        searches.save("Storms", "bulletin", use={"luck"})
    searches.remove("Storms")
    with pytest.raises(NotFoundError):
        searches.remove("Storms")
