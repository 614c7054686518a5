from datetime import UTC, datetime


def test_the_briefing_and_a_storys_commands(run, graph, reader):
    report = {"title": "Hurricane Odile floods the coast of Florida", "published": datetime.now(UTC)}
    graph.import_items(report | {"id": source, "source": source} for source in ("Herald", "Post"))
    assert run("briefing --user reader").out.startswith("MAIN EVENTS\n\n 1. Hurricane Odile")
    assert "Nothing unread" in run("briefing --until 2020-01-01").err
    assert "Covered by Herald, Post\nPlaces Florida" in run("story show Post").out
    run("story follow Post --user reader")
    assert [item["id"] for item in run("story list --user reader --json").json] == ["Post"]
    run("story mute Post --user reader")
    assert reader.recommend() == []
    run("story mute Herald --user reader --undo")
    run("story split Post --user reader")
    assert len(reader.recommend()) == 2
    assert "no item with the id 'none'" in run("story show none", 1).err
