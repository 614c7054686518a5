"""Fetches pictures on readers' behalf, so that publishers do not see who reads."""

import re
import time
from concurrent.futures import Future
from pathlib import Path
from threading import BoundedSemaphore, Lock
from typing import NamedTuple

from graphrec.errors import FetchError
from graphrec.runtime.file_cache import FileCache
from graphrec.runtime.threads import in_thread
from graphrec.settings import Settings
from graphrec.sources.addresses import host_of

MEGABYTES = 15
SECONDS = 30
KEPT_SECONDS = 24 * 60 * 60  # A weather map keeps its address.
PATIENCE = 6  # seconds of a download that are waited for. A browser has only six connections to the server.
MAX_WAITING = 16  # threads
AT_ONCE = 32  # downloads
PER_HOST = 8

# Servers often misname a type, so the first bytes decide.
_TYPES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/avif": rb".{4}ftypavi[fs]",
    "image/svg+xml": rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg(?:[^>\[]|\[.*?\])*+>)*+<svg[\s>]",
}


class PendingError(FetchError):
    """The picture has not come yet. Asking again may bring it."""

    def __init__(self) -> None:
        super().__init__("The picture's publisher is slow; try again in a moment")


class Picture(NamedTuple):
    body: bytes
    media_type: str


class _Download(NamedTuple):
    outcome: Future[Picture]
    overdue: float  # by the monotonic clock


class Pictures:
    """A download goes on after its request has given up, so the next request finds the picture in the cache."""

    def __init__(self, home: Path, settings: Settings) -> None:
        self._allowed_hosts = settings.private_hosts
        self._cache = FileCache(home / "pictures", settings.picture_cache_megabytes * 10**6, KEPT_SECONDS)
        self._downloads: dict[str, _Download] = {}
        self._lock, self._waiting = Lock(), BoundedSemaphore(MAX_WAITING)

    def get(self, url: str) -> Picture:
        if body := self._cache.get(url):
            return _recognised(body, url)
        download = self._download(url)
        if not self._waiting.acquire(blocking=False):
            raise PendingError
        try:
            return download.outcome.result(download.overdue - time.monotonic())
        except TimeoutError:
            raise PendingError from None
        finally:
            self._waiting.release()

    def _download(self, url: str) -> _Download:
        with self._lock:
            if url not in self._downloads:
                if len(self._downloads) >= AT_ONCE or [*map(host_of, self._downloads)].count(host_of(url)) >= PER_HOST:
                    raise PendingError
                self._downloads[url] = _Download(in_thread(lambda: self._fetch(url)), time.monotonic() + PATIENCE)
            return self._downloads[url]

    def _fetch(self, url: str) -> Picture:
        try:
            from graphrec.sources.fetch import Limits, fetch

            headers, limits = {"Accept": "image/webp,image/*;q=0.8"}, Limits(SECONDS, MEGABYTES)
            document = fetch(url, allow_private=self._allowed_hosts, headers=headers, limits=limits)
            picture = _recognised(document.body, document.url)
            self._cache.put(url, picture.body)
            return picture
        finally:
            with self._lock:
                del self._downloads[url]


def _recognised(body: bytes, url: str) -> Picture:
    for media_type, start in _TYPES.items():
        if re.match(start, body[:2000], re.DOTALL):
            return Picture(body, media_type)
    raise FetchError(f"{url} is not a JPEG, PNG, GIF, WebP, AVIF or SVG picture")
