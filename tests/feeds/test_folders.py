"""Nested folders, a feed's own name, and refreshing on request."""

import pytest

from graphrec import folders
from graphrec.errors import InputError, NotFoundError


def test_a_path_is_tidied_and_a_bare_slash_is_part_of_a_name():
    typed = [" Tech  /  Python ", "/ Tech / / AC/DC /", "/", ""]
    assert list(map(folders.checked, typed)) == ["Tech / Python", "Tech / AC/DC", None, None]
    assert folders.lineage(odd := "Tech / / Python") == [folders.parent(odd), odd]


def test_a_folder_takes_in_those_inside_it_everywhere(graph, reader, site, rss):
    def tree(user):
        return [(one.name, one.unread, len(one.feeds)) for one in user.inbox.folders()]

    def listed(hits):
        return sorted(hit.item.title for hit in hits)

    for title, path in {
        "Bolt": "Tech / Hardware / Tools",
        "Loop": "Tech / Code",
        "Lamp": "Technical",
        "Fog": None,
    }.items():
        reader.subscribe(site.serve(f"/{title}", rss(title)), path)
    inner = [("Tech / Code", 1, 1), ("Tech / Hardware", 1, 0), ("Tech / Hardware / Tools", 1, 1)]
    assert tree(reader) == [("Tech", 2, 0), *inner, ("Technical", 1, 1), (None, 1, 1)]
    assert reader.sections() == [name for name, *_ in tree(reader) if name]
    for name, titles in {"Tech": ["Bolt", "Loop"], "Tech / Hardware": ["Bolt"], "Code": ["Loop"]}.items():
        assert listed(reader.inbox.items(folder=name).hits) == listed(reader.recommend(section=name)) == titles
        assert sorted(item.title for item in reader.items(query=f'section:"{name}"')) == titles

    (other := graph.user("other")).feeds.import_opml(reader.feeds.export_opml().encode())
    assert tree(other) == (before := tree(reader))
    reader.inbox.searches.save("Loops", "loop", section="Tech / Code")
    reader.feeds.rename_folder("Tech", "Work / IT")
    reader.feeds.remove_folder("Work / IT / Hardware")
    reader.feeds.remove_folder("Work")
    assert [name for name, *_ in tree(reader)] == ["IT", "IT / Code", "IT / Tools", "Technical", None]
    assert tree(other) == before
    assert reader.inbox.searches.get("Loops").options == {"section": "IT / Code"}
    with pytest.raises(NotFoundError, match="no folder"):
        reader.feeds.remove_folder("Tech")


def test_a_feeds_new_name_is_the_source_of_its_items_for_that_user_alone(graph, reader, site, rss):
    other, url = graph.user("other"), site.serve("/feed", rss("Storm"))
    for user in (reader, other):
        user.subscribe(url)
        user.recommend()
    reader.feeds.rename(url, "Mine")
    for user, name in ((reader, "Mine"), (other, "Bulletin")):
        [hit] = user.search("storm", source=name)
        assert {hit.item.source, next(user.items()).source, user.facets("storm").sources[0].value} == {name}
    assert other.search("storm", source="Mine") == []


def test_a_user_refreshes_only_their_own_feeds_and_learns_only_of_those(graph, reader, site, rss, titles):
    def asked():
        paths, site.requests[:] = sorted(request.path for request in site.requests), []
        return paths

    other, urls = graph.user("other"), {name: site.serve(f"/{name}", rss(name)) for name in "abcd"}
    for name, folder in {"a": "Sea / Tides", "b": "Sea", "c": None}.items():
        reader.subscribe(urls[name], folder)
    other.subscribe(urls["d"])
    reader.feeds.pause(urls["c"])
    site.serve("/a", rss("a", "Storm"))
    site.serve("/b", status=410)
    asked()
    read = reader.feeds.refresh(folder="Sea")
    assert (asked(), read.running, read.done, read.added) == (["/a", "/b"], False, 2, 1)
    assert [(place, "410" in reason) for place, reason in read.failures] == [(urls["b"], True)]
    assert (reader.feeds.refresh().added, asked()) == (0, ["/a"])

    site.serve("/b", rss("b", "Flood"))
    assert (reader.feeds.refresh(urls["b"]).failures, asked()) == ((), ["/b"])
    assert titles(reader) == ["Flood", "Storm", "a", "b", "c"]
    assert not any(feed.gone or feed.error for feed in reader.feeds.list())
    with pytest.raises(InputError, match="paused"):
        reader.feeds.refresh(urls["c"])
    with pytest.raises(NotFoundError):
        reader.feeds.refresh(urls["d"])
    assert other.feeds.refresh_progress().total == 0
