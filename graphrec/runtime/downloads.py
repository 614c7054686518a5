"""The cache of first-run downloads, which every home shares."""

import hashlib
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

from graphrec.errors import SetupError, explaining
from graphrec.runtime.progress import progress


def cache_folder() -> Path:
    """Where downloads are kept: GRAPHREC_CACHE, or the platform's cache folder."""
    if chosen := os.environ.get("GRAPHREC_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("graphrec", appauthor=False)


def downloaded(name: str, title: str, terms: str, fetch: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `fetch` fills the first time.

    The folder takes its name only when it is complete. Until then, what an interrupted
    `fetch` left in it is there for the next one to use.
    """
    folder = cache_folder() / name
    if os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises if the cache is unreadable.
        return folder
    from filelock import FileLock

    unfinished, lock = folder.with_name(f"{name}.part"), FileLock(folder.with_name(f"{name}.lock"))
    with explaining(f"Cannot keep {title} in {folder.parent}", "Set GRAPHREC_CACHE to a writable folder."):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with progress(f"Waiting for another process to download {title}"):
            lock.acquire()
    try:
        if not folder.is_dir():
            print(f"Downloading {title} ({terms}) to {folder.parent}", file=sys.stderr, flush=True)
            unfinished.mkdir(exist_ok=True)
            for scrap in unfinished.rglob("*.incomplete"):  # Hugging Face's client neither resumes nor deletes them.
                scrap.unlink()
            warnings.filterwarnings("ignore", "Not enough free disk space")  # The error that follows says so.
            fetch(unfinished)
            unfinished.rename(folder)
    except Exception as error:  # Three download libraries, each with many errors and no common base.
        raise SetupError(
            f"Could not download {title}: {_first_cause(error)}. Check the network and free disk space, then try again."
        ) from error
    finally:
        lock.release()
    return folder


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def require_digest(name: str, found: str, expected: str) -> None:
    if found != expected:
        raise SetupError(f"{name} arrived with the wrong SHA-256 sum")


def _first_cause(error: BaseException) -> str:
    """HTTP libraries wrap a plain reason, such as a refused connection, in several layers."""
    while cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        error = cause
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
