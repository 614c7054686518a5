"""What every signal promises, a user's own included."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from restarting import restart

from graphrec.errors import InputError
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.scoring import score
from graphrec.signals import Opinion
from graphrec.signals.builtin import SIGNALS
from graphrec.store.retrieval import View

ALL = {*(signal.name for signal in SIGNALS), "short"}
# Expansion spreads the profile and the context, the context is met with the profile, and all three guide `similar`.
DEPENDANTS = {
    "profile": {"expansion", "context", "similar"},
    "context": {"expansion", "similar"},
    "expansion": {"similar"},
}


def short(request, batch):
    yield Opinion([float(len(item.title) < 40) for item in batch], lambda row: "A short read")


@pytest.fixture
def busy(sample):
    """The sample, and four readers who have done a little of everything."""
    sample.add_signal("short", short, weight=0.2)
    sample.import_items(
        [{"id": "whole", "title": "Tennis", "authors": ["The desk"], "tags": ["Courts"], "source": "Wire"}]
    )
    now = datetime.now(UTC)
    sport = [item.id for item in sample.items(section="Sport")]
    business = [item.id for item in sample.items(section="Business")]
    for name in ("reader", "second", "third", "fourth"):
        sample.user(name).follow("natural disasters")
        sample.user(name).follow("tennis")
        ratings = dict.fromkeys(sport[:10], 9) | dict.fromkeys(business[:10], 2)
        sample.import_ratings({"user": name, "item": item, "rating": rating} for item, rating in ratings.items())
        sample.user(name).record("sample-003", "click", at=now - timedelta(minutes=1))
    return [item.id for item in sample.items()], now


def contributions(hits, but=()):
    return {
        (hit.item.id, reason.signal, reason.text): reason.contribution
        for hit in hits
        for reason in hit.reasons
        if reason.signal not in but
    }


def test_each_signal_keeps_the_contract(sample, busy, subtests):
    ids, now = busy
    reader, stranger = sample.user("reader"), sample.user("stranger")
    everything = reader.rank(ids, at=now)
    for name in sorted(ALL):
        with subtests.test(name):
            use = {name, "profile"} if name == "expansion" else {name}
            hits = reader.rank(ids, use=use, at=now)
            assert sorted(hit.item.id for hit in hits) == sorted(ids)
            assert [hit.score for hit in hits] == pytest.approx(sorted((hit.score for hit in hits), reverse=True))
            assert name in {reason.signal for hit in hits for reason in hit.reasons}, "`busy` must give it something"
            for hit in hits:
                assert sum(reason.contribution for reason in hit.reasons) == pytest.approx(hit.score)
                assert all(reason.text and reason.signal in use for reason in hit.reasons)
                assert 0 < hit.like_probability < 1
            # A score does not depend on the other candidates.
            for hit in (hits[0], hits[-1]):
                assert reader.rank([hit.item.id], use=use, at=now)[0].score == pytest.approx(hit.score, abs=1e-5)
            assert reader.rank([], use=use) == []
            assert len(stranger.rank(ids, use=use, at=now)) == len(ids)

            # Turning it off removes its reasons, and no others but its dependants'.
            apart = DEPENDANTS.get(name, set())
            without = contributions(reader.rank(ids, use=ALL - {name}, at=now), but=apart)
            assert without == pytest.approx(contributions(everything, but={name, *apart}))


def test_each_signal_scores_and_explains_from_its_needs_alone(sample, busy, subtests):
    """Each starts from empty caches, and the database is then taken away."""
    ids, now = busy
    database, view = sample.engine.database, View(sample.engine.database, "reader")
    for signal in (*SIGNALS, *(one.for_news() for one in SIGNALS if one.for_news() is not one)):
        with subtests.test(type(signal).__name__), pytest.MonkeyPatch.context() as patch:
            info = sample.signals()[signal.name]
            assert signal.name.isidentifier() and info.label and info.description and signal.weight == info.weight > 0
            restart(sample)
            use = {signal.name, *(name for name in DEPENDANTS if signal.name == "expansion")}
            requester = sample.engine.ranker.requester("reader", use, at=now)
            requester = requester if signal in SIGNALS else requester.for_news()
            request = requester.request
            batch = Candidates.of(requester.user.corpus, view, view.named(ids)).batch([requester])
            for method in ("read", "write", "run", "stream"):
                patch.setattr(database, method, None)
            first, again = score(request, batch), score(request, batch)
            assert first.scores.any() and np.array_equal(first.scores, again.scores)
            assert all(one.explain(row) for _, one in first.contributions for row in np.flatnonzero(one.scores))
            patch.undo()
            signal.propose(requester.user, 10)
            index = requester.user.index
            assert np.isfinite(signal.estimate(request, index, np.arange(len(index)))).all()


def test_what_nobody_told_graphrec_scores_nothing(sample, busy):
    ids, now = busy
    personal = {"profile", "expansion", "context", "bayes", "rules", "similar"}
    assert not any(hit.reasons for hit in sample.user("stranger").rank(ids, use=personal, at=now))


def test_with_no_signal_nothing_scores(sample, busy):
    ids, now = busy
    assert {(hit.score, hit.reasons) for hit in sample.user("reader").rank(ids, use=set(), at=now)} == {(0, ())}


def test_every_signal_takes_an_item_with_no_text(graph, reader):
    graph.import_items([{"id": "empty"}, {"id": "other", "title": "Tennis final"}])
    reader.rate("empty", 9)
    reader.record("other", "click")
    assert len(reader.rank(["empty", "other"])) == 2


def test_a_users_signal_can_use_the_items_vectors_in_a_new_process(sample, reader):
    def tennis(request, batch):
        yield Opinion(
            batch.dot({"urn:graphrec:concept:tennis": 1}) * batch.embeddings.any(axis=1), lambda row: "Tennis"
        )

    restart(sample)
    sample.add_signal("tennis", tennis)
    assert [bool(hit.score) for hit in reader.rank(["sample-207", "sample-003"], use={"tennis"})] == [True, False]


def test_a_users_signal_has_a_toggle_and_is_checked(sample, reader):
    sample.add_signal("short", short)
    reader.set_toggles({"profile"})
    assert [name for name, on in reader.toggles().items() if on] == ["profile"]
    assert "short" in reader.toggles()
    sample.add_signal("broken", lambda request, batch: [Opinion([1.0], str)])
    with pytest.raises(InputError, match="'broken' must give one finite score for each"):
        reader.recommend()
    with pytest.raises(InputError, match="'profile' is not"):
        sample.add_signal("profile", short)
