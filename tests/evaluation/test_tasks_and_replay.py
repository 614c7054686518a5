import pytest

from graphrec import GraphrecError
from graphrec.evaluation import replay, run_tasks

STORMS = [f"storm{number}" for number in range(6)]


def test_each_toggle_setting_gets_its_precision(news, contents):
    judgements = dict.fromkeys(STORMS, 2) | {"storm1": 3, "match0": 1}
    tasks = [
        {"task": "broad", "query": "warning", "interests": ["natural disasters"], "judgements": judgements},
        {"task": "session", "query": "warning", "opened": ["storm0"], "relevant": STORMS},
        {"task": "local", "query": "warning", "section": "Local", "relevant": [*STORMS, "gone"]},
    ]
    one_story = "CREATE (story:Story {id: 'storm'}) WITH story MATCH (item:Item) WHERE item.id IN $ids "
    news.engine.database.run(
        one_story + "CREATE (item)-[:REPORTS]->(story) SET item._revision = 'new'", {"ids": STORMS}
    )
    before = contents()
    run = run_tasks(news, tasks)
    assert contents() == before

    def published(method, task):
        return run.scores[f"{method}, as published"][task]

    assert published("profile+expansion", "broad")["P@5"] == 1 > published("none", "broad")["P@5"]
    assert published("none", "broad")["P@15 profile"] == 1 / 15
    assert published("none", "broad")["unjudged"] == 5 / 12
    assert published("context+expansion", "session")["P@5"] == 1 > published("none", "session")["P@5"]
    assert published("none", "session")["P@15"] == 5 / 15
    assert published("none", "local")["P@10"] == 3 / 10
    # Unlike the paper's lists, ours fold these six reports of one storm into a single entry.
    assert run.scores["profile+expansion"]["broad"]["P@5"] == 1 / 5
    assert run.scores["embeddings, baseline"]["broad"]["P@5"] == 1
    assert run.scores["TF-IDF, baseline"]["session"]["P@5"] >= 0.8
    assert run.scores["newest, baseline"]["local"]["P@10"] == 3 / 10
    assert "gone" in run.skipped[0].reason
    assert run_tasks(news, tasks, "none", keep_opened=True).scores["none, as published"]["session"]["P@15"] == 6 / 15


def test_a_task_may_recommend_the_judged_items_that_its_user_rated_but_no_others(news, ratings):
    news.import_ratings(ratings)
    run = run_tasks(news, [{"task": "t", "user": "ada", "relevant": STORMS}], "none")
    assert run.scores["none, as published"]["t"] == {"P@5": 1, "P@10": 0.6, "P@15": 0.4, "unjudged": 0}


def test_a_task_hides_its_users_feedback_on_the_judged_items(news, ratings):
    news.import_ratings(ratings)
    known = set()
    news.add_signal("spy", lambda request, _: known.update(one.item[0] for one in request.reader.history.rated) or ())
    run_tasks(news, [{"user": "ada", "query": "warning", "relevant": STORMS}], "spy")
    assert known == {f"match{number}" for number in range(6)}


def test_bad_tasks_are_named(news):
    for task, message in [
        ({"judgements": {"storm0": 7}}, "record 1 cannot be run"),
        ({"opened": ["gone"]}, "opens 'gone'"),
        ({"user": "eve"}, "no user"),
        ({"section": "Wrold"}, "no section"),
    ]:
        with pytest.raises(GraphrecError, match=message):
            run_tasks(news, [{"query": "warning", "relevant": STORMS} | task])


def test_a_list_is_ranked_knowing_only_its_past(news, contents):
    def shown(user, minute, **more):
        time = f"2026-03-02T09:{minute:02}Z"
        return {"user": user, "time": time, "shown": ["storm0", "match0"], "clicked": ["storm0"], **more}

    log = [shown("late", 30, history=["storm1", "gone"]), *(shown(user, 0) for user in ("a", "b", "c", "d"))]
    before = contents()
    run = replay(
        news, ["trending", "similar", "bayes+rules+community"], impressions=[*log, shown("e", 5, clicked=["x"])]
    )
    assert contents() == before
    for method in ("trending", "similar", "TF-IDF, baseline"):
        assert [scores["AUC"] for scores in run.scores[method].values()] == [0.5, 0.5, 0.5, 0.5, 1]
        assert run.scores[method]["late"] == {"AUC": 1, "MRR": 1, "nDCG@5": 1, "nDCG@10": 1}
    assert [scores["AUC"] for scores in run.scores["popular, baseline"].values()] == [0.5, 0.5, 0.5, 0.5, 1]
    assert run.splits["late"] == ["2026-03-02T09:30:00+00:00"]
    assert [skip.place for skip in run.skipped] == ["record 6", "record 1"]


def test_sittings_are_lists_whether_stored_or_given(news):
    events = [
        {"user": "ada", "item": f"{kind}{day}", "kind": verb, "time": f"2026-03-0{day}T09:0{minute}Z"}
        for day in (1, 2)
        for minute, (kind, verb) in enumerate([("storm", "click"), ("match", "skip")])
    ]
    with pytest.raises(GraphrecError, match="No list has both"):
        replay(news)
    given = replay(news, "similar", events=events)
    news.import_events(events)
    assert replay(news, "similar").scores == given.scores
    assert given.options["lists"] == 2 and given.means["similar"]["AUC"] == (0.5 + 1) / 2
