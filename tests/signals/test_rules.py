"""Learned and written rules."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
from restarting import restart

from graphrec import ilp
from graphrec.errors import InputError, NotFoundError
from graphrec.index.hashing import code
from graphrec.models.rules.profile import RULES
from graphrec.signals.rules import Rules

NOW = datetime(2027, 1, 1, 12, tzinfo=UTC)
SOUTH = ["Brazil", "Chile", "Peru", "Argentina", "Uruguay", "Venezuela", "Bolivia", "Paraguay"]
ELSEWHERE = ["Japan", "France", "Kenya", "Canada", "Mexico", "India", "Cuba", "Norway"]
TITLES = {
    **{f"good{n}": f"{country} counts its lanterns" for n, country in enumerate(SOUTH)},
    **{f"dull{n}": f"{country} counts its buttons" for n, country in enumerate(SOUTH)},
    **{f"far{n}": f"{country} counts its lanterns" for n, country in enumerate(ELSEWHERE)},
}
RATED = [f"{kind}{n}" for n in range(7) for kind in ("good", "dull", "far")]
UNSEEN = ["good7", "dull7", "far7"]
SENTENCE = "You like stories about a place in South America that mention lanterns"


@pytest.fixture(autouse=True)
def stories(graph):
    graph.import_items({"id": item, "title": title} for item, title in TITLES.items())


@pytest.fixture
def rater(graph, reader):
    graph.import_ratings(
        {"user": "reader", "item": item, "rating": 9 if "good" in item else 2, "time": NOW - timedelta(minutes=99 - n)}
        for n, item in enumerate(RATED)
    )
    return reader


@pytest.fixture
def added(monkeypatch):
    """The examples that any learner is given to learn from."""
    examples, add = [], ilp.Learner.add

    def spy(self, example, **rest):
        examples.append(example[1].strip())
        return add(self, example, **rest)

    monkeypatch.setattr(ilp.Learner, "add", spy)
    return examples


def covered(reader, ids=UNSEEN):
    return {hit.item.id for hit in reader.rank(ids, use={"rules"}, at=NOW) if hit.like_probability >= 0.5}


def test_a_rule_generalises_through_the_ontology_and_reads_as_a_sentence(graph, rater):
    (rule,) = rater.rules
    assert rule.text == f"{SENTENCE} (7 of 7)"
    assert rule.datalog == 'likes(X) :- about(X, "South America"), mentions(X, lanterns).'
    assert rater.profile(at=NOW).rules == (rule,)
    best, *others = rater.rank(UNSEEN, use={"rules"}, at=NOW)
    assert (best.item.id, [reason.text for reason in best.reasons]) == ("good7", [rule.text])
    assert [hit.score for hit in others] == [0, 0]
    proposed = Rules().propose(graph.engine.ranker.user("reader"), 10)
    assert code(graph.find_concepts("Paraguay")[0].uri) in proposed.concepts.codes


def test_a_rule_that_no_dislike_has_tested_counts_for_little(graph, rater):
    fan = graph.user("fan")
    graph.import_ratings({"user": "fan", "item": item, "rating": 9, "time": NOW} for item in RATED[::3])
    (untested,), (tested,) = (user.rank(["good7"], use={"rules"}, at=NOW) for user in (fan, rater))
    assert untested.like_probability >= 0.5
    assert untested.score < tested.score / 4


def test_opens_teach_no_rules(reader):
    for item in RATED:
        reader.record(item, "click" if "good" in item else "skip", at=NOW)
    assert reader.rules.list() == []
    assert covered(reader, TITLES) == set()


def test_exceptions_count_against_a_rule_and_withdrawing_them_undoes_it(graph, rater):
    graph.import_items([{"id": "twin", "title": TITLES["good0"]}])  # no condition can tell the two apart
    before = rater.rules.list()
    rater.rate("twin", 1, at=NOW)
    rater.rate("far7", 10, at=NOW)
    assert covered(rater, [*UNSEEN, "twin"]) == {"good7", "far7"}
    (rule,) = rater.rules
    assert rule.text == f"{SENTENCE} (7 of 8)"
    examples = rater.rules.examples(rule.id)
    assert [item.id for item in examples.liked] == [f"good{n}" for n in reversed(range(7))]
    assert [item.id for item in examples.disliked] == ["twin"]
    rater.unrate("twin")
    assert rater.rules.list() == before
    rater.rate("far7", 1, at=NOW)
    assert covered(rater, [*UNSEEN, "twin"]) == {"good7", "twin"}


def test_withdrawing_every_rating_leaves_no_rule(graph, rater):
    assert covered(rater)
    for item in RATED:
        rater.unrate(item)
    assert rater.rules.list() == []
    assert graph.cypher("MATCH (rule:Rule) RETURN rule.id") == []


def test_a_theory_is_stored_and_resumed_without_learning_again(graph, rater, added):
    theory = graph.engine.ranker.user("reader", NOW)[RULES]
    assert covered(rater) == {"good7"}
    assert graph.engine.ranker.user("reader", NOW)[RULES] is theory
    assert added == RATED
    assert graph.cypher("MATCH (:User)-[:HAS_RULE]->(rule:Rule) RETURN rule.sentence AS text") == [{"text": SENTENCE}]

    added.clear()
    restart(graph)
    assert (covered(rater), added) == ({"good7"}, [])
    rater.rate("good7", 8, at=NOW)
    assert [rule.text for rule in rater.rules] == [f"{SENTENCE} (8 of 8)"]
    assert added == ["good7"]


def test_while_serving_a_ranking_does_not_wait_for_learning(graph, rater, monkeypatch):
    assert covered(rater) == {"good7"}
    allowed, add = threading.Event(), ilp.Learner.add
    monkeypatch.setattr(ilp.Learner, "add", lambda *given, **named: allowed.wait(60) and add(*given, **named))
    graph.engine.background.defer()
    try:
        for n in range(7):
            rater.rate(f"far{n}", 10, at=NOW)
        assert covered(rater) == {"good7"}
    finally:
        allowed.set()
    graph.engine.background.wait()
    assert covered(rater) == {"good7", "far7"}


def test_a_rule_that_is_switched_off_stays_off(graph, rater):
    (rule,) = rater.rules
    rater.rules.switch_off(rule)
    rater.rate("dull7", 1, at=NOW)
    restart(graph)
    assert covered(rater, TITLES) == set()
    assert [rule.enabled for rule in rater.rules] == [False]
    rater.rules.switch_on(rule.id)
    assert covered(rater) == {"good7"}
    with pytest.raises(InputError, match="Switch it off"):
        rater.rules.remove(rule)


def test_switching_a_rule_off_also_holds_off_what_narrows_it(rater):
    (learned,) = rater.rules
    rater.rules.switch_off(rater.rules.add("likes(X) :- mentions(X, lantern)"))
    assert covered(rater) == set()
    rater.rules.switch_on(learned)
    assert covered(rater) == {"good7", "far7"}


def test_a_written_rule_works_without_ratings_and_is_private(graph, reader):
    rule = reader.rules.add('likes(Story) :- title(Story, "Lantern"), not about(Story, "south america")')
    assert rule.text == "You like stories that have lantern in the title, unless they are about South America"
    assert reader.rules.add(rule.datalog) == rule
    assert covered(reader) == {"far7"}
    with pytest.raises(NotFoundError, match="no rule"):
        graph.user("other").rules.switch_off(rule)
    reader.rules.remove(rule)
    assert (reader.rules.list(), covered(reader)) == ([], set())


def test_written_rules_can_use_counts_and_every_slot(graph, reader):
    described = {"authors": ["Ada O'Neil"], "tags": ["Essay"], "section": "World", "source": "Bugle"}
    graph.import_items({"id": n, "title": "Debt", "summary": text, **described} for n, text in enumerate(["", "debts"]))
    reader.rules.add(
        'likes(X) :- occ_2m(X, debt), by(X, "ada o\'neil"), tagged(X, essay), section(X, world), source(X, bugle).'
    )
    assert covered(reader, ["0", "1"]) == {"1"}


def test_a_bad_rule_is_refused_with_its_cause(reader):
    causes = {
        "": "1 to 2,000 characters",
        "x" * 3000: "1 to 2,000 characters",
        "I like tennis": "Give bare words an effect",
        "likes(X) :- not mentions(X, debt).": "each variable",
        "hates(X) :- mentions(X, debt).": "head likes",
        "likes(X) :- mentions(X, debt). likes(X) :- mentions(X, oil).": "one rule at a time",
        "likes(X) :- colour(X, red).": "no condition called 'colour'",
        "likes(X) :- about(X, Chile).": "double quotes",
        "likes(X) :- mentions(X).": "the item and a value",
        'likes(X) :- mentions(X, "oil price").': "one word",
        "likes(X) :- mentions(X, the).": "very common",
        "likes(X) :- mentions(X, debt), not mentions(X, debts).": "needs and forbids",
    }
    for text, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            reader.rules.add(text)
    with pytest.raises(NotFoundError, match="zzqxv"):
        reader.rules.add("likes(X) :- about(X, zzqxv).")
    assert reader.rules.list() == []


def test_as_published_there_is_no_ontology_to_generalise_with(graph, rater):
    restart(graph, as_published=True)
    hits = graph.user("reader").rank(TITLES, {"rules"}, NOW)
    assert {hit.item.id for hit in hits if hit.like_probability >= 0.5} & set(RATED) == set(RATED[::3])
    rules = graph.user("reader").rules.list()
    assert rules
    assert not any("about" in rule.datalog for rule in rules)
    restart(graph)
    assert [rule.sentence for rule in rater.rules] == [SENTENCE]
