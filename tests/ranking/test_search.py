from datetime import UTC, date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphrec.errors import InputError, NotFoundError

STORIES = {
    "hurricane": "Hurricane closes ports along the coast",
    "gibson": "Mel Gibson opens a village fete",
    "sydney": "Sydney adds a harbour ferry",
    "other": "Museum shows a collection of old clocks",
}
PAPER = [
    ("natural disasters", "hurricane", "Natural disasters → Hurricane"),
    ("actors", "gibson", "Actor → Mel Gibson"),
    ("Australia", "sydney", "Sydney"),
]


def store(graph, **titles):
    graph.import_items({"id": item, "title": title} for item, title in titles.items())


def ids(hits):
    return [hit.item.id for hit in hits]


@pytest.mark.parametrize(("interest", "item", "path"), PAPER)
def test_the_papers_examples_hold_for_an_interest_only_with_expansion(graph, reader, interest, item, path):
    store(graph, **STORIES)
    reader.follow(interest)
    best = reader.recommend(use={"profile", "expansion"})[0]
    assert best.item.id == item
    assert best.reasons[0].text.startswith("You follow ")
    assert best.reasons[0].text.endswith(path)
    assert [hit.score for hit in reader.recommend(use={"profile"})] == [0, 0, 0, 0]


@pytest.mark.parametrize(("query", "item", "path"), PAPER)
def test_the_papers_examples_hold_for_a_plain_query_only_with_expansion(graph, reader, query, item, path):
    store(graph, **STORIES)
    (hit,) = reader.search(query)
    assert (hit.item.id, hit.reasons[0].signal) == (item, "expansion")
    assert hit.reasons[0].text.endswith(path)
    assert reader.search(query, use={"profile", "context", "similar"}) == []


def test_title_summary_and_content_are_searched_in_that_order_of_weight(graph, reader):
    graph.import_items(
        [
            {"id": "content", "title": "Third story", "content": "A long piece which at last mentions the zeppelins."},
            {"id": "summary", "title": "Second story", "summary": "A zeppelin flies."},
            {"id": "title", "title": "Zeppelin story"},
        ]
    )
    assert ids(reader.search("zeppelin", use=())) == ["title", "summary", "content"]


def test_every_word_is_wanted_unless_nothing_has_them_all(graph, reader):
    store(graph, both="Purple zeppelin lands", one="Purple tram stops")
    assert ids(reader.search("purple zeppelin")) == ["both"]
    assert set(ids(reader.search("purple submarine"))) == {"both", "one"}


def test_phrases_and_exclusions(graph, reader):
    store(graph, a="Purple zeppelin lands in Sydney", b="Zeppelin painted purple in Melbourne")
    assert ids(reader.search('"purple zeppelin"')) == ["a"]
    assert ids(reader.search("zeppelin -lands")) == ["b"]
    assert ids(reader.search("australia -lands")) == ["b"]


def test_a_concept_stands_in_for_its_words_beside_others(graph, reader):
    store(graph, a="Zeppelin lands in Sydney", b="Hurricane nears Sydney", c="Hurricane grounds zeppelin in Miami")
    assert ids(reader.search("australia zeppelin")) == ["a"]
    assert ids(reader.search("natural disasters in australia")) == ["b"]


def test_a_name_with_a_stop_word_is_one_concept(graph, reader):
    store(graph, a="Threadneedle Street holds steady", b="A bank opens in London")
    graph.ontologies.correct("a", "Bank of England", about=True)
    assert ids(reader.search("Bank of England")) == ["a"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("AC/DC", ["band"]),
        ("C++", ["code"]),
        ('"tour', ["band"]),
        ("tour AND", ["band"]),
        ("cafe", ["cafe"]),
        ("CAFÉS", ["cafe"]),
        ("地震", ["quake"]),
        ("", []),
        ("*", []),
        ("_title:*", []),
    ],
)
def test_what_is_typed_stays_text(graph, reader, query, found):
    store(
        graph,
        band="AC/DC announce a tour",
        code="C++ gets modules",
        c="Plan C fails",
        cafe="A café opens",
        quake="东京地震",
        other="震中之地",
    )
    assert ids(reader.search(query, use=())) == found


def test_a_whole_article_is_a_query(sample, reader):
    assert reader.search(" ".join(f"word{number} hurricane" for number in range(5000)))


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from('ab é+-&|!(){}[]^"~*?:\\/\n\0地#.') | st.characters(), max_size=12))
def test_no_query_is_an_error(shared_graph, query):
    assert isinstance(shared_graph.user("reader").search(query), list)
    assert isinstance(shared_graph.find_concepts(query), list)


def test_searching_records_nothing(sample, reader):
    reader.search("florida")
    assert sample.counts()["users"] == 0


def test_sections_narrow_searches_and_recommendations(sample, reader):
    assert "Sport" in reader.sections()
    for hits in (reader.search("florida", section="Sport"), reader.recommend(section="Sport")):
        assert {hit.item.section for hit in hits} == {"Sport"}


def test_recommendations_are_unread_and_reach_past_the_newest(graph, reader):
    old = {"id": "old", "title": "Hurricane closes ports", "published": "2020-01-01"}
    graph.import_items([old, *({"id": n, "title": "Notice", "published": "2026-01-01"} for n in range(920))])
    reader.follow("natural disasters")
    assert reader.recommend(1, weights={"fresh": 0})[0].item.id == "old"
    reader.record("old", "click")
    assert "old" not in ids(reader.recommend(weights={"fresh": 0}))


def test_rank_returns_exactly_the_given_items(graph, reader):
    store(graph, **STORIES)
    reader.follow("Australia")
    reader.record("sydney", "click")
    assert ids(reader.rank(["other", "sydney", "other"])) == ["sydney", "other"]
    assert reader.rank([]) == []
    with pytest.raises(NotFoundError, match="'missing'"):
        reader.rank(["sydney", "missing"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"use": {"telepathy"}}, "no signal called 'telepathy'"),
        ({"weights": {"profile": float("nan")}}, "profile=nan"),
        ({"limit": 0}, "limit must be"),
        ({"at": datetime(2027, 1, 1)}, "time zone"),  # noqa: DTZ001
    ],
)
def test_wrong_arguments_are_named(reader, arguments, message):
    with pytest.raises(InputError, match=message):
        reader.search("florida", **arguments)


def test_items_lists_every_story_on_a_beat_between_two_dates(graph):
    graph.import_items(
        [
            {"id": "before", "title": "Floods in Peru", "published": "2026-02-28T23:59:00Z"},
            {"id": "first", "title": "Hurricane nears Cuba", "published": "2026-03-01T00:00:00Z"},
            {"id": "last", "title": "Earthquake shakes Chile", "published": "2026-03-31T23:00:00Z", "desk": "night"},
            {"id": "other", "title": "Chess final drawn", "published": "2026-03-10T00:00:00Z"},
        ]
    )
    found = list(graph.items(about="natural disasters", since=date(2026, 3, 1), until="2026-03-31"))
    assert [item.id for item in found] == ["last", "first"]
    assert (found[0].published, found[0].properties) == (datetime(2026, 3, 31, 23, tzinfo=UTC), {"desk": "night"})
    assert [item.id for item in graph.items(about="South America", query="floods")] == ["before"]
    assert len(list(graph.items())) == 4
    with pytest.raises(NotFoundError, match="nearest are: Hurricane"):
        graph.items(about="huricane")
