"""Real servers. A start takes seconds, so each test follows one server through several events."""

import os
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import neo4j
import pytest
from faults.mishaps import jvm, processes, wait_until

from graphrec.errors import SetupError
from graphrec.runtime import memory
from graphrec.runtime.configuration import plan_memory
from graphrec.runtime.server import PrivateServer

CLIENT = """
import pathlib, sys
from graphrec.runtime.server import PrivateServer
print(PrivateServer(pathlib.Path(sys.argv[1])).acquire().uri, flush=True)
sys.stdin.read()
"""


def ask(address, query):
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        return driver.execute_query(query).records[0][0]


@pytest.fixture
def folder(tmp_path):
    home = tmp_path / "Zoë's 新聞 $home"
    yield home
    shutil.rmtree(home, ignore_errors=True)
    wait_until(lambda: not processes(home))


def test_a_server_is_shared_and_its_data_outlasts_every_kind_of_ending(folder):
    server = PrivateServer(folder)
    with subprocess.Popen(
        [sys.executable, "-c", CLIENT, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as rival:
        first = server.acquire()
        assert rival.stdout.readline().decode().strip() == first.uri
        assert ask(first, "CREATE (note:Note {text: 'kept'}) RETURN note.text") == "kept"

        # It is private.
        port = urlsplit(first.uri).port
        listening = [each.laddr for each in jvm(folder).net_connections() if each.status == "LISTEN"]
        assert [(ip.removeprefix("::ffff:"), number) for ip, number in listening] == [("127.0.0.1", port)]
        assert server.password_file.read_text() == first.password
        assert server.password_file.stat().st_mode & 0o077 == 0
        assert first.password not in repr(first)

        # Another process's lease keeps it up.
        with pytest.raises(SetupError, match="still using"):
            server.stop()
        assert server.address() == first

        # A killed JVM comes back by itself, on the same port.
        killed = jvm(folder)
        killed.kill()
        killed.wait()
        wait_until(server.address)
        assert ask(first, "MATCH (note:Note) RETURN note.text") == "kept"

        # A killed client's lease ends with it.
        rival.kill()
    wait_until(lambda: not processes(folder))
    assert server.address() is None

    # A port that was taken meanwhile is given up.
    with socket.create_server(("127.0.0.1", port)):
        moved = server.acquire()
    assert moved.uri != first.uri
    assert ask(moved, "MATCH (note:Note) RETURN note.text") == "kept"

    # The last release returns only when all have ended.
    server.release()
    assert not processes(folder)

    # A store that Neo4j cannot open is reported at once.
    (store := folder / "neo4j/data/databases/neo4j/neostore").write_bytes(bytes(100))
    with pytest.raises(SetupError, match=r"did not start: .*console\.log$"):
        server.acquire()
    assert store.exists()

    # Without its password file, the store is left alone.
    server.password_file.unlink()
    with pytest.raises(SetupError, match="password is missing"):
        server.acquire()


def test_a_lingering_server_collects_its_garbage_and_stays_until_it_is_stopped(folder, monkeypatch):
    monkeypatch.setenv("GRAPHREC_JAVA_OPTIONS", os.environ["GRAPHREC_JAVA_OPTIONS"] + " -Xlog:gc")
    server, passer_by = PrivateServer(folder), PrivateServer(folder)
    address = server.acquire(linger=60)
    server.release()
    assert passer_by.acquire() == address
    passer_by.release()
    wait_until(lambda: "Pause Full (Diagnostic Command)" in (folder / "neo4j/console.log").read_text())
    assert ask(address, "RETURN 1") == 1
    passer_by.stop()
    assert not processes(folder)


@pytest.mark.parametrize(
    "mishap",
    [lambda home: jvm(home).parent().kill(), lambda home: home.rename(home.with_name("bin"))],
    ids=["killed supervisor", "home thrown away"],
)
def test_a_mishap_during_the_start_is_one_line_and_leaves_no_java(folder, mishap):
    with subprocess.Popen(
        [sys.executable, "-c", CLIENT, folder], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as client:
        wait_until(lambda: jvm(folder))
        mishap(folder)
        assert "SetupError: Neo4j did not start" in client.communicate()[1].decode().splitlines()[-1]
    wait_until(lambda: not processes(folder))


def test_a_home_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match=r"Cannot keep a database in .*file/home"):
        PrivateServer(tmp_path / "file" / "home").acquire()


def test_asking_after_a_server_that_never_ran_creates_nothing(folder):
    server = PrivateServer(folder)
    server.release()
    server.stop()
    assert server.address() is None
    assert not folder.exists()


@pytest.mark.parametrize("machine", [900, 2048, 8192, 262_144])
@pytest.mark.parametrize("store", [0, 1100, 100_000])
def test_neo4j_leaves_half_the_machine_and_is_slowed_only_on_a_small_one(machine, store):
    plan = plan_memory(machine, store)
    assert plan.heap + plan.page_cache <= machine / 2
    assert plan.scarce == (machine == 900)
    assert plan.scarce or (plan.heap >= 512 and plan.page_cache >= min(store / 4, machine / 12))


@pytest.mark.parametrize(
    ("own", "limits"),
    [
        ("0::/system/graphrec", {"system/graphrec/memory.max": "max", "system/memory.max": 700 << 20}),
        ("0::/", {"memory.max": 700 << 20}),
        ("5:cpu:/a\n4:memory:/docker/abc", {"memory/memory.limit_in_bytes": 700 << 20}),
    ],
    ids=["a service", "a container", "an older container"],
)
def test_the_limit_of_a_control_group_counts_as_the_machine_s_memory(tmp_path, monkeypatch, own, limits):
    for name, text in (limits | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "GROUPS", tmp_path)
    monkeypatch.setattr(memory, "OWN_GROUPS", tmp_path / "own")
    assert memory.available_megabytes() == 700
