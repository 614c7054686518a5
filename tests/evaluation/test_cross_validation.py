from datetime import UTC, datetime

import numpy as np
import pytest
from restarting import restart

from graphrec import GraphrecError
from graphrec.evaluation import cross_validate, html_report
from graphrec.models.collaborative import model as collaborative
from graphrec.signals import Opinion


def test_the_papers_methods_are_measured_and_nothing_is_stored(news, ratings, contents, monkeypatch):
    monkeypatch.setattr(collaborative, "WORTH_KEEPING", 1)
    news.import_ratings(ratings)
    before = contents()
    run = cross_validate(news, ["bayes", "rules", "cascade", "all"], folds=3, max_users=2, seed=4)
    assert contents() == before
    assert len(run.scores) == 8 + 6 and len(run.users) == 2 and run.seed == 4
    for method in ("bayes", "bayes, as published", "rules", "rules, as published", "cascade"):
        assert [run.means[method][name] for name in ("precision", "recall", "accuracy")] == [1, 1, 1], method
    assert run.means["TF-IDF, baseline"]["AUC"] == run.means["embeddings, baseline"]["AUC"] == 1
    assert {"learning_ms", "classifying_ms"} < set(run.rows()[0])
    for folds in run.splits.values():
        assert len({item for fold in folds for item in fold}) == 12
        assert [sum(item.startswith("storm") for item in fold) for fold in folds] == [2, 2, 2]
    again, other = (cross_validate(news, "none", folds=3, max_users=2, seed=seed).splits for seed in (4, 5))
    assert again == run.splits != other


def test_a_fold_scores_as_the_graph_would_without_the_items_held_out(news, ratings):
    """Every signal counts, `community` and `trending` too."""
    at = max(row["time"] for row in ratings)
    clicks = [row | {"kind": "click" if row["rating"] > 5 else "skip"} for row in ratings]
    news.import_ratings(ratings)
    news.import_events(clicks)
    seen = []

    def spy(request, batch):
        others = [signal for signal in request.signals if signal.name != "spy"]
        scores = {
            one.name: sum((opinion.scores for opinion in one.score(request, batch)), np.zeros(len(batch)))
            for one in others
        }
        seen.append(({item.id for item in batch}, {name: sorted(totals) for name, totals in scores.items()}))
        return ()

    news.add_signal("spy", spy)
    news.user("ada").rank(["storm0"])  # so that the graph holds models of all the ratings
    run = cross_validate(news, "all", users="ada", folds=2, published=False)
    held_out = run.splits["ada"][1]
    items, in_memory = seen[-1]
    assert items == set(held_out) and any(in_memory["community"]) and any(in_memory["trending"])

    forget = "MATCH (ada:User {name: 'ada'})-[act]->(item:Item) WHERE item.id IN $ids DELETE act"
    news.engine.database.run(forget, {"ids": held_out})
    restart(news)
    news.add_signal("spy", spy)
    news.user("ada").clear_context(datetime.now(UTC))
    news.user("ada").rank(held_out, at=at)
    assert in_memory == {name: pytest.approx(totals, abs=1e-5) for name, totals in seen[-1][1].items()}


def test_given_ratings_by_section_with_a_signal_of_ones_own(news, ratings, contents):
    def stormy(request, batch):
        published = request.reader.settings.as_published
        yield Opinion([("hurricane" in item.title) != published for item in batch], lambda _: "Stormy")

    news.add_signal("stormy", stormy)
    before = contents()
    given = [row | {"user": f"<b>{row['user']}"} for row in ratings] + [{"user": "x", "item": "gone", "rating": 5}]
    run = cross_validate(news, "stormy", ratings=given, per_section=True, folds=2)
    assert contents() == before
    assert len(run.users) == 8 and "gone" in run.skipped[0].reason
    assert run.scores["stormy"]["<b>ada (Local)"]["accuracy"] == 1
    assert run.scores["stormy"]["<b>cy (World)"]["accuracy"] == 0
    assert run.scores["stormy, as published"]["<b>cy (World)"]["accuracy"] == 1
    assert sorted(item[-1] for fold in run.splits["<b>ada (Local)"] for item in fold) == list("113355")
    page = html_report(run)
    assert "&lt;b&gt;ada (Local)" in page and "<b>" not in page and page.count("<svg") == 6


def test_a_smaller_sample_is_part_of_a_larger(news, ratings):
    small, large = (cross_validate(news, "none", ratings=ratings, ratings_per_user=size, folds=2) for size in (4, 8))
    drawn = [{item for fold in run.splits["ada"] for item in fold} for run in (small, large)]
    assert [len(items) for items in drawn] == [4, 8] and drawn[0] < drawn[1]
    assert small.means["none"]["precision"] is None


def test_mistakes_are_named(news, ratings):
    for options, message in [
        ({"folds": 1}, "number of folds"),
        ({"folds": 13}, "No user has 13 ratings"),
        ({"ratings_per_user": 5}, "from 10"),
        ({"users": ["eve"]}, "'eve' has rated no"),
        ({"methods": ["bays"]}, "no signal called 'bays'"),
        ({"methods": []}, "no method"),
    ]:
        with pytest.raises(GraphrecError, match=message):
            cross_validate(news, ratings=ratings, **options)
