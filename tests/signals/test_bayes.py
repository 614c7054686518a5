"""The naive Bayes profile."""

import math
from datetime import UTC, datetime, timedelta

import pytest
from restarting import restart

from graphrec.index.hashing import code
from graphrec.models.bayes.profile import NAIVE_BAYES
from graphrec.models.features import Features
from graphrec.models.terms import Hierarchy
from graphrec.signals.bayes import BOUND, Bayes

NOW = datetime(2027, 1, 1, 12, tzinfo=UTC)
PLOTS = ["opens early", "draws crowds", "faces delays", "ends quietly", "returns soon", "splits opinion"]
ITEMS = [
    {"id": f"{topic}{n}", "title": f"{words} {plot}"}
    for topic, words in {"tennis": "Tennis championships", "opera": "Opera premiere", "quake": "Earthquake"}.items()
    for n, plot in enumerate(PLOTS)
]
UNSEEN = ["tennis5", "opera5", "quake5"]


@pytest.fixture
def stories(graph):
    graph.import_items(ITEMS)


def scores(reader, ids=UNSEEN, at=NOW):
    return {hit.item.id: hit.score for hit in reader.rank(ids, use={"bayes"}, at=at)}


def rate(reader, topic, *ratings, at=NOW):
    for n, rating in enumerate(ratings):
        reader.rate(f"{topic}{n}", rating, at=at)


def test_equations_1_to_4_on_a_case_worked_out_with_fractions(graph, reader):
    graph.import_items(
        [
            {"id": "a", "title": "Prolog prolog logic", "authors": ["Ada"], "summary": "logic"},
            {"id": "b", "title": "Logic cooking", "authors": ["Bo"], "summary": "cooking cooking logic"},
            {"id": "new", "title": "Prolog logic logic", "authors": ["Bo"], "summary": "cooking", "tags": ["Logic"]},
        ]
    )
    reader.rate("a", 7, at=NOW - timedelta(days=900))  # equation 2: 2/3 of a like, however old
    reader.rate("b", 2, at=NOW)  # 1/9 of a like
    reader.record("new", "click", at=NOW)  # the paper knows only ratings
    # Equation 3 gives 7/18 and 11/18. By equation 4, the likes' slots have the lengths 20/9, 7/9 and 9/9,
    # and the dislikes' 25/9, 11/9 and 27/9. Equation 1 multiplies prolog, logic twice, Bo and cooking.
    like = 7 / 18 * (12 / 20) * (7 / 20) ** 2 * (1 / 7) * (2 / 9)
    dislike = 11 / 18 * (6 / 25) * (11 / 25) ** 2 * (8 / 11) * (16 / 27)

    restart(graph, as_published=True)
    user = graph.engine.ranker.user("reader", NOW)
    model = user[NAIVE_BAYES]
    bags = model.counts.vocabulary.bags(user.corpus.rows([user.history.opened[0].item]))
    assert model.prior == pytest.approx(math.log(7 / 11))
    assert model.log_odds(bags) == pytest.approx([math.log(like / dislike)])
    (hit,) = reader.rank(["new"], {"bayes"}, NOW)
    assert hit.like_probability == pytest.approx(like / (like + dislike), abs=0.02)


def test_likes_and_dislikes_give_reasons_and_a_profile_in_whole_words(graph, stories, reader):
    assert set(scores(reader).values()) == {0}
    rate(reader, "tennis", 9, 10, 8, 9)
    rate(reader, "opera", 2, 1, 3, 2)
    first, _, last = reader.rank(UNSEEN, use={"bayes"}, at=NOW)
    assert (first.item.id, last.item.id) == ("tennis5", "opera5")
    assert last.like_probability < 0.3 < 0.7 < first.like_probability
    assert first.reasons[0].text.startswith("You tend to like: ")
    assert "championships" in first.reasons[0].text
    assert last.reasons[0].text.startswith("You tend to pass over: ")
    assert scores(reader, ["tennis5"])["tennis5"] == first.score

    words = reader.profile(at=NOW).words
    assert {word for word, _ in words["title"][:2]} == {"tennis", "championships"}
    assert {word for word, _ in words["title"][-2:]} == {"opera", "premiere"}
    assert "Sport" in [word for word, weight in words["concepts"] if weight > 0]
    rewarded = Bayes().propose(graph.engine.ranker.user("reader", NOW), 10).concepts.codes
    assert code(graph.find_concepts("tennis")[0].uri) in rewarded
    assert code(graph.find_concepts("opera")[0].uri) not in rewarded


@pytest.mark.parametrize("ratings", [(10, 10, 10), (6, 8, 7, 6), (9,)], ids=["tens", "user 23", "one rating"])
def test_only_likes(stories, reader, ratings):
    rate(reader, "tennis", *ratings)
    found = scores(reader)
    assert found["tennis5"] > found["opera5"] == 0


def test_only_dislikes(stories, reader):
    rate(reader, "opera", 1, 3)
    found = scores(reader)
    assert found["opera5"] < found["tennis5"] == 0


def test_opens_and_skips_count_for_less_than_ratings(graph, stories, reader):
    for n in range(3):
        reader.record(f"tennis{n}", "click", at=NOW)
    assert scores(reader)["tennis5"] > scores(reader)["opera5"] == 0
    rate(graph.user("rater"), "tennis", 10, 10, 10)
    assert scores(graph.user("rater"))["tennis5"] > scores(reader)["tennis5"]
    for n in range(3):
        reader.record(f"opera{n}", "skip", at=NOW)
    assert list(scores(reader)) == ["tennis5", "quake5", "opera5"]


@pytest.mark.parametrize("slot", ["authors", "tags", "section", "source"])
def test_a_slot_teaches_by_itself_when_the_others_are_empty(graph, reader, slot):
    names = {"a": "Zork", "b": "Blit"}
    values = {key: [name] if slot in ("authors", "tags") else name for key, name in names.items()}
    graph.import_items([{"id": "bare"}, *({"id": f"{k}{n}", slot: v} for k, v in values.items() for n in range(3))])
    reader.rate("bare", 8, at=NOW)
    assert set(scores(reader, ["a2", "bare"]).values()) == {0}
    rate(reader, "a", 9, 9)
    rate(reader, "b", 2, 2)
    assert list(scores(reader, ["bare", "b2", "a2"])) == ["a2", "bare", "b2"]
    assert [word for word, _ in reader.profile(at=NOW).words[slot]] == ["Zork", "Blit"]


def test_old_ratings_fade_so_preferences_can_change(stories, reader):
    then = NOW - timedelta(days=365)
    rate(reader, "tennis", 10, 10, 10, 10, at=then)
    rate(reader, "opera", 1, 1, 1, 1, at=then)
    assert list(scores(reader, at=then)) == ["tennis5", "quake5", "opera5"]
    reader.rate("tennis4", 1, at=NOW)
    reader.rate("opera4", 10, at=NOW)
    assert list(scores(reader)) == ["opera5", "quake5", "tennis5"]


def test_changing_or_withdrawing_a_rating_undoes_it(stories, reader):
    rate(reader, "tennis", 9, 8)
    rate(reader, "opera", 2, 3)
    before, words = scores(reader), reader.profile(at=NOW).words
    reader.rate("quake0", 10, at=NOW)
    reader.rate("tennis0", 1, at=NOW)
    assert scores(reader) != pytest.approx(before)
    reader.unrate("quake0")
    reader.rate("tennis0", 9, at=NOW)
    assert scores(reader) == pytest.approx(before)
    assert dict(reader.profile(at=NOW).words["title"]) == pytest.approx(dict(words["title"]))


def test_a_heap_of_agreeing_words_stays_bounded(graph, reader):
    heaps = {key: " ".join(f"{key}word{n}" for n in range(250)) for key in "ab"}
    graph.import_items({"id": f"{key}{n}", "summary": text} for key, text in heaps.items() for n in range(6))
    rate(reader, "a", *[10] * 5)
    rate(reader, "b", *[1] * 5)
    found = scores(reader, ["a5", "b5"])
    weight = Bayes.weight
    assert -BOUND * weight < found["b5"] < 0 < found["a5"] < BOUND * weight


def test_a_languages_own_stop_words_are_no_terms():
    def title(text, language):
        described = Hierarchy().describe(Features("a", text, language=language), as_published=False)
        return [word for _, word in described["title"]]

    assert title("Die Preise, das war es", "de") == ["preise"]
    assert title("Prices die down", "en") == ["prices", "die", "down"]
