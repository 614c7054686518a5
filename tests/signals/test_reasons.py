"""A reason claims no more than its evidence, and a toggle removes all that it names."""

import pytest


@pytest.fixture
def titles(graph):
    titles = {
        "lab": "My homelab: self-hosting mail and photos on a home server",
        "rust": "An async framework for embedded Rust",
        "open": "Speaker maker releases its firmware as open source",
        "dollar": "Dollar falls as United States inflation slows",
        "storm": "Hurricane nears the coast",
        "gale": "Second hurricane forms at sea",
        "tennis": "Teenager wins her first tennis title",
    }
    graph.import_items({"id": id, "title": title} for id, title in titles.items())
    return list(titles)


def firm(hits):
    return {hit.item.id: texts for hit in hits if (texts := {one.text for one in hit.reasons if not one.weak})}


def test_weak_evidence_is_no_reason(titles, reader):
    reader.follow("self-hosting")
    hits = reader.rank(titles)
    assert firm(hits) == {"lab": {"You follow Self-hosting", "Close in meaning to Self-hosting"}}
    reasons = {hit.item.id: [reason.text for reason in hit.reasons] for hit in hits}
    assert "Loosely related: Self-hosting → Open source" in reasons["open"]
    assert "Self-hosting" not in str(reasons["rust"])


def test_half_of_a_phrase_and_a_word_met_once_are_no_reasons(graph, reader):
    titles = {"both": "Earthquake shakes Chile", "place": "Brazil holds an election", "once": "Election in Norway"}
    graph.import_items({"id": id, "title": title} for id, title in titles.items())
    reader.follow("earthquakes in South America")
    reader.rate("once", 10)
    hits = reader.rank(["both", "place"], use={"profile", "expansion", "bayes"})
    assert firm(hits).keys() == {"both"} and len(hits[1].reasons) > 1


def test_a_topic_does_not_reach_a_story_through_a_place(titles, reader):
    reader.follow("natural disasters")
    assert reader.rank(["dollar"], use={"profile", "expansion"})[0].score == 0


def test_with_the_profile_off_nothing_that_is_followed_counts(titles, graph, reader):
    reader.follow("hurricanes")
    reader.follow("embedded async frameworks")
    reader.stories.follow("tennis")
    use = set(graph.signals()) - {"profile", "query"}
    assert reader.recommend(use=use) == graph.user("stranger").recommend(use=use)


def test_clearing_the_context_restores_the_earlier_order(titles, reader):
    def scores():
        return [(hit.item.id, pytest.approx(hit.score)) for hit in reader.rank(titles)]

    reader.follow("tennis")
    reader.rate("dollar", 8)
    before = scores()
    reader.inbox.open("storm", above=["lab"])
    reader.inbox.open("gale")
    reader.record_query("hurricane")
    assert scores() != before
    reader.clear_context()
    assert scores() == before
    assert len(reader.inbox.history().hits) == 2
    reader.inbox.open("storm")
    assert reader.rank(["gale"], use={"similar"})[0].score > 0
