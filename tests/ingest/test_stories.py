"""Reports of one event share a story, and nothing else does."""

import json
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

import graphrec
from graphrec.ingest.clustering import agglomerate
from graphrec.store import items, stories

NOON = datetime(2025, 3, 4, 12, tzinfo=UTC)
FERRY = (
    "Ferry runs aground off Stavanger with 212 on board",
    "A passenger ferry ran aground near Stavanger on Tuesday. All 212 people on board were rescued, police said.",
)
RESCUE = (
    "All 212 rescued from grounded ferry near Stavanger",
    "Rescuers took 212 passengers and crew off a ferry that ran aground outside Stavanger on Tuesday.",
)
AGROUND = (
    "Passengers rescued after Stavanger ferry runs aground",
    "Police said all 212 people were safe after a ferry ran aground off Stavanger.",
)
BAKERY = ("Village bakery wins national bread prize", "Judges praised the sourdough of a family bakery in Devon.")
EARNINGS = "Quarterly profit rose on strong demand and lower costs, the company said, beating analysts' forecasts."


def item(id, text, hours=0, **fields):
    dated = {} if hours is None else {"published": (NOON + timedelta(hours=hours)).isoformat()}
    return {"id": id, "title": text[0], "summary": text[1], **dated, **fields}


def folded(graph):
    rows = graph.cypher("MATCH (story:Story) RETURN [(story)<-[:REPORTS]-(item) | item.id] AS ids")
    return sorted("".join(sorted(row["ids"])) for row in rows)


def revision(graph, id):
    return graph.cypher("MATCH (item:Item {id: $id}) RETURN item._revision AS revision", id=id)[0]["revision"]


@pytest.mark.parametrize("hours", [0, None], ids=["dated", "undated"])
def test_reports_of_one_event_share_a_story(graph, hours):
    graph.import_items([item("a", FERRY, hours), item("b", RESCUE, hours), item("c", BAKERY, hours)])
    assert folded(graph) == ["ab"]
    assert not graph.cypher("MATCH (item:Changed) RETURN item.id")


def test_a_story_grows_across_imports_and_revises_its_earlier_reports(graph):
    graph.import_items([item("a", FERRY)])
    before = revision(graph, "a")
    graph.import_items([item("b", RESCUE, 5)])
    assert revision(graph, "a") != before
    graph.import_items([item("c", AGROUND, -2)])
    assert folded(graph) == ["abc"]


def test_annotating_again_changes_no_story(graph):
    graph.import_items([item("a", FERRY), item("b", RESCUE)])
    before = graph.cypher("MATCH (story:Story) RETURN story.id")
    items.mark_all(graph.engine.database)
    graph.import_items([item("c", BAKERY)])
    assert folded(graph) == ["ab"]
    assert graph.cypher("MATCH (story:Story) RETURN story.id") == before


def test_an_edited_item_leaves_its_story_and_can_come_back(graph):
    graph.import_items([item("a", FERRY), item("b", RESCUE)])
    before = revision(graph, "a")
    graph.import_items([item("b", BAKERY)], overwrite=True)
    assert folded(graph) == []
    assert revision(graph, "a") != before
    graph.import_items([item("b", AGROUND)], overwrite=True)
    assert folded(graph) == ["ab"]


def test_entries_fold_between_feeds_and_within_one_only_if_they_say_the_same(graph, tmp_path):
    def feed(name, *texts):
        entries = [
            {
                "id": str(n),
                "url": f"https://{name}.example/{n}",
                "title": title,
                "content_text": text,
                "date_published": NOON.isoformat(),
            }
            for n, (title, text) in enumerate(texts)
        ]
        path = tmp_path / f"{name}.json"
        path.write_text(json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": name, "items": entries}))
        graph.import_feed(path)

    timetable = (
        "Stavanger ferry timetable changes",
        "Passenger ferries from Stavanger will leave earlier, police said.",
    )
    feed("Herald", FERRY, timetable)
    assert folded(graph) == []
    feed("Gazette", AGROUND, BAKERY, BAKERY)
    rows = graph.cypher("MATCH (item)-[:REPORTS]->(story) RETURN story.id, collect(item.source) AS sources")
    assert sorted(sorted(row["sources"]) for row in rows) == [["Gazette", "Gazette"], ["Gazette", "Herald"]]


def test_a_story_does_not_outlast_its_days_by_chaining(graph):
    graph.import_items([item("a", FERRY), item("b", FERRY, 48)])
    graph.import_items([item("c", FERRY, 96)])
    assert folded(graph) == ["ab"]


def test_a_vague_report_does_not_link_two_events(graph):
    title = "Ferry runs aground off Stavanger"
    days = {"a": " on Monday", "b": "", "c": " on Wednesday"}
    graph.import_items([item(id, (title, f"A passenger ferry ran aground{day}.")) for id, day in days.items()])
    assert folded(graph) in (["ab"], ["bc"])


@pytest.mark.parametrize(
    "form, one, other",
    [
        ("Daily market report|The FTSE 100 closed at {} points in London, led by banks and miners.", "8,214", "8,251"),
        ("Shares {} in London|Banks and miners led the market as traders awaited news on rates.", "rise", "fall"),
        ("Leeds beat Hull at home|Leeds won {} against Hull in front of a full house.", "2-1", "3-1"),
        ("Weather forecast for Oslo|Cloud and showers in Oslo on {}, with a light wind.", "Monday", "Tuesday"),
        ("{} Reports Higher Quarterly Profit|" + EARNINGS, "Norvik", "Tellmar"),
        ("Norvik reports higher {} profit|" + EARNINGS, "first-quarter", "Q2"),
        ("Central bank {} change interest rates|The bank's governor spoke after its meeting.", "will", "will not"),
        ("{} Unveils Its New Folding Phone|", "Samsung", "Huawei"),
    ],
)
def test_a_recurring_headline_folds_only_with_the_same_facts(graph, form, one, other):
    facts = {"a": one, "b": other, "c": one}
    graph.import_items([item(id, form.format(fact).split("|")) for id, fact in facts.items()])
    assert folded(graph) == ["ac"]


@pytest.mark.parametrize(
    "first, second, fields",
    [
        ("The Last Dragon Rider", "The Last Dragon Rider 2", {}),
        ("Dragon Rider", "Dragon Riders", {}),
        ("The Last Dragon Rider", "Return of the Last Dragon Rider", {"tags": ["Fantasy"]}),
    ],
)
def test_sequels_and_namesakes_stay_apart(graph, first, second, fields):
    plots = (
        "Young Mira tames the last dragon and rides it to save her kingdom.",
        "Years later, Mira rides her dragon again, to defend the realm from an invader.",
    )
    graph.import_items([item("a", (first, plots[0]), None, **fields), item("b", (second, plots[1]), None, **fields)])
    assert folded(graph) == []


@pytest.mark.parametrize(
    "one, other, hours",
    [
        (
            "Strong earthquake shakes Peru|Buildings swayed and people ran into the streets as the quake struck.",
            "Powerful earthquake hits Japan|People fled swaying buildings after the quake, but no damage was reported.",
            3,
        ),
        (
            "Magnitude 6.4 earthquake strikes Hokkaido|Officials in Japan said that there was no danger of a tsunami.",
            "Earthquake of magnitude 5.1 rattles Kyushu|No tsunami warning was issued, Japan's weather agency said.",
            5,
        ),
        (
            "Pelican 4.2.1 released|The new release of the static site generator fixes bugs in themes and feeds.",
            "Pelican 4.2.2 is out|This release of the static site generator brings fixes for feeds and for themes.",
            30,
        ),
        ("This week in Pelican|News from the project.", "This week in Pelican|News from the project.", 7 * 24),
    ],
)
def test_events_of_one_kind_stay_apart(graph, one, other, hours):
    graph.import_items([item("a", one.split("|"), source="Herald"), item("b", other.split("|"), hours, source="Post")])
    assert folded(graph) == []


def test_bare_headlines_fold_once_many_publishers_agree(graph):
    headlines = [
        "Norvik to buy Tellmar in cash deal",
        "Tellmar shares jump on Norvik takeover",
        "Norvik swallows its rival Tellmar",
        "What the Tellmar takeover means for customers",
        "Regulators to examine Norvik bid",
    ]
    for number, headline in enumerate(headlines):
        graph.import_items([item(str(number), (headline, ""), number, source=f"Paper {number}")])
    assert folded(graph) == ["01234"]


def test_two_links_to_one_article_fold_whatever_their_titles(graph):
    url = "https://herald.example/ferry"
    graph.import_items(
        [item("a", FERRY, url=url, source="Herald"), item("b", ("Wow, a boat", ""), 2, url=url, source="Links")]
    )
    assert folded(graph) == ["ab"]


def test_later_events_join_the_affair_and_others_do_not(graph):
    inquiry = (
        "Captain of grounded Stavanger ferry charged",
        "The captain of the passenger ferry that ran aground near Stavanger last week was charged, police said.",
    )
    elsewhere = ("Ferry runs aground in Greece", "A passenger ferry ran aground near Naxos, and all were rescued.")
    texts = {"a": (FERRY, 0), "b": (RESCUE, 1), "c": (inquiry, 5 * 24), "d": (elsewhere, 30), "e": (BAKERY, 2)}
    for id, (text, hours) in texts.items():
        graph.import_items([item(id, text, hours, source=id)])
    story = graph.user(None).stories.get("b")
    assert [report.id for report in story.reports] == ["a", "b"]
    assert ([event.item.id for event in story.later], story.earlier) == (["c"], ())
    assert [event.item.id for event in graph.user(None).stories.get("c").earlier] == ["a"]


def test_clustering_that_was_interrupted_is_finished_by_the_next_import(graph, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("graphrec.ingest.annotating.cluster_next", lambda *_: 0)
        graph.import_items([item("a", FERRY), item("b", RESCUE)])
    assert folded(graph) == []
    graph.import_items([])
    assert folded(graph) == ["ab"]


def test_the_migration_groups_stored_items_again(graph):
    graph.import_items([item("a", FERRY), item("b", RESCUE), item("c", BAKERY)])
    graph.engine.database.run(
        """MATCH (item:Item) REMOVE item._affair
        WITH item MATCH (item {id: 'b'})-[report:REPORTS]->(story), (other:Item {id: 'c'}), (graph:Graphrec)
        DELETE report CREATE (other)-[:REPORTS]->(story) SET graph.version = 5""",
        {},
    )
    assert folded(graph) == ["ac"]
    with graphrec.open(graph.engine.home):
        assert folded(graph) == ["ab"]


def test_only_a_bounded_window_is_read(graph):
    graph.import_items([item(str(hours), BAKERY, hours, source="Herald") for hours in range(-5, 6)])
    noon = int(NOON.timestamp())
    assert set(stories.nearby(graph.engine.database, [(noon, noon)], 86_400, limit=2).ids) == {"-1", "0", "1"}


@given(st.integers(0, 1000), st.integers(1, 12), st.floats(0, 1))
def test_agglomerating_from_nothing_is_average_linkage(seed, count, threshold):
    points = np.random.default_rng(seed).random((count + 1, 2))
    similarity = 1 - squareform(pdist(points)).astype(np.float32)
    found = agglomerate(similarity, np.arange(count + 1), threshold, np.ones(count + 1, bool))
    expected = fcluster(linkage(points, "average"), 1 - threshold, "distance")
    assert np.array_equal(np.equal.outer(found, found), np.equal.outer(expected, expected))
