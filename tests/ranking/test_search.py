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


def reasons(hits):
    return {hit.item.id: [one.text for one in hit.reasons if not one.weak] for hit in hits}


def test_each_hit_says_how_it_matched(graph, reader):
    store(graph, both="Purple zeppelins land", one="Zeppelin flies", maker="Automaker recalls its pickup trucks")
    found = reasons(reader.search("purple zeppelin"))
    assert list(found) == ["both", "one"]
    assert found["both"] == ["Has “Purple” and “zeppelins” in the title"]
    assert found["one"] == ["Has “Zeppelin”, but not all of your words"]
    assert reasons(reader.search("faulty vehicle"))["maker"] == ["Close in meaning to what you searched for"]
    assert ids(reader.search("car")) == ["maker"]
    assert reader.search("baroque opera") == []
    assert ids(reader.search("purple zeppelin", use=())) == ["both"]
    assert reasons(reader.search("purple tram", use=())) == {"both": ["Has “Purple”, but not all of your words"]}


def test_phrases_and_exclusions(graph, reader):
    store(graph, a="Purple zeppelin lands in Sydney", b="Zeppelin painted purple", c="Purple zeppelins")
    assert ids(reader.search('"purple zeppelin"')) == ids(reader.search("“purple zeppelin”")) == ["a"]
    assert set(ids(reader.search("zeppelin -land"))) == {"b", "c"}


def test_a_concept_stands_in_for_its_words_beside_others(graph, reader):
    store(graph, a="Zeppelin lands in Sydney", b="Hurricane nears Sydney", c="Hurricane grounds zeppelin in Miami")
    for query, best in ("australia zeppelin", "a"), ("natural disasters in australia", "b"):
        hits = reader.search(query)
        assert [hit.item.id for hit in hits if any(one.path for one in hit.reasons)] == ids(hits)[:1] == [best]


def test_a_misspelt_word_is_corrected_from_what_the_reader_may_see(graph, reader):
    store(graph, a="Zeppelin lands in Sydney", b="A cat sleeps")
    [hit] = reader.search("zepelin landing")
    assert (hit.item.id, hit.corrected_query) == ("a", "Zeppelin landing")
    assert reader.search("zepelin", correct=False, use=()) == reader.search('"zepelin"') == []
    assert reader.search("sweeps", use=()) == []  # It is a word, though no item has it.
    assert reader.search("big zeppelin lands near “the city” of Sydney")[0].corrected_query.endswith("city of Sydney")
    assert reader.suggest("sydney zep") == ["sydney Zeppelin"] and reader.suggest("cat zep") == []
    graph.engine.database.run("MATCH (item:Item) SET item:Private", {})
    assert reader.search("zepelin") == reader.suggest("zep") == []


def test_matches_can_be_ordered_by_date(graph, reader):
    titles = ["Zeppelin", "Old zeppelin hangar becomes a market hall", "Airship flies"]
    graph.import_items({"id": n, "title": title, "published": f"2026-01-0{n + 1}"} for n, title in enumerate(titles))
    assert ids(reader.search("zeppelin"))[:2] == ["0", "1"]
    assert ids(reader.search("zeppelin", order="date", use={"fresh"})) == ["1", "0"]


def test_a_name_with_a_stop_word_is_one_concept(graph, reader):
    store(graph, a="Threadneedle Street holds steady", b="A bank opens in London")
    graph.ontologies.correct("a", "Bank of England", about=True)
    assert ids(reader.search("Bank of England"))[0] == "a"


HEADLINES = {
    "band": "AC/DC announce a tour",
    "code": "C++ gets modules",
    "sharp": "C# on .NET",
    "c": "Plan C fails on net losses",
    "cafe": "A café opens",
    "cafes": "Two cafes and more",
    "quake": "东京地震",
    "other": "震中之地",
    "tennis": "Federer’s return",
    "court": "Federal court rules",
    "names": "Fed and Manning fund AIDS care in the US",
    "words": "Men feed us, as aid is manned",
    "chancellor": "Schröder speaks",
    "plain": "Mueller reports",
    "it": "IT staff warn the WHO about Go",
    "pronouns": "Who will go for it",
    "elision": "L’orchestre joue ce soir",
    "marks": "زيارة مَدْرَسَة قديمة",
    "particle": "학교는 내일 쉰다",
    "thai": "รัฐบาลประกาศวันหยุด",
    "katakana": "新型スマートフォンケース",
    "plural": "Die Ergebnisse der Wahlen werden am Sonntag in der Hauptstadt bekannt gegeben",
}
FOUND = {
    "AC/DC": "band",
    "C++": "code",
    "c#": "sharp",
    ".net": "sharp",
    '"tour': "band",
    "tour AND": "band",
    "cafe": "cafe cafes",
    "CAFÉS": "cafes cafe",
    "地震": "quake",
    "震地": "",
    "federer": "tennis",
    "federal": "court",
    "Fed": "names",
    "Manning": "names",
    "AIDS": "names",
    "title:US": "names",
    "Schroeder": "chancellor",
    "schroder": "chancellor",
    "Müller": "plain",
    "IT": "it",
    "WHO": "it",
    "Go": "it pronouns",
    "orchestre": "elision",
    "مدرسة": "marks",
    "학교": "particle",
    "ประกาศ": "thai",
    "ｽﾏｰﾄﾌｫﾝ": "katakana",
    "wahl": "plural",
    "lang:de": "plural",
    "": "",
    "*": "",
    "_title:*": "",
}


def test_words_are_found_in_any_script_and_an_exact_form_comes_first(graph, reader):
    store(graph, **HEADLINES)
    assert {query: " ".join(ids(reader.search(query, use=(), correct=False))) for query in FOUND} == FOUND
    assert "court" not in ids(reader.search("Federer"))


def test_a_whole_article_is_a_query(sample, reader):
    article = "A hurricane nears the coast of Florida, and people leave their homes. " * 20
    assert "urricane" in reader.search(article + " ".join(f"word{number}" for number in range(5000)))[0].item.title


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
