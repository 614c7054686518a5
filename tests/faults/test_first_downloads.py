"""The three first downloads, from a registry on loopback, killed or out of room."""

import hashlib
import io
import json
import os
import signal
import sys
import tarfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from faults.disks import Disk
from faults.mishaps import ROUNDS, dice

SIZE = 300_000
JARS = {f"part{number}": dice(number).randbytes(SIZE) for number in range(3)}
LANGUAGE, EMBEDDING = dice("language").randbytes(SIZE), dice("embedding").randbytes(SIZE)
DOWNLOAD = """
import os, pathlib, sys
from graphrec.errors import SetupError
from graphrec.runtime import jars, models
kind, url, manifest, digest = sys.argv[1:]
if kind == "neo4j_jars":
    from jgo.maven import _core
    _core.DEFAULT_REMOTE_REPOS, jars.MANIFEST = {"loopback": url}, pathlib.Path(manifest)
models.CHANNEL, models.EMBEDDING_REPOSITORY = url, "our/model"
models.EMBEDDING_FILES = dict.fromkeys(["onnx/model.onnx", "tokenizer.json"], digest)
try:
    getattr(jars if kind == "neo4j_jars" else models, kind)()
except SetupError as error:
    print(error, file=sys.stderr, flush=True)
    os._exit(1)
os._exit(0)  # Python's shutdown is not under test, and rattler's threads may still be running.
"""
EXPECTED = {"neo4j_jars": [*JARS.values(), b"server"], "language_model": [LANGUAGE], "embedding_model": [EMBEDDING] * 2}


def digest(content):
    return hashlib.sha256(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", len(body or b""))
        self.send_header("ETag", f'"{digest(body or b"")}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return body or b""

    def do_GET(self):
        body, server = self.do_HEAD(), self.server
        with suppress(ConnectionError):
            for start in range(0, len(body), 1000):
                self.wfile.write(chunk := body[start : start + 1000])
                server.sent += len(chunk)
                if server.victim and server.sent > server.fatal:
                    server.victim.kill()
                    server.victim.wait()

    def log_message(self, *_):
        pass


def language_package():
    archive, entry = io.BytesIO(), tarfile.TarInfo("site-packages/model/config.cfg")
    entry.size = len(LANGUAGE)
    with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
        tar.addfile(entry, io.BytesIO(LANGUAGE))
    record = {"name": "spacy-model-en_core_web_sm", "version": "3.8.0", "build": "0", "build_number": 0, "depends": []}
    name = "spacy-model-en_core_web_sm-3.8.0-0.tar.bz2"
    index = {"packages": {name: record | {"sha256": digest(archive.getvalue())}}}
    return {f"/noarch/{name}": archive.getvalue(), "/noarch/repodata.json": json.dumps(index).encode()}


@pytest.fixture
def registry(tmp_path, monkeypatch):
    jars, manifest = JARS | {"neo4j": b"server"}, tmp_path / "jars.txt"
    manifest.write_text("".join(f"{digest(content)} group {name} 1\n" for name, content in jars.items()))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        server.files = {f"/group/{name}/1/{name}-1.jar": content for name, content in jars.items()} | language_package()
        server.files |= {f"/our/model/resolve/main/{name}": EMBEDDING for name in ("onnx/model.onnx", "tokenizer.json")}
        server.victim, server.sent = None, 0
        server.command = lambda kind: [sys.executable, "-c", DOWNLOAD, kind, url, manifest, digest(EMBEDDING)]
        for name, value in {"HF_ENDPOINT": url, "HF_HOME": tmp_path / "hub", "HF_HUB_DISABLE_TELEMETRY": 1}.items():
            monkeypatch.setenv(name, str(value))
        monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", str(10**9))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def finished(cache):
    return [each for each in cache.iterdir() if each.is_dir() and each.suffix != ".part"]


def contents(cache):
    """All but the small notes that Hugging Face's client keeps."""
    [folder] = [each for each in cache.iterdir() if each.is_dir()]
    files = [file for file in folder.rglob("*") if file.is_file()]
    return sorted(file.read_bytes() for file in files if ".cache" not in file.parts or file.stat().st_size > 1000)


@pytest.mark.parametrize("kind", EXPECTED)
def test_a_download_that_is_killed_or_out_of_room_is_not_used_and_is_finished_later(kind, registry, tmp_path):
    die, command = dice(kind), registry.command(kind)
    for turn in range(ROUNDS):
        with Disk(tmp_path / f"disk {turn}", 3) as disk:
            cache, chosen = disk.seen(disk.path), os.environ | {"GRAPHREC_CACHE": str(disk.path)}
            disk.fill(leaving=die.randrange(SIZE))
            status, said = disk.run(*command, env=chosen)
            assert (status, finished(cache)) == (1, [])
            announcement, complaint = said.splitlines()
            assert (announcement.startswith("Downloading"), "No space left" in complaint) == (True, True), said
            disk.free()

            registry.sent, registry.fatal = 0, die.randrange(2000, sum(map(len, EXPECTED[kind])) - 1000)
            registry.victim = victim = disk.start(*command, env=chosen)
            victim.communicate()
            registry.victim = None
            assert (victim.returncode, finished(cache)) == (-signal.SIGKILL, [])

            assert disk.run(*command, env=chosen)[0] == 0
            assert contents(cache) == sorted(EXPECTED[kind])
