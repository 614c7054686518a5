import gzip
import json
from base64 import b64encode
from datetime import UTC, datetime

import pytest
from loopback import Loopback

import graphrec
from graphrec.accounts import Accounts
from graphrec.backup import archive, backup, restore
from graphrec.errors import DatabaseError, InputError
from graphrec.jobs import scheduled
from graphrec.knowledge.bundled import NAME, source_digest

FEED = '<rss version="2.0"><channel><title>Quay</title><item><title>Ferry delayed</title></item></channel></rss>'
ODD = """{
  zoned: datetime('2026-03-29T02:30:00.123456789[Europe/London]'), utc: datetime('2026-01-01T00:00Z'),
  local: localdatetime('2026-01-01T10:00'), days: [date('1066-10-14'), date('2026-01-01')], noon: time('12:00+02:00'),
  tea: localtime('16:00'), span: duration('P1M-2DT3.5S'), flat: point({x: 1.5, y: 2}), none: [], flags: [true],
  high: [point({longitude: 1, latitude: 2, height: 3})], whole: 9007199254740993, real: 1.0, far: 1.0 / 0,
  `a "key"`: 'line\\nbreak ☂', raw: $raw
}"""

# With this in a backup, the bundled ontologies are not installed after it, which saves seconds.
INSTALLED = [["o", ["Ontology"]], {"name": NAME, "origin": "bundled", "digest": source_digest()}]


@pytest.fixture
def other(tiny):
    """The server that backups move to."""
    return tiny


@pytest.fixture
def file(tmp_path):
    return tmp_path / "graph.backup"


def small_backup(path, *entities, version=1, schema=1):
    header = {"format": "graphrec backup", "version": version, "id": "1", "created": "", "schema": schema}
    lines = [header | {"ontology": ""}, *entities, {"entities": len(entities)}]
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))


def test_everything_moves_to_another_server(lived_in, reader, other, file, rankings):
    other.engine.database.run("MATCH (node) WHERE NOT node:Graphrec|Concept|Ontology DETACH DELETE node", {})
    Accounts(lived_in.engine).create("reader", "a long password")
    own = f"""
        MATCH (item:Item {{id: '0'}})
        CREATE (:Note:`My Label` {ODD})-[:`SEE ALSO` {ODD}]->(item), (), (:Crowd {{id: 2}})
    """
    lived_in.engine.database.run(own, {"raw": b"\x00\xff"})
    with Loopback() as site:
        login = f"Basic {b64encode(b'me:hunter2').decode()}"
        url = site.serve("/feed", lambda asked: FEED if asked.headers["Authorization"] == login else (b"", 401, {}))
        reader.subscribe(url.replace("//", "//me:hunter2@"))
        reader.alerts.add_target("hook", site.serve("/hunter2").replace("http", "json"))
        reader.alerts.add("harbour")
        meanwhile = {"id": "meanwhile", "title": "Harbour wall is mended", "published": datetime.now(UTC)}
        expected, key = rankings(reader), lived_in.engine.home / "feeds.key"

        held = backup(lived_in.engine, file)
        text = gzip.decompress(file.read_bytes())
        assert (file.stat().st_mode & 0o777, list(file.parent.iterdir()), held.logins) == (0o600, [file], 2)
        assert not any(secret in text for secret in (b"hunter2", key.read_bytes(), b'["Crowd"]'))

        assert restore(other.engine, file, key=key).locked == []

        assert other.counts() == lived_in.counts()
        assert rankings(other.user("reader")) == expected
        other.import_items([meanwhile, {"id": "later", "title": "Seals are counted in the harbour"}])
        assert other.refresh().skipped == []
        assert [sent.item.id for sent in other.user("reader").alerts.sent()] == ["later"]
    assert Accounts(other.engine).verify("reader", "a long password")
    assert "scrypt" not in str(other.cypher("MATCH (user:User) RETURN [key IN keys(user) | user[key]]"))
    same = f"""
        MATCH (note:Note:`My Label`)-[link:`SEE ALSO`]->(:Item {{id: '0'}}) WITH note, link, {ODD} AS odd
        RETURN [key IN keys(odd) WHERE NOT coalesce(note[key] = odd[key] AND link[key] = odd[key], false)] AS changed,
               note.raw AS raw, valueType(note.real) AS real, COUNT {{ MATCH (bare) WHERE labels(bare) = [] }} AS bare
    """
    [row] = other.engine.database.run(same, {"raw": b"\x00\xff"})
    assert tuple(row) == ([], b"\x00\xff", "FLOAT NOT NULL", 1)


def test_a_graph_with_data_is_replaced_only_when_asked(other, file):
    other.user("newcomer").follow("opera")
    feed = {"url": "https://example.org/feed#login-1", "_login": "sealed elsewhere"}
    small_backup(file, [["a", ["User"]], {"name": "old"}], [["b", ["Feed"]], feed], [["a", "SUBSCRIBES", "b"], {}])
    with pytest.raises(InputError, match="--replace"):
        restore(other.engine, file)
    assert other.user("newcomer").profile().interests
    assert restore(other.engine, file, replace=True).locked == ["https://example.org/feed"]
    assert other.cypher("MATCH (user:User) RETURN user.name AS name") == [{"name": "old"}]
    assert other.user("newcomer").profile().interests == ()
    assert other.find_concepts("opera")


def test_what_was_written_during_a_backup_or_a_restore_is_repaired(other, file, monkeypatch):
    def at(hour):
        return {"type": "ZONED DATETIME", "values": [f"2026-01-01T{hour}:00Z"]}

    small_backup(
        file,
        INSTALLED,
        [["a", ["User"]], {"name": "busy", "admin": True, "_taught": 1, "_taught_digest": "of other ratings"}],
        [["b", ["Item"]], {"id": "1"}],
        [["c", ["Phrase"]], {"text": "deleted and made again"}],
        [["d", ["Phrase"]], {"text": "deleted and made again"}],
        [["a", "FOLLOWS", "d"], {"weight": 1.0}],
        [["a", "FOLLOWS", "made too late"], {"weight": 1.0}],
        [["a", "RATED", "b"], {"rating": 9.0, "at": at(11)}],
        [["a", "RATED", "b"], {"rating": 2.0, "at": at(10)}],
        [["a", "SAVED", "b"], {}],
        [["busy", ["_Busy"]], {"users": ["busy"]}],
    )

    def intruded(name, limit, write=other.engine.database.write_batches, **parameters):
        if name == "restore/promote":
            other.user("busy").set_variety(0.5, 0)
            monkeypatch.undo()
        write(name, limit, **parameters)

    monkeypatch.setattr(other.engine.database, "write_batches", intruded)
    restore(other.engine, file, replace=True)
    found = """
        MATCH (user:User)-[mark]->() WITH user, mark ORDER BY type(mark)
        RETURN user.admin, user._taught, collect([type(mark), mark.rating]), COUNT { (:Phrase|_Busy|_Staged) }
    """
    assert [tuple(row) for row in other.engine.database.run(found, {})] == [
        (True, None, [["FOLLOWS", None], ["RATED", 9.0]], 1)
    ]


def test_a_restore_that_cannot_be_finished_says_so_and_gives_way_to_another(other, file, caplog):
    small_backup(file, [["a", ["Item"]], {"id": "too long for an index " * 1000}])
    with pytest.raises(DatabaseError, match="again"):
        restore(other.engine, file, replace=True)
    with graphrec.open(other.engine.home), pytest.raises(InputError, match="not whole"):
        backup(other.engine, file)
    with pytest.raises(InputError, match="not whole"), scheduled(other.engine):
        pass
    assert "not whole" in caplog.text
    small_backup(file, INSTALLED, [["a", ["User"]], {"name": "old"}])
    restore(other.engine, file)
    assert other.counts()["users"] == 1


def test_a_password_that_the_home_could_not_read_is_restored_with_its_key(other, file, tmp_path):
    Accounts(other.engine).create("mislaid", "a long password")
    key = (other.engine.home / "feeds.key").move(tmp_path / "key")
    assert "mislaid" in backup(other.engine, file).locked_out
    assert restore(other.engine, file, replace=True, key=key).locked_out == []
    assert Accounts(other.engine).verify("mislaid", "a long password")


def test_a_bad_file_changes_nothing(graph, reader, file, tmp_path):
    reader.follow("opera")
    node = [["a", ["Note"]], {"text": "words " * 100}]

    def refused(reason, **options):
        with pytest.raises(graphrec.GraphrecError, match=reason):
            restore(graph.engine, file, replace=True, **options)

    refused("no file")
    small_backup(file, node)
    whole = file.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    for damaged in (whole[:-1], whole[:-30], gzip.compress(b"".join(lines[:-1])), gzip.compress(b"".join(lines[::2]))):
        file.write_bytes(damaged)
        refused("damaged or cut short")
    for foreign in (b"", b"id,title\n", gzip.compress(b'{"format": "other"}\n')):
        file.write_bytes(foreign)
        refused("not a graphrec backup")
    for newer in ({"version": archive.VERSION + 1}, {"schema": 1000}):
        small_backup(file, node, **newer)
        refused("newer graphrec")
    small_backup(file, node, [["b", ["Note"]], {"mixed": [1, "a"]}])
    refused("Neo4j refused")
    small_backup(file, [["b", ["Feed"]], {"url": "https://example.org/", "_login": "sealed elsewhere"}])
    refused("cannot be read as a key", key=file)
    (tmp_path / "key").write_bytes(b64encode(bytes(32)))
    refused("opens none", key=tmp_path / "key")
    assert reader.profile().interests
    assert graph.cypher("MATCH (node:Note|_Staged) RETURN node") == []


def test_a_failed_backup_leaves_what_was_there(graph, file, tmp_path, monkeypatch):
    file.write_text("my notes")
    for path, reason in ((file, "not a backup"), (tmp_path, "not a plain file"), (tmp_path / "a/b", "Cannot write")):
        with pytest.raises(InputError, match=reason):
            backup(graph.engine, path)
    assert file.read_text() == "my notes"
    small_backup(file)
    earlier = file.read_bytes()
    monkeypatch.setattr(archive, "MAX_LINE", 300)
    with pytest.raises(InputError, match="more than 300 bytes"):
        backup(graph.engine, file)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (earlier, [file])
