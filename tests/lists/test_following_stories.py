"""Stories that come back, are followed or are muted, and the briefing. Here the items are really clustered."""

from datetime import UTC, datetime, timedelta

import pytest

from graphrec.backup import export_profile, import_profile
from graphrec.errors import InputError, NotFoundError

NOW = datetime.now(UTC)
# By id: how many hours old it is, its title and its summary.
REPORTS = {
    "quake": (
        20,
        "Earthquake in Chile kills 12",
        "A strong earthquake struck Valparaíso, in Chile, killing 12 people.",
    ),
    "retold": (18, "12 dead as earthquake strikes Chile", "An earthquake killed 12 in the port of Valparaíso, Chile."),
    "toll": (9, "Chile earthquake toll rises to 140", "The earthquake in Valparaíso has killed 140, Chile said."),
    "echo": (8, "140 killed in Chile earthquake", "Chile said that 140 people died in the Valparaíso earthquake."),
    "aid": (-80, "Aid reaches Valparaíso after earthquake", "Tents arrived for the homeless of the Chile earthquake."),
    "repeat": (-81, "Earthquake in Chile kills 12", "A strong earthquake struck Valparaíso, in Chile, killing 12."),
    "bakery": (1, "Village bakery wins bread prize", "Judges praised the sourdough of a family bakery in Devon."),
    "tennis": (3, "Teenager wins her first tennis title", "The tennis final went to three sets."),
}


@pytest.fixture
def arrive(graph):
    def arrive(*ids):
        for id in ids:
            hours, title, summary = REPORTS[id]
            published = NOW - timedelta(hours=hours)
            graph.import_items([{"id": id, "title": title, "summary": summary, "published": published, "source": id}])

    return arrive


def updates(hits):
    return {hit.item.id: hit.update_of and hit.update_of.id for hit in hits}


def test_a_story_that_was_read_comes_back_only_with_a_development(arrive, reader):
    arrive("quake", "bakery")
    reader.inbox.open("quake")
    arrive("retold")
    assert updates(reader.recommend()) == {"bakery": None}
    arrive("toll", "echo")
    for hits in (reader.recommend(), reader.inbox.items().hits):
        assert updates(hits) == {"toll": "quake", "bakery": None}
    reader.inbox.mark_read("toll")
    arrive("aid", "repeat")
    assert updates(reader.recommend()) == {"aid": "toll", "bakery": None}
    assert reader.why("repeat").read


def test_the_next_release_is_no_repeat_of_the_one_that_was_read(graph, reader):
    for days, version in ((7, "4.2.1"), (0, "4.2.2")):
        title, published = f"Pelican {version} released with bug fixes", NOW - timedelta(days=days)
        graph.import_items([{"id": version, "title": title, "published": published, "source": "Blog"}])
    reader.inbox.mark_read("4.2.1")
    assert updates(reader.recommend()) == {"4.2.2": "4.2.1"}


def test_a_storys_page_has_its_reports_names_and_later_events(arrive, reader):
    arrive("quake", "retold", "toll", "bakery", "aid")
    story = reader.stories.get("toll")
    assert [report.id for report in story.reports] == list(story.sources) == ["quake", "retold", "toll"]
    assert (story.developments, story.earlier, [event.item.id for event in story.later]) == (("toll",), (), ["aid"])
    assert "Chile" in [place.label for place in story.places]
    assert [report.id for report in reader.stories.get("bakery").reports] == ["bakery"]
    with pytest.raises(NotFoundError, match="no item with the id 'none'"):
        reader.stories.get("none")


def test_following_a_story_lifts_what_comes_of_it(arrive, reader):
    arrive("quake", "tennis", "bakery")
    reader.follow("tennis")
    reader.inbox.mark_read("quake")
    reader.stories.follow("quake")
    arrive("aid")
    [first, *_] = reader.recommend()
    assert (first.item.id, first.reasons[0].text) == ("aid", "You follow the story “Earthquake in Chile kills 12”")
    assert reader.stories.get("aid").followed
    reader.stories.unfollow("aid")
    assert (reader.recommend()[0].item.id, reader.stories.followed()) == ("tennis", [])
    with pytest.raises(NotFoundError, match="does not follow"):
        reader.stories.unfollow("aid")


def test_muting_a_story_hides_what_comes_of_it_everywhere(arrive, reader, ids):
    arrive("quake", "bakery")
    reader.stories.follow("quake")
    reader.stories.mute("quake")
    assert ids(reader.recommend()) == ["bakery"]
    arrive("retold", "aid")
    assert ids(reader.recommend()) == ids(reader.inbox.items()) == ["bakery"]
    assert reader.search("Chile") == reader.stories.followed() == []
    [(mute, hidden)] = reader.mutes.counts().items()
    assert (mute.kind, hidden, len(reader.stories.get("retold").reports)) == ("story", 3, 2)
    reader.stories.split("aid")
    assert ids(reader.search("Chile")) == ["aid"]
    reader.unmute(mute)
    assert len(reader.search("Chile")) == 2


def test_a_profile_file_keeps_what_was_done_with_stories(arrive, graph, reader):
    arrive("quake", "retold", "bakery", "tennis")
    reader.stories.follow("quake")
    reader.stories.split("retold")
    reader.stories.mute("bakery")
    reader.record("tennis", "click")
    reader.clear_context()
    import_profile(graph.engine, "copy", export_profile(graph.engine, "reader").encode())
    stories = graph.user("copy").stories
    assert stories.get("quake").followed and stories.get("retold").split and stories.get("bakery").muted
    assert graph.user("copy").rank(["tennis"], use={"similar"})[0].score == 0


def test_a_briefing_has_the_main_events_and_then_each_interest(arrive, reader, ids):
    arrive("quake", "retold", "bakery", "tennis")
    for interest in ("earthquake", "tennis", "cricket"):
        reader.follow(interest)
    parts = {part.title: part.hits for part in reader.briefing().parts}
    assert list(parts) == ["Main events", "Tennis", "Also worth reading"]
    assert [len(hit.also) for hit in parts["Main events"]] == [1]
    assert ids(parts["Tennis"] + parts["Also worth reading"]) == ["tennis", "bakery"]
    assert [part.title for part in reader.briefing(NOW - timedelta(hours=2)).parts] == ["Worth reading"]
    with pytest.raises(InputError, match="after it ends"):
        reader.briefing("2027-02-01", "2027-01-01")
