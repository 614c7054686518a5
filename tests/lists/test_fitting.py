"""Weights that an installation fits to its own feedback, and how well a reader is predicted."""

from datetime import timedelta
from random import Random

import pytest

from graphrec.accounts import Accounts
from graphrec.cli import main
from graphrec.fitting.weights import fit_if_due

LISTS = 75


@pytest.fixture
def log(graph, news):
    """Imports a click log. Each reader has read one subject, and each list pits it against what others open."""
    tennis, chess = news.publish("tennis", 20, about="Tennis"), news.publish("chess", 20, about="Chess")

    def write(follows_the_crowd):
        random, events = Random(0), []

        def did(user, item, kind, minutes):
            events.append({"user": user, "item": item, "kind": kind, "time": news.now + timedelta(minutes=minutes)})

        for number in range(LISTS):
            user, own, popular = f"reader{number}", random.choice(tennis[10:]), random.choice(chess[:3])
            for item in random.sample(tennis[:10], 1 + number % 3):
                did(user, item, "like", -5000)
            wanted, other = (popular, own) if follows_the_crowd(number) else (own, popular)
            did(user, wanted, "click", number)
            did(user, other, "skip", number)
        for number in range(4):
            for item in chess[:3]:
                did(f"early{number}", item, "click", -30)
        graph.import_events(events)

    return write


def test_weights_that_win_on_later_feedback_rank_from_then_on(graph, log, capsys, monkeypatch):
    monkeypatch.setenv("GRAPHREC_LINGER_SECONDS", "0")
    log(lambda number: True)
    reader = graph.user("reader1")

    def parts(**options):
        (hit,) = reader.rank(["tennis0"], **options)
        assert sum(reason.contribution for reason in hit.reasons) == pytest.approx(hit.score)
        return sum(reason.contribution for reason in hit.reasons if reason.signal == "bayes")

    fit_if_due(graph.engine)
    fit = graph.weights.last_fit()
    assert fit.lists == LISTS
    assert fit.fitted_auc > fit.default_auc
    assert fit.weights["trending"] > 0.15
    assert fit.weights["bayes"] < 0.5
    assert graph.weights.in_use() == fit.weights
    assert parts() == pytest.approx(parts(weights={"bayes": 1}) * fit.weights["bayes"])
    assert parts() > 0

    fit_if_due(graph.engine)
    assert graph.weights.last_fit() == fit
    assert main(["weights"]) == 0
    assert f"was kept: AUC {fit.fitted_auc:.3f}" in capsys.readouterr().out


def test_weights_that_only_suit_the_earlier_feedback_are_not_kept(graph, log):
    log(lambda number: number < LISTS * 2 // 3)
    fit = graph.weights.fit()
    assert fit.fitted_auc < fit.default_auc
    assert fit.weights == graph.weights.in_use() == {}


def test_a_reader_is_predicted_from_whole_visits_and_not_from_the_cards_above_a_click(graph, news):
    Accounts(graph.engine).create("reader", "a long password")
    reader = graph.user("reader")
    reader.follow("Tennis")
    for day in range(6, 0, -1):
        assert (reader.accuracy().lists, reader.accuracy().graphrec is None) == (6 - day, day > 1)
        at = news.now - timedelta(days=day)
        newer = news.publish(f"chess{day}x", 2, about="Chess", age=24 * day + 1)
        older = news.publish(f"tennis{day}x", 2, about="Tennis", age=24 * day + 2)
        reader.visit(older + newer, at)
        reader.record(older[0], "skip", at + timedelta(minutes=1))
        reader.record(older[1], "click", at + timedelta(minutes=1))

    accuracy = reader.accuracy()
    assert accuracy.lists == 6
    assert accuracy.by_date == 0
    assert accuracy.graphrec >= 2 / 3
    assert accuracy.graphrec - accuracy.by_date > accuracy.margin
    assert graph.user("stranger").accuracy().lists == graph.user(None).accuracy().lists == 0
