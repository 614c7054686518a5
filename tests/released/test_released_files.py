"""Files that a released graphrec really wrote open whole. `write.py` made them."""

import json
import subprocess
import tarfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
from faults.mishaps import GRAPHREC, jvm, processes, wait_until
from released.contents import personal, whole

import graphrec
from graphrec.backup import import_profile, restore
from graphrec.errors import SetupError
from graphrec.runtime.folder import ServerFolder
from graphrec.runtime.upgrade import PARTS, Upgrade

FILES = Path(__file__).with_name("ef14698")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(FILES / "homes.tar.xz") as archive:
        archive.extractall(folder)
    return folder


def store_in(data):
    files = (file for part in PARTS for file in (data / part).rglob("*") if file.is_file())
    return {file.relative_to(data): file.read_bytes() for file in files}


def test_a_killed_home_is_untouched_until_its_upgrade_works(homes, monkeypatch):
    home = homes / "killed"
    data = home / "neo4j/data"
    before = store_in(data)

    with monkeypatch.context() as broken, pytest.raises(SetupError, match="could not be upgraded, and is as it was"):
        broken.setenv("GRAPHREC_JAVA_OPTIONS", "-Xmx1k")
        graphrec.open(home)
    assert (store_in(data), (data / "upgrading").exists()) == (before, False)

    with subprocess.Popen([*GRAPHREC, "cypher", "RETURN 1", "--home", home], stderr=subprocess.PIPE, text=True) as run:
        server = wait_until(lambda: jvm(home))
        wait_until(lambda: any("/upgrading/transactions/" in file.path for file in server.open_files()))
        server.parent().kill()
        assert run.communicate()[1].startswith("Upgrading the database")
    wait_until(lambda: not processes(home))
    assert store_in(data) == before

    with graphrec.open(home) as graph:
        assert whole(graph, EXPECTED["token"]) == EXPECTED["killed"]
        graph.import_items([{"id": "new", "title": "Quoits at the lighthouse"}])
        assert {"late", "new"} <= {item.id for item in graph.items(query="lighthouse")}
    assert store_in(data / "previous") == before


def test_a_stopped_home_opens_whole(homes):
    with graphrec.open(homes / "stopped") as graph:
        assert whole(graph, EXPECTED["token"]) == EXPECTED["stopped"]


def test_a_backup_opens_whole(tiny, homes):
    assert restore(tiny.engine, FILES / "graph.backup", replace=True, key=homes / "stopped/feeds.key").locked == []
    assert whole(tiny, EXPECTED["token"]) == EXPECTED["stopped"]
    best = tiny.user("reader").search("florida")[0]
    assert any("Natural disasters → Hurricane" in reason.text for reason in best.reasons)


def test_a_profile_file_opens_whole(graph):
    import_profile(graph.engine, "reader", FILES / "profile.json")
    found, expected = personal(graph.user("reader")), dict(EXPECTED["stopped"]["reader"])
    # The feeds are down, so one that the reader has not renamed has no title yet.
    assert {tuple(feed[1:]) for feed in found.pop("feeds")} >= {tuple(feed[1:]) for feed in expected.pop("feeds")}
    assert found == expected


@pytest.mark.parametrize("renames", range(1, 1 + 2 * len(PARTS)))
def test_putting_the_upgraded_copy_in_place_goes_on_after_an_interruption(tmp_path, renames):
    folder = ServerFolder(tmp_path)
    for part in PARTS:
        (folder.data / part).mkdir(parents=True)
        (folder.data / part / "file").write_text("old")
    done, rename = count(), Path.rename

    def rename_or_die(source, target):
        if next(done) == renames:
            raise KeyboardInterrupt
        return rename(source, target)

    with pytest.raises(KeyboardInterrupt), (upgrade := Upgrade(folder, "2")).copy() as copy:
        for part in PARTS:
            (copy / part / "file").write_text("new")
        with patch.object(Path, "rename", rename_or_die), patch("os.sync"):
            upgrade.commit()
    Upgrade(folder, "2").finish()
    assert list(store_in(folder.data).values()) == [b"new"] * len(PARTS)
    assert list(store_in(upgrade.previous).values()) == [b"old"] * len(PARTS)
