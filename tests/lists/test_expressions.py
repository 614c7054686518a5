"""An expression selects the same items wherever it is used."""

from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphrec.backup import export_profile, import_profile
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Item
from graphrec.store import items

# What each selects of the items below, worked out by reading them.
TERMS = {
    "zorbing": {"a0", "a1", "b0", "c0"},
    "glorps": {"a0", "c0"},
    '"zorbing glorp"': {"a0"},
    "title:zorbing": {"a0", "a1", "c0"},
    "author:quill": {"b0"},
    "tag:longread": {"b0", "c0"},
    'source:"daily bugle"': {"b0"},
    "source:wire": {"a0", "a1"},
    "source:example.org": {"b0"},
    "section:harbour": {"a0", "a1", "d0"},
    "about:sport": {"a0", "a1"},
    "after:2d": {"a0", "a1", "d0"},
    "before:2000-01-01": set(),
    "is:unread": {"a0", "b0", "c0", "d0"},
    "is:saved": {"c0"},
    "is:liked": {"d0"},
}
ALL = {"a0", "a1", "b0", "c0", "d0"}
EXPRESSIONS = st.recursive(
    st.sampled_from(list(TERMS.items())),
    lambda parts: st.one_of(
        parts.map(lambda one: (f"-({one[0]})", ALL - one[1])),
        st.builds(lambda a, b: (f"({a[0]}) AND ({b[0]})", a[1] & b[1]), parts, parts),
        st.builds(lambda a, b: (f"{a[0]} OR {b[0]}", a[1] | b[1]), parts, parts),
    ),
    max_leaves=4,
)


@pytest.fixture
def stocked(news, reader):
    wire = news.feed("wire", ["reader"], "Harbour")
    news.publish("a", ["Zorbing glorp wins", "Zorbing ends"], wire, about="cricket", source=None)
    text = {"content": "On zorbing.", "authors": ("Ada Quill",), "tags": ("Longread",)}
    news.publish("b", ["Notes"], age=99, source="The Daily Bugle", url="https://www.example.org/1", **text)
    news.publish("c", ["Glorps go zorbing"], age=99, url="https://not-example.org/1")
    news.publish("d", ["Tides"], section="harbour")
    news.publish("private", ["Zorbing glorp secret"], news.feed("secret", ["other"]), about="cricket")
    reader.inbox.mark_read("a1")
    reader.inbox.save("c0")
    reader.inbox.tag("c0", "longread")
    news.run("MATCH (u:User {name: 'reader'}), (i:Item {id: 'd0'}) CREATE (u)-[:RATED {rating: 9.0}]->(i)")
    return reader


def test_each_term_selects_its_items(stocked):
    assert {text: {item.id for item in stocked.items(query=text)} for text in TERMS} == TERMS


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(EXPRESSIONS)
def test_a_mute_hides_exactly_what_is_selected_everywhere_else(stocked, ids, case):
    text, selected = case
    assert {item.id for item in stocked.items(query=text)} == selected
    assert set(ids(stocked.search(text, use={"fresh"}))) == selected
    assert stocked.mutes.preview(text).total == len(selected)
    stocked.follow(text)
    raised = [hit for hit in stocked.rank(ALL, use={"profile"}) if any(text in one.text for one in hit.reasons)]
    stocked.unfollow(text)
    assert set(ids(raised)) == selected
    rule = stocked.rules.add(f"({text}) AND ({text})")
    covered = [hit for hit in stocked.rank(ALL, use={"rules"}) if hit.score > 0.5]
    stocked.rules.remove(rule)
    assert set(ids(covered)) == selected
    mute = stocked.mute(text)
    left = set(ids(stocked.inbox.items(unread=False)))
    stocked.unmute(mute)
    assert left == ALL - selected


def test_a_name_mutes_its_source_or_its_concept(stocked):
    for name, hidden in {"wire": 2, "the daily bugle": 1, "example.org": 1, "sport": 2, "secret": 0}.items():
        mute = stocked.mute(name)
        assert stocked.mutes.counts()[mute] == len(list(stocked.items(query=mute.expression))) == hidden, name


def test_an_item_that_arrives_during_a_request_waits_for_the_mutes(news, reader):
    news.publish("old", ["Tides"])
    reader.mute("spoiler")
    view = reader._view()
    items.save(news.graph.engine.database, [Item("late", "Spoiler"), Item("later", "Winds")])
    assert [item for item, _ in view.newest(5)] == ["old0"]
    assert {hit.item.id for hit in reader.recommend()} == {"old0", "later"}


def test_a_filter_says_what_each_hit_met_and_can_be_ordered_by_date(stocked, ids):
    hits = stocked.search("glorp OR author:quill OR about:sport", order="date")
    reasons = {hit.item.id: one.text for hit in hits for one in hit.reasons if one.signal == "query"}
    assert ids(hits)[:2] == ["a0", "a1"]
    assert reasons == {
        "a0": "Has “glorp” in the title, and is about sport",
        "a1": "Is about sport",
        "b0": "Is by quill",
        "c0": "Has “Glorps” in the title",
    }
    assert "a0" not in ids(stocked.search("after:2d", at=stocked.inbox.now() + timedelta(days=3)))


def test_what_is_stored_must_be_well_formed(reader):
    for store in (reader.mute, reader.follow, reader.preview, lambda text: reader.inbox.searches.save("x", text)):
        with pytest.raises(InputError, match="character 6 opens a bracket"):
            store("rust (compiler")
        with pytest.raises(NotFoundError, match="nearest are: Hurricane"):
            store("about:huricane")
    assert reader.mutes.list() == reader.interests() == reader.inbox.searches.list() == []


def test_words_that_were_stored_before_expressions_keep_their_meaning(news, reader, ids):
    news.publish("h", ["Rock OR roll", "Rock on", "Roll title:x (live)", "Ask why?"], content="Rock or roll?")
    news.publish("other", ["X on a roll"])
    news.run("""MERGE (user:User {name: 'reader'}) SET user._revision = randomUUID()
        CREATE (user)-[:MUTES]->(:Phrase {text: 'rock OR roll'}), (user)-[:MUTES]->(:Phrase {text: '?'}),
               (user)-[:FOLLOWS {weight: 1.0}]->(:Phrase {text: 'zorbing OR title:x'}),
               (user)-[:SAVED_SEARCH {name: 'old', options: '{}'}]->(:Phrase {text: 'roll title:x (live'})""")
    reader.mute("zorbing OR glorp")
    reader.follow("glorp OR zorbing")
    reader.inbox.searches.save("new", "title:x")
    profile = export_profile(news.graph.engine, "reader")
    import_profile(news.graph.engine, "copy", profile.encode())
    for user in reader, news.graph.user("copy"):
        assert set(ids(user.recommend())) == {"h1", "h2", "other0"}
        assert [one.is_filter for one in user.interests()] == [True, False]
        assert not any(hit.reasons for hit in user.rank(["other0"], use={"profile"}))
        found = {one.name: set(ids(user.search(one.query, use=()))) for one in user.inbox.searches.list()}
        assert found == {"old": {"h2"}, "new": {"h2", "other0"}}
    assert news.graph.user("copy").mutes.list() == reader.mutes.list()


def test_exports_carry_concepts_and_the_story_and_take_several_concepts(stocked, news):
    news.story("private0", "a0", "a1")
    news.graph.ontologies.correct("d0", "cricket", about=True)
    news.graph.ontologies.correct("d0", "Australia", about=True)
    found = {item.id: (item.concepts, item.story) for item in stocked.items(about="sport")}
    assert found == {"a0": (("Cricket",), "a1"), "a1": (("Cricket",), "a1"), "d0": (("Australia", "Cricket"), "d0")}
    assert [item.id for item in stocked.items(about=["Australia", "sport"])] == ["d0"]
