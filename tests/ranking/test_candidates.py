"""With far more items than are scored, the best are still found, and only those that the reader may see."""

import shutil
from datetime import UTC, datetime, timedelta
from functools import partial

import numpy as np
import pytest
import restarting

from graphrec.models import indexing
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.prerank import estimate
from graphrec.store import items, schema
from graphrec.store.retrieval import View

NOW = datetime.now(UTC)
TENNIS = "urn:graphrec:concept:tennis"
restart = partial(restarting.restart, candidates=10, estimated=30)


def ids(hits):
    return [hit.item.id for hit in hits]


@pytest.fixture
def archive(graph, reader, monkeypatch):
    """One old item on tennis, which hardly mentions a bulletin, under many that are newer and nothing but."""
    monkeypatch.setattr(indexing, "PAGE", 50)
    old = {"id": "old", "title": "Tennis final thrills", "summary": "So says a bulletin.", "published": "2001-01-01"}
    newer = [
        {"id": f"n{n}", "title": f"Bulletin {n}", "summary": "A bulletin.", "published": NOW - timedelta(days=4 * n)}
        for n in range(120)
    ]
    graph.import_items([old, *newer])
    reader.follow("tennis")
    restart(graph)
    return graph


def test_the_best_item_is_found_however_old_or_low_among_the_matches(archive, reader):
    assert "old" not in ids(reader.search("bulletin", limit=100, use=()))
    assert ids(reader.search("bulletin", limit=1, weights={"profile": 2})) == ["old"]
    assert ids(reader.recommend(1, weights={"fresh": 0})) == ["old"]
    assert ids(reader.search("sport", limit=1)) == ["old"]


def test_what_a_reader_may_not_see_neither_shows_nor_crowds_out_the_rest(archive, reader):
    hide = "MATCH (item:Item) WHERE NOT item.id IN ['n117', 'n118'] SET item:Private"
    archive.engine.database.run(hide, {})
    hits = reader.search("bulletin", limit=2, weights={"profile": 2})
    assert sorted(ids(hits)) == sorted(ids(reader.recommend(2))) == ["n117", "n118"]
    assert {reason.contribution for hit in hits for reason in hit.reasons if reason.signal == "query"} == {1}
    assert reader.search("sport") == []


def test_corrections_new_items_and_deletions_are_seen_at_once(archive, reader):
    def about_sport():
        return ids(hit for hit in reader.search("sport") if any(reason.path for reason in hit.reasons))

    database = archive.engine.database
    assert about_sport() == ["old"]
    items.correct(database, "n119", TENNIS, about=True, weight=1)
    items.correct(database, "old", TENNIS, about=False, weight=0)
    assert about_sport() == ["n119"]
    archive.import_items([{"id": "new", "title": "Cricket match is drawn"}])
    database.run("MATCH (item:Item {id: 'n119'}) DETACH DELETE item", {})
    assert about_sport() == ["new"]


def test_the_index_is_made_once_and_again_only_if_lost_or_of_a_graph_from_before_it(archive, reader, monkeypatch):
    made, rows, database = [], indexing._rows, archive.engine.database

    def newly_indexed():
        made.clear()
        restart(archive)
        assert ids(reader.search("sport")) == ["old"]
        return len(made)

    reader.search("sport")
    monkeypatch.setattr(indexing, "_rows", lambda corpus, versions: made.extend(versions) or rows(corpus, versions))
    assert newly_indexed() == 0
    shutil.rmtree(archive.engine.home / indexing.FOLDER)
    assert newly_indexed() == 121
    database.run("MATCH (item:Item) REMOVE item._serial", {})
    database.run("MATCH (graph:Graphrec) SET graph.version = 1 REMOVE graph.serial, graph.lineage", {})
    schema.migrate(database)
    assert newly_indexed() == 121


def test_an_estimate_is_close_to_the_score(sample, reader):
    stories = [item.id for item in sample.items()]
    for interest, weight in {"sport": 1, "space exploration": 0.5, "politics": -1, "prices rise again": 1}.items():
        reader.follow(interest, weight)
    for place, item in enumerate(ids(reader.rank(stories))[::5]):
        reader.rate(item, 9 if place < 20 else 2)
    reader.record(stories[0], "click")
    requester, database = sample.engine.ranker.requester("reader"), sample.engine.database
    view, nodes = View(database, "reader"), dict(database.run("MATCH (item:Item) RETURN item.id, id(item)", {}))
    scored = score_candidates(requester, Candidates.of(requester.user.corpus, view, view.named(stories, unread=True)))
    index = requester.user.index
    estimates = estimate(requester.request, index, index.rows(np.array([nodes[item.id] for item in scored.items])))
    assert np.std(estimates - scored.scores) < 0.2 * np.std(scored.scores)


def test_a_reader_who_is_updated_step_by_step_scores_as_one_built_anew(sample, reader):
    stories = [item.id for item in sample.items()][:40]
    steps = [lambda item=item, n=n: reader.rate(item, 1 + n % 10) for n, item in enumerate(stories[:12])]
    steps += [lambda: reader.record(stories[20], "click"), lambda: reader.rate(stories[20], 2)]
    steps += [lambda: reader.unrate(stories[3]), lambda: reader.rate(stories[5], 10)]
    for step in steps:
        step()
        stepwise = {hit.item.id: hit.score for hit in reader.rank(stories, at=NOW)}
    restart(sample)
    assert {hit.item.id: hit.score for hit in reader.rank(stories, at=NOW)} == pytest.approx(stepwise, abs=1e-6)


def test_a_long_list_is_read_in_parts(archive, reader, monkeypatch):
    monkeypatch.setattr(items, "READ_BATCH", 50)
    hits = reader.rank([f"n{n}" for n in range(120)] + ["old"])
    assert (len(set(ids(hits))), hits[0].item.title) == (121, "Tennis final thrills")
