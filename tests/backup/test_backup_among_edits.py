import gzip
import json

from graphrec.backup import backup, graphs

EDITED = ("RATED", "FOLLOWS", "MUTES", "SAVED_SEARCH", "HAS_RULE", "TAGGED")


def test_what_is_edited_at_any_moment_of_a_backup_is_in_it_once(graph, reader, stories, tmp_path, monkeypatch):
    graph.import_items(stories[:1])
    reader.rate("0", 5)
    reader.mute("zebra")
    reader.inbox.tag("0", "later")
    reader.rules.add('likes(X) :- about(X, "Florida").')

    def edit(turn):
        reader.unrate("0")
        reader.rate("0", 1 + turn % 10)
        reader.follow("things that go bump", 1 / (1 + turn))
        reader.inbox.searches.save("Quakes", f"earthquake {turn}")  # Each has a new node at its end.

    def dump_among_edits(database, dump=graphs.dump):
        before = None
        for count, entity in enumerate(dump(database)):
            if entity.is_node != before or count % 20_000 == 0:
                edit(count)
            before = entity.is_node
            yield entity

    edit(0)
    monkeypatch.setattr(graphs, "dump", dump_among_edits)
    backup(graph.engine, file := tmp_path / "graph.backup")
    places = [json.loads(line)[0] for line in gzip.decompress(file.read_bytes()).splitlines()[1:-1]]
    keys = [place[0] for place in places if len(place) == 2]
    whole = [place[1] for place in places if place[1] in EDITED and place[0] in keys and place[2] in keys]
    assert sorted(whole) == sorted(EDITED)
    assert places == sorted(places, key=len)
    assert len(keys) == len(set(keys))
