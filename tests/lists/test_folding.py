import pytest

from graphrec.errors import NotFoundError


@pytest.fixture
def story(news):
    """One story from four feeds, of which the last is another user's, and one item by itself."""
    feeds = [news.feed("a"), news.feed("b"), news.feed("c"), news.feed("d", ["other"])]
    reports = [
        news.publish(name, 1, feed, age=age)[0] for age, (name, feed) in enumerate(zip("abcd", feeds, strict=True))
    ]
    news.story(*reports)
    news.publish("alone", 1, age=9)
    return feeds


def test_a_story_folds_into_its_best_report(story, reader, ids):
    for hits in (reader.recommend(), reader.search("bulletin", use=set())):
        [folded] = [hit for hit in hits if hit.also]
        assert len(hits) == 2
        assert {folded.item.id, *(report.id for report in folded.also)} == {"a0", "b0", "c0"}
        assert folded.also_text == "and 2 more sources"
    assert ids(reader.recommend()) == ["a0", "alone0"]
    assert [hit.also for hit in reader.rank(["a0", "b0"])] == [(), ()]


def test_a_muted_report_neither_leads_nor_is_listed(story, reader):
    reader.mute(story[0])
    hit = reader.recommend()[0]
    assert (hit.item.id, [report.source for report in hit.also], hit.also_text) == ("b0", ["c"], "and 1 more source")


def test_reading_one_report_marks_the_story(story, reader, ids):
    reader.inbox.mark_read("c0")
    assert ids(reader.recommend()) == ["alone0"]
    assert len(reader.search("bulletin")) == 2
    reader.inbox.mark_unread("c0")
    assert len(reader.recommend()) == 2


def test_a_story_that_was_shown_does_not_return_as_another_report(story, reader, ids):
    assert ids(reader.recommend(exclude=["a0"])) == ids(reader.search("bulletin", exclude=["a0"])) == ["alone0"]


def test_a_page_is_filled_when_most_candidates_fold(news, reader):
    news.story(*news.publish("same", ["Bulletin"] * 40))
    news.publish("rest", 5, age=5)
    assert len(reader.recommend(5, use=set())) == len(reader.search("bulletin", 5, use=set())) == 5


def test_why_names_what_hides_an_item(story, news, reader):
    folded = reader.why("b0")
    assert (folded.place, folded.among, folded.folded_into.id, folded.hidden) == (1, 2, "a0", True)
    assert not reader.why("a0").hidden

    mute = reader.mute('"alone"')
    reader.mute('"unrelated"')
    reader.inbox.mark_read("c0")
    assert (reader.why("alone0").mutes, reader.why("alone0").read) == ((mute,), False)
    assert reader.why("a0").read
    assert not reader.why("a0", query="bulletin").read
    with pytest.raises(NotFoundError):
        reader.why("d0")


def test_why_gives_the_place_in_the_list_and_the_silent_signals(news, reader):
    news.publish("match", 12, about="cricket", age=3)
    news.publish("storm", 3, about="hurricane")
    reader.follow("cricket")
    options = {"use": {"profile", "fresh"}, "at": news.now}
    for place, hit in enumerate(reader.recommend(**options), 1):
        standing = reader.why(hit.item.id, **options)
        assert (standing.place, standing.hit) == (place, hit)
        assert ("profile" in standing.silent) == hit.item.id.startswith("storm")
    assert "bayes" in standing.switched_off


@pytest.mark.parametrize("order", ["date", "rank"])
def test_the_inbox_lists_a_story_once_across_its_pages(story, news, reader, ids, order):
    news.publish("between", 2, story[0], age=0.5, gap=60)
    shown, cursor = [], None
    while (page := reader.inbox.items(order=order, limit=1, cursor=cursor)).hits:
        shown += page.hits
        if not (cursor := page.cursor):
            break
    assert sorted(ids(shown)) == ["a0", "alone0", "between0", "between1"]
    assert [sorted(one.id for one in hit.also) for hit in shown if hit.also] == [["b0", "c0"]]
    assert len(reader.inbox.items(fold=False).hits) == 6


def test_a_feeds_own_list_has_every_entry_and_the_counts_agree(news, reader, ids):
    first, second = news.feed("first", ["reader"], "World"), news.feed("second", ["reader"], "World")
    news.story(*news.publish("twice", 2, first), *news.publish("once", 1, second, age=1))
    news.publish("alone", 1, second, age=2)

    def counts():
        [folder] = reader.inbox.folders()
        assert folder.unread == len(reader.inbox.items(folder="World").hits)
        assert [feed.unread for feed in folder.feeds] == [len(reader.inbox.items(url).hits) for url in (first, second)]
        return folder.unread, *(feed.unread for feed in folder.feeds)

    assert counts() == (2, 2, 2)
    reader.inbox.open("twice0")
    assert counts() == (1, 1, 2)
    assert ids(reader.inbox.items(unread=False)) == ["twice0", "alone0"]
    reader.inbox.mark_all_read(folder="World")
    assert counts() == (0, 0, 0)


def test_a_split_holds_in_every_list_for_that_user_alone(story, graph, reader, ids):
    reader.stories.split("b0")
    for hits in (reader.recommend(), reader.search("bulletin"), reader.inbox.items().hits):
        assert {hit.item.id: ids_of(hit) for hit in hits} == {"a0": ["c0"], "b0": [], "alone0": []}
    assert "b0" in ids(reader.recommend(exclude=["a0"]))
    assert ids(graph.user("another").recommend()) == ["a0", "alone0"]
    reader.inbox.mark_read("a0")
    assert ids(reader.recommend()) == ["b0", "alone0"]
    reader.stories.rejoin("b0")
    assert ids(reader.recommend()) == ["alone0"]


def ids_of(hit):
    return [report.id for report in hit.also]
