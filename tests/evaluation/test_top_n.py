import csv
import json
import math
from datetime import UTC, datetime, timedelta

import pytest

from graphrec import GraphrecError
from graphrec.cli import main
from graphrec.evaluation import cross_validate, export_run, html_report, top_n
from graphrec.evaluation.splits import split_feedback
from graphrec.store.community import Interaction
from graphrec.store.users import Feedback

CUT = datetime(2026, 3, 2, 9, 4, tzinfo=UTC)  # before it, everyone has rated the first four of each kind


def rating(user, item, value=9, days=-1):
    return {"user": user, "item": item, "rating": value, "time": CUT + timedelta(days=days)}


def test_lists_come_from_the_whole_catalogue_and_are_measured(news, ratings, contents):
    news.import_items([{"id": "later", "title": "Hurricane warning", "published": "2026-04-01"}])
    news.import_ratings([*ratings, rating("ada", "storm5", 2, days=1), rating("new", "storm0", days=1)])
    before = contents()
    theirs = [{"user": "ben", "item": item, "rank": rank} for rank, item in enumerate(["storm0", "match4", "storm5"])]
    run = top_n(news, ["bayes", "all,bayes=0"], cut=CUT, n=2, runs={"mine": theirs})
    assert contents() == before
    assert run.splits["ada"] == ["storm4"] and run.splits["cy"] == ["match4", "match5"]
    assert run.options["catalogue"] == 12 and ("user new", "has no feedback to learn from") in run.skipped
    assert (run.methods[1].weights["bayes"], run.methods[0].weights["bayes"]) == (0, news.signals()["bayes"].weight)
    for method in ("bayes", "bayes, as published", "TF-IDF, baseline", "embeddings, baseline"):
        assert set(run.lists[method]["ben"]) == {"storm4", "storm5"}, method
        assert run.means[method]["recall@2"] == 1 and run.totals[method] == {"coverage@2": 4 / 12}

    assert run.lists["mine"] == {"ada": [], "ben": ["match4", "storm5"], "cy": [], "di": []}
    mine = run.scores["mine"]["ben"]
    assert mine["nDCG@2"] == pytest.approx(1 / math.log2(3) / (1 + 1 / math.log2(3)))
    assert mine["recall@2"] == mine["precision@2"] == mine["MRR@2"] == 0.5
    assert mine["diversity@2"] > run.scores["bayes"]["ben"]["diversity@2"] > 0
    assert run.margins["mine"]["MRR@2"] == pytest.approx(3.182 * 0.25 / 2, abs=1e-3)  # t, for three degrees of freedom
    assert "Against the best baseline" in html_report(run)


def test_nothing_that_is_held_out_changes_a_list(news, ratings):
    """Not for a signal, and not for a baseline."""
    past = [row for row in ratings if row["time"] < CUT] + [rating("eve", "storm0"), rating("fay", "match0")]
    futures = [
        [rating(user, item, days=1) for user in ("ada", "ben", "eve") for item in items]
        for items in (["storm4", "storm3"], ["match5", "match2"])
    ]
    one, other = (top_n(news, "all", ratings=past + future, cut=CUT, published=False) for future in futures)
    assert one.lists == other.lists and one.scores != other.scores and len(one.lists) == 7


def test_each_baseline_ranks_by_its_own_idea(graph):
    days = {"old": 1, "shared": 2, "hit": 3, "akin": 4, "new": 5}
    titles = {"old": "Volcano erupts in Iceland", "akin": "Iceland's volcano erupts again"}
    graph.import_items(
        {"id": item, "title": titles.get(item, f"Chess club meets {day}"), "published": f"2026-02-0{day}"}
        for item, day in days.items()
    )
    likes = {"me": ["old"], "twin": ["old", "shared"], "a": ["hit"], "b": ["hit"]}
    rows = [rating(user, item) for user, items in likes.items() for item in items]
    rows += [rating("me", "new", days=1), *(rating(user, "akin", 1) for user in "abc")]
    run = top_n(graph, "none", ratings=rows, cut=CUT, n=1)
    first = {label.removesuffix(", baseline"): lists["me"][0] for label, lists in run.lists.items()}
    wanted = {"popular": "hit", "newest": "new", "TF-IDF": "akin", "embeddings": "akin", "item neighbours": "shared"}
    assert wanted.items() < first.items() and run.best_baseline[0] == "nDCG@1"


def test_the_like_threshold_holds_for_learning_and_for_testing(news, ratings):
    stars = [row | {"rating": 5 if row["rating"] > 5 else 4} for row in ratings]
    options = {"ratings": stars, "scale": (1, 5), "cut": CUT, "published": False}
    assert len(top_n(news, "none", **options).splits["ada"]) == 4
    assert top_n(news, "none", like=5, **options).splits["ada"] == ["storm4", "storm5"]
    run = cross_validate(news, "bayes", like=5, split="time", **options)
    assert [len(side) for side in run.splits["ada"]] == [4, 8]
    assert run.means["bayes"]["accuracy"] == run.means["TF-IDF, baseline"]["AUC"] == 1


def test_splits():
    def did(user, verb, item, time):
        return Interaction(user, verb, Feedback((item, None), time))

    log = [
        *(did("ada", "opened", item, time) for time, item in enumerate("abcd")),
        did("ada", "skipped", "d", 1),
        did("ada", "rated", "a", 9),
        did("ben", "opened", "a", 8),
    ]

    def sides(way, holdout=None, cut=None, seed=0):
        split = split_feedback(log, way, holdout, cut, seed)
        return ["".join(sorted(one.item for one in side if one.user == "ada")) for side in split[:2]]

    assert sides("time", 0.5) == sides("time", cut="1970-01-01T00:00:03") == ["abcd", "d"]
    assert sides("last", 2) == ["ab", "cdd"]  # The rating of `a` came too late.
    drawn = [sides("random", 0.5, seed=seed) for seed in (0, 0, 1, 2)]
    assert drawn[0] == drawn[1] and len({test for _, test in drawn}) > 1
    assert all(len(set(test)) == 2 and set(train).isdisjoint(test) for train, test in drawn)


def test_what_is_exported_can_be_read_back(news, ratings, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GRAPHREC_LINGER_SECONDS", "0")
    monkeypatch.chdir(tmp_path)
    news.import_items([{"id": "a b,c", "title": "Hurricane floods the town"}])
    news.import_ratings([row | {"user": f"{row['user']} x"} for row in [*ratings, rating("ada", "a b,c", days=1)]])
    run = top_n(news, "bayes", cut=CUT, published=False)
    export_run(run, "out")

    def table(name):
        with (tmp_path / "out" / name).open(newline="") as file:
            return list(csv.DictReader(file, delimiter="," if name.endswith(".csv") else "\t"))

    train, test = table("train.csv"), table("test.csv")
    assert (len(train), sum(row["liked"] == "1" for row in train), len(table("items.csv"))) == (32, 16, 13)
    assert [row["item_id"] for row in test if row["user_id"] == "ada x"] == ["storm4", "storm5", "a b,c"]
    assert [len(table(f"recbole/recbole.{part}.inter")) for part in ("train", "valid", "test")] == [12, 4, 9]
    assert "ada%20x 0 a%20b,c 1\n" in (tmp_path / "out/qrels.txt").read_text()

    line = f"evaluate top-n --use none --no-baselines --cut {CUT.isoformat()} --run out/runs/bayes.txt --json"
    assert main(line.split()) == 0
    again = json.loads(capsys.readouterr().out)
    assert again["lists"]["bayes"] == run.lists["bayes"] and again["scores"]["bayes"] == run.scores["bayes"]


def test_mistakes_are_named(news, ratings):
    for options, message in [
        ({"n": 0}, "length of a list"),
        ({"split": "folds"}, "no split called"),
        ({"holdout": 1.5}, "share such as"),
        ({"split": "last", "cut": CUT}, "only with the split by time"),
        ({"cut": "2030-01-01"}, "No user has both"),
        ({"like": 4}, "Give the scale"),
        ({"like": 6, "scale": (1, 5)}, "from 1 to 5"),
        ({"users": "eve"}, "'eve' has no feedback"),
        ({"methods": "bayes=much"}, "not all numbers"),
        ({"ratings": None}, "no feedback to evaluate"),
        ({"ratings": [row | {"time": None} for row in ratings]}, "no times"),
        ({"runs": {"mine": [{"user": "ada", "item": "storm5"}]}}, "rank or score"),
        ({"runs": {"mine": [{"user": "ada", "item": "gone", "score": 1}]}}, "no new item"),
    ]:
        with pytest.raises(GraphrecError, match=message):
            top_n(news, **{"methods": "none", "ratings": ratings, "baselines": False} | options)
