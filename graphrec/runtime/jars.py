"""Neo4j Community, downloaded as the jars that `jars.txt` lists."""

import os
import shutil
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from graphrec.errors import SetupError
from graphrec.runtime.downloads import downloaded, require_digest, sha256
from graphrec.runtime.progress import progress

MANIFEST = Path(__file__).with_name("jars.txt")
THREADS = 8
ATTEMPTS = 3


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, [self.group, self.artifact, self.version, self.classifier])) + ".jar"


def neo4j_release() -> str:
    return next(jar.version for jar in _listed() if jar.artifact == "neo4j")


def neo4j_jars() -> Path:
    """The folder that holds every jar of the server."""
    version = neo4j_release()
    return downloaded(
        f"neo4j-{version}",
        f"Neo4j Community {version}",
        "145 MB, GPL-3.0 licence",
        lambda folder: _fetch_all(_listed(), folder),
    )


def _listed() -> list[Jar]:
    return [Jar(*line.split()) for line in MANIFEST.read_text().splitlines() if not line.startswith("#")]


def _fetch_all(jars: list[Jar], folder: Path) -> None:
    from concurrent.futures import ThreadPoolExecutor

    for scratch in filter(Path.is_dir, list(folder.iterdir())):  # of a download that was killed
        shutil.rmtree(scratch)
    with (
        _system_certificates(),
        progress("Downloading Neo4j", len(jars)) as advance,
        ThreadPoolExecutor(THREADS) as threads,
    ):
        for _ in threads.map(lambda jar: _fetch_with_retries(jar, folder), jars):
            advance(1)


@contextmanager
def _system_certificates() -> Iterator[None]:
    """jgo's HTTP library trusts only its own list of authorities, unless this variable names another."""
    bundle = ssl.get_default_verify_paths().cafile
    if bundle is None or "REQUESTS_CA_BUNDLE" in os.environ:
        yield
        return
    os.environ["REQUESTS_CA_BUNDLE"] = bundle
    try:
        yield
    finally:
        del os.environ["REQUESTS_CA_BUNDLE"]


def _fetch_with_retries(jar: Jar, folder: Path) -> None:
    for _ in range(ATTEMPTS - 1):
        with suppress(OSError, RuntimeError, SetupError):
            return _fetch(jar, folder)
    return _fetch(jar, folder)


def _fetch(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext

    target = folder / jar.file_name
    if target.exists() and sha256(target) == jar.sha256:
        return
    # jgo trusts any file that it finds, even half of one, so it is given an empty folder.
    with TemporaryDirectory(dir=folder) as scratch:
        maven = MavenContext(repo_cache=Path(scratch), local_repos=[], timeout=30)
        file = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier).resolve()
        require_digest(file.name, sha256(file), jar.sha256)
        file.replace(target)
