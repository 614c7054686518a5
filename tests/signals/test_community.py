import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from restarting import restart

from graphrec.models.collaborative import model as collaborative
from graphrec.models.collaborative.factors import fit_factors
from graphrec.models.collaborative.layers import fit_layers, preferences_of
from graphrec.store.community import ItemContent, Member

TITLES = {
    "sky1": "Astronomy: a new telescope for astronomers",
    "sky2": "Astronomy prize for a survey of the night sky",
    "bat1": "Cricket season opens",
    "bat2": "Cricket captain retires",
}
LEFT, RIGHT = [f"left{n}" for n in range(5)], [f"right{n}" for n in range(5)]


def hits(user, ids):
    return {hit.item.id: hit for hit in user.rank(ids, use={"community"})}


def scores(user, ids):
    return {id: hit.score for id, hit in hits(user, ids).items()}


def communities(graph, name):
    found = graph.user(name).communities()
    return [([step.label.lower() for step in one.concepts], one.members) for one in found]


def model(graph):
    return graph.engine.ranker.models.collaborative.model


def join(graph, names, interest, *opened):
    for name in names:
        graph.user(name).follow(interest)
    graph.import_events({"user": name, "item": item, "kind": "click"} for name in names for item in opened)


@pytest.fixture
def news(graph):
    graph.import_items({"id": id, "title": title} for id, title in TITLES.items())
    return graph


@pytest.fixture
def camps(graph):
    """Two camps rate the same items the opposite way, and agree on two more."""
    graph.import_items({"id": id, "title": "Untitled"} for id in [*LEFT, *RIGHT, "good", "bad", "unrated"])
    graph.import_ratings(
        {"user": f"critic{n}", "item": item, "rating": 9 if item in ["good", *(LEFT if n % 2 else RIGHT)] else 2}
        for n in range(12)
        for item in [*LEFT, *RIGHT, "good", "bad"]
    )
    return graph


def test_one_user_changes_nothing_and_fits_nothing(news, reader):
    reader.follow("astronomy")
    reader.rate("sky1", 10)
    assert not any(hit.reasons for hit in hits(reader, TITLES).values())
    assert communities(news, "reader") == []
    assert model(news) is None


def test_neighbours_help_only_within_the_layer_that_they_share(news, reader):
    join(news, ["ann", "bob", "cy"], "astronomy", "sky1", "bat1")
    join(news, [f"fan{n}" for n in range(8)], "cricket", "bat2")
    reader.follow("astronomy")
    found = hits(reader, TITLES)
    assert {id for id, hit in found.items() if hit.score} == {"sky1"}
    assert found["sky1"].reasons[0].text.lower() == "popular with readers who share your interest in astronomy"
    assert communities(news, "reader") == [(["astronomy"], 3)]


def test_too_few_members_or_votes_reveal_nothing(news, reader):
    join(news, ["ann", "bob"], "astronomy", "sky1")
    reader.follow("astronomy")
    assert communities(news, "reader") == []
    assert not any(scores(reader, TITLES).values())
    join(news, ["cy"], "astronomy", "sky2")
    assert communities(news, "reader") == [(["astronomy"], 3)]
    assert not any(scores(reader, TITLES).values())


def test_a_readers_own_rating_does_not_uncover_those_of_two_others(news, reader):
    news.import_ratings({"user": name, "item": "sky1", "rating": 9} for name in ("ann", "bob", "reader"))
    assert not any(scores(reader, TITLES).values())


def test_a_household_learns_nothing_of_each_other(news, reader):
    def open_accounts(names):
        query = "UNWIND $names AS name MERGE (user:User {name: name}) SET user.admin = false"
        news.engine.database.run(query, {"names": names})
        restart(news)
        return {reason.signal for reason in reader.rank(["sky1"], use={"community", "trending"})[0].reasons}

    join(news, household := ["ann", "bob", "cy"], "astronomy", "sky1")
    news.import_ratings({"user": name, "item": "sky1", "rating": 9} for name in household)
    reader.follow("astronomy")
    assert open_accounts(["reader", *household, "di", "ed"]) == set()
    assert communities(news, "reader") == []
    assert open_accounts(["flo"]) == {"community", "trending"}


def test_a_newcomer_gets_the_items_bias(camps, reader):
    found = hits(reader, ["good", "bad", "unrated"])
    assert found["good"].like_probability > 0.7 > 0.3 > found["bad"].like_probability
    assert found["unrated"].reasons == ()


def test_saving_counts_as_a_like_unless_the_item_was_rated(camps, reader):
    camps.engine.database.run(
        "MATCH (user:User), (item:Item) WHERE item.id IN ['unrated', 'bad'] CREATE (user)-[:SAVED]->(item)", {}
    )
    found = scores(reader, ["unrated", "bad"])
    assert found["unrated"] > 0 > found["bad"]


def test_new_ratings_count_at_once_without_a_refit(camps, reader):
    hits(reader, LEFT)
    fitted = model(camps)
    for liked, disliked in zip(LEFT[:3], RIGHT[:3], strict=True):
        reader.rate(liked, 9)
        reader.rate(disliked, 2)
    found = hits(reader, [LEFT[4], RIGHT[4]])
    assert found[LEFT[4]].like_probability > 0.6 > 0.4 > found[RIGHT[4]].like_probability
    assert scores(reader, [LEFT[4]]) == {LEFT[4]: found[LEFT[4]].score}
    assert model(camps) is fitted


def test_a_harsh_reader_is_expected_to_stay_harsh(camps, reader):
    for item in [*LEFT[:2], *RIGHT[:2]]:
        reader.rate(item, 2)
    assert hits(reader, ["unrated"])["unrated"].like_probability < 0.3


def test_the_model_is_refitted_once_feedback_has_grown(camps, reader):
    assert scores(reader, ["unrated"]) == {"unrated": 0}
    camps.import_ratings({"user": f"critic{n}", "item": "unrated", "rating": 9} for n in range(12))
    assert scores(reader, ["unrated"]) == {"unrated": 0}
    camps.import_ratings({"user": f"critic{n}", "item": "unrated", "rating": 9} for n in range(12, 15))
    assert scores(reader, ["unrated"])["unrated"] > 0


def test_a_server_fits_in_the_background_and_again_when_the_model_is_old(camps, reader, monkeypatch):
    camps.engine.background.defer()
    hits(reader, ["good"])
    camps.engine.background.wait()
    assert scores(reader, ["good"])["good"] > 0
    fitted = model(camps)
    monkeypatch.setattr(collaborative, "SERVED_SECONDS", -1)
    reader.rate("bad", 2)
    hits(reader, ["good"])
    camps.engine.background.wait()
    assert model(camps).key[1] == fitted.key[1] + 1


def test_fitting_is_deterministic_and_a_big_model_serves_the_next_process(camps, monkeypatch):
    critic = camps.user("critic1")
    first = scores(critic, LEFT + RIGHT)
    monkeypatch.setattr(collaborative, "WORTH_KEEPING", 100)
    restart(camps)
    assert scores(critic, LEFT + RIGHT) == first
    fitted = model(camps).fitted
    restart(camps)
    assert scores(critic, LEFT + RIGHT) == first
    assert model(camps).fitted == fitted


items, concepts = st.sampled_from("abcd"), st.sampled_from("xyz")
habits = st.tuples(
    st.dictionaries(concepts, st.sampled_from([-1, 0, 0.5, 1])),
    st.dictionaries(items, st.floats(1, 10)),
    st.lists(items, unique=True),
)
contents = st.builds(
    ItemContent, st.dictionaries(concepts, st.sampled_from([0, 0.1, 2])), st.lists(st.sampled_from("pq"))
)


@settings(max_examples=150)
@given(st.lists(habits, min_size=3, max_size=7), st.dictionaries(items, contents), st.sampled_from([0, 1, 16]))
def test_any_small_community_gives_finite_opinions_after_a_round_trip(habits, contents, rank):
    members = [Member(f"user{n}", *habit) for n, habit in enumerate(habits)]
    fitted = collaborative.CollaborativeModel(
        (0, 0), 0, fit_factors(members, contents, rank), fit_layers(members, contents, 0.5)
    )
    unpacked = collaborative.CollaborativeModel.unpack(fitted.pack())
    for member in members:
        assert np.isfinite(np.hstack(unpacked.factors.predict(member))).all()
        for facet in unpacked.layers.facets(member.name, preferences_of(member, {}, 0.5), 30):
            assert 3 <= facet.members < len(members)
            assert (abs(facet.votes) < 1).all()
