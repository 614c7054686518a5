"""The profile, its expansion, the context and `similar`."""

from datetime import UTC, datetime, timedelta

import pytest

from graphrec.errors import InputError, NotFoundError

NOW = datetime(2027, 1, 1, 12, tzinfo=UTC)
GRAPH = {"profile", "expansion", "context"}
TITLES = {
    "quake": "Earthquake shakes Chile",
    "quake2": "Earthquake damages bridges in Nepal",
    "quake3": "Earthquake wakes a city in Japan",
    "storm": "Hurricane nears Cuba",
    "tennis": "Tennis season opens in Doha",
    "tennis2": "Rain delays tennis final",
    "bread": "How to keep a levain starter alive",
    "clock": "A collector winds his old clocks",
}


@pytest.fixture(autouse=True)
def stories(graph):
    graph.import_items({"id": item, "title": title} for item, title in TITLES.items())


def scores(reader, use, at=NOW, **options):
    return {hit.item.id: hit.score for hit in reader.rank(TITLES, use=use, at=at, **options)}


def test_weights_scale_an_interest_and_unfollowing_undoes_it(reader):
    reader.follow("tennis")
    full = scores(reader, GRAPH)["tennis"]
    reader.follow("Tennis", 0.5)
    assert scores(reader, GRAPH)["tennis"] == pytest.approx(full / 2)
    assert scores(reader, GRAPH, weights={"profile": 1})["tennis"] == pytest.approx(full)
    reader.unfollow("tennis")
    assert not any(scores(reader, GRAPH).values())
    with pytest.raises(NotFoundError, match="does not follow"):
        reader.unfollow("tennis")


def test_a_stated_dislike_holds_inside_a_like(reader):
    reader.follow("natural disasters")
    reader.follow("earthquakes", -1)
    found = scores(reader, GRAPH)
    assert found["storm"] > 0 == found["clock"] > found["quake"]
    assert reader.rank(["quake"], use=GRAPH)[0].reasons[0].text == "You want less of Earthquake"


@pytest.mark.parametrize(("interest", "weight"), [("", 1), ("tennis", 1.5), ("tennis", "much"), ("x" * 501, 1)])
def test_a_wrong_interest_is_refused(reader, interest, weight):
    with pytest.raises(InputError):
        reader.follow(interest, weight)


def test_words_that_name_no_concept_work_by_words_and_by_meaning(reader):
    assert reader.follow("levain").uri is None
    assert reader.rank(TITLES, use={"profile"})[0].reasons[0].text == "You follow “levain”"
    reader.unfollow("levain")
    assert reader.follow("antique timepieces horology").uri is None
    assert reader.rank(TITLES, use={"profile", "similar"})[0].item.id == "clock"


def test_a_phrase_uses_the_concepts_in_it(reader):
    reader.follow("earthquakes in South America")
    found = scores(reader, GRAPH)
    assert found["quake"] > found["quake2"] > found["clock"]


def test_the_context_focuses_the_profile_and_fades(reader):
    reader.follow("natural disasters")
    reader.follow("tennis")
    before = scores(reader, GRAPH)
    reader.record("quake", "click", at=NOW)

    def lift(minutes):
        at = NOW + timedelta(minutes=minutes)
        return scores(reader, GRAPH, at)["quake2"] - scores(reader, GRAPH - {"context"}, at)["quake2"]

    assert lift(0) > 0.2
    assert lift(30) == pytest.approx(lift(0) / 2)
    assert lift(-5) == pytest.approx(lift(0))
    assert lift(600) == 0
    assert scores(reader, GRAPH)["tennis"] == pytest.approx(before["tennis"], abs=0.01)


def test_what_is_outside_the_profile_counts_less_in_the_context(graph):
    follower, stranger, newcomer = map(graph.user, ["follower", "stranger", "newcomer"])
    follower.follow("earthquakes")
    stranger.follow("tennis")
    lifts = []
    for user in (follower, stranger, newcomer):
        user.record("quake", "click", at=NOW)
        lifts.append(scores(user, {"profile", "context"})["quake2"] - scores(user, {"profile"})["quake2"])
    assert lifts[2] == pytest.approx(lifts[0])
    assert 0 < lifts[1] < lifts[0] / 4


def test_a_session_lifts_the_whole_interest_that_it_is_about(reader):
    reader.follow("natural disasters")
    reader.follow("tennis")
    before = scores(reader, GRAPH)
    reader.record("quake", "click", at=NOW)
    after = scores(reader, GRAPH)
    assert before["storm"] < before["tennis"] == after["tennis"] < after["storm"]
    texts = [reason.text for reason in reader.rank(["storm"], use=GRAPH, at=NOW)[0].reasons]
    assert "You are now reading up on Natural disasters → Hurricane" in texts


def test_the_latest_request_counts_most_and_the_context_can_be_cleared(reader):
    reader.record("quake", "click", at=NOW - timedelta(minutes=2))
    reader.record_query("tennis", at=NOW)
    assert [interest.label for interest in reader.profile(NOW).context][:2] == ["Tennis", "Chile"]
    reader.clear_context(NOW)
    assert reader.profile(NOW).context == ()


def test_past_sessions_become_learned_interests_that_fade_and_can_be_removed(reader):
    for item in ("quake", "quake2", "tennis"):
        reader.record(item, "click", at=NOW)
    tomorrow = NOW + timedelta(days=1)
    assert reader.profile(NOW).interests == ()
    (learned,) = reader.profile(tomorrow).interests
    assert (learned.label, learned.learned) == ("Earthquake", True)
    best = reader.rank(["quake3", "tennis2"], use={"profile"}, at=tomorrow)[0]
    assert best.reasons[0].text == "You often read about Earthquake"
    assert reader.profile(NOW + timedelta(days=1000)).interests == ()

    reader.follow("earthquakes", 0)
    assert scores(reader, GRAPH, tomorrow)["quake3"] == 0


def test_a_learned_interest_never_overrides_a_stated_one(reader):
    reader.follow("earthquakes")
    stated = scores(reader, {"profile"})["quake3"]
    reader.rate("quake", 1, at=NOW)
    reader.rate("quake2", 1, at=NOW)
    assert scores(reader, {"profile"})["quake3"] == stated


def test_similar_keeps_several_tastes_and_a_dislike_outweighs_an_open(reader):
    reader.record("quake", "click", at=NOW)
    reader.record("tennis", "click", at=NOW)
    found = scores(reader, {"similar"})
    assert min(found["quake3"], found["tennis2"]) > found["clock"] + 0.02
    reason = reader.rank(["tennis2"], use={"similar"})[0].reasons[0]
    assert reason.text == "Close in meaning to “Tennis season opens in Doha”, which you opened"
    reader.record("quake", "dislike", at=NOW)
    assert scores(reader, {"similar"})["quake3"] < -found["quake3"]


def test_followed_words_are_drawn_towards_their_nearest_stories(graph, reader):
    titles = ["Glorping with a sourdough starter", "Glorping bread in a hot oven", "Rye loaves for beginners"]
    graph.import_items({"id": number, "title": title} for number, title in enumerate(titles))
    reader.follow("glorping")
    plain, drawn = (reader.rank(["2"], use={"profile", "similar", *more})[0].score for more in ([], ["expansion"]))
    assert drawn > plain


def test_what_was_just_read_lifts_its_like_but_does_not_outweigh_a_search(sample, reader):
    reader.follow("Natural disasters")
    reader.follow("Space exploration")
    reader.record("sample-003", "click")  # a hurricane

    def texts(hits):
        return " ".join(reason.text for hit in hits for reason in hit.reasons)

    assert "reading up on" in texts(reader.recommend()) and "you have just" in texts(reader.recommend())
    assert "reading up on" not in texts(reader.search("storm")) and "you have just" not in texts(reader.search("storm"))
    assert reader.search("florida rocket launch")[0].item.title.startswith("Rocket launch")
