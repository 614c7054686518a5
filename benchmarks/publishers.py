"""Feeds of real news on loopback, served by another process."""

import asyncio
import multiprocessing
import random
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import format_datetime, formatdate
from html import escape
from itertools import count
from pathlib import Path

HOSTS = [f"127.0.0.{number}" for number in range(1, 31)]
ENTRIES = 25
PARAGRAPHS = 10  # of a whole article
NO_VALIDATORS = "no-validators"  # While the folder has this file, the server neither sends nor honours any.

RSS = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" '
    'xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Feed {number}</title>'
    "<link>https://example.org/{number}</link><description>News</description><language>en</language>\n"
    "{entries}</channel></rss>",
    '<item><title>{title}</title><link>https://example.org/news/{id}</link><guid isPermaLink="false">story-{id}</guid>'
    "<pubDate>{rfc822}</pubDate><dc:creator>Newsroom</dc:creator><category>{section}</category>"
    "<description>{summary}</description>{article}</item>\n",
    "<content:encoded><![CDATA[{raw}]]></content:encoded>",
)
ATOM = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom"><title>Feed {number}</title>'
    '<id>urn:feed:{number}</id><link href="https://example.org/{number}"/><updated>{iso}</updated>\n{entries}</feed>',
    '<entry><title>{title}</title><link href="https://example.org/news/{id}"/><id>urn:story:{id}</id>'
    '<updated>{iso}</updated><author><name>Newsroom</name></author><category term="{section}"/>'
    '<summary type="html">{summary}</summary>{article}</entry>\n',
    '<content type="html">{escaped}</content>',
)


class Publishers:
    """Each feed lists its latest entries. One feed in four is Atom, and one in three has whole articles."""

    def __init__(
        self, folder: Path, name: str, sites: list[str], news: list[dict[str, str]], feeds: int, entries: int = ENTRIES
    ) -> None:
        self.urls = [f"{sites[number % len(sites)]}/{name}{number}.xml" for number in range(feeds)]
        self._folder, self._name, self._news = folder, name, news
        self._entries = [deque[str](maxlen=ENTRIES) for _ in self.urls]
        self._ids, self._rng = count(), random.Random(0)
        for number in range(feeds):
            self._publish(number, entries)

    def change(self, feeds: int, entries: int) -> list[str]:
        """Give some feeds new entries. Returns their addresses."""
        chosen = self._rng.sample(range(len(self.urls)), feeds)
        for number in chosen:
            self._publish(number, entries)
        return [self.urls[number] for number in chosen]

    def stop_validating(self) -> None:
        (self._folder / NO_VALIDATORS).touch()

    def _publish(self, number: int, entries: int) -> None:
        feed, entry, article = RSS if number % 4 else ATOM
        now = datetime.now(UTC).replace(microsecond=0)
        dates = {"iso": now.isoformat(), "rfc822": format_datetime(now, usegmt=True)}
        for story in self._rng.sample(self._news, entries):
            html = "".join(map(_paragraph, self._rng.sample(self._news, PARAGRAPHS)))
            whole = "" if number % 3 else article.format(raw=html, escaped=escape(html))
            texts = {name: escape(story[name]) for name in ("title", "summary", "section")}
            self._entries[number].appendleft(entry.format(id=next(self._ids), article=whole, **texts, **dates))
        text = feed.format(number=number, entries="".join(self._entries[number]), **dates)
        (self._folder / f"{self._name}{number}.xml").write_text(text, encoding="utf-8")


def _paragraph(story: dict[str, str]) -> str:
    return f'<p>{escape(story["summary"])} <a href="https://example.org/{story["id"]}">More</a></p>\n'


@contextmanager
def serving(folder: Path) -> Iterator[list[str]]:
    """Serve a folder on each host, with keep-alive, ETag and Last-Modified. Yields the sites' addresses."""
    listeners = [socket.create_server((host, 0)) for host in HOSTS]
    server = multiprocessing.get_context("spawn").Process(target=_serve, args=(folder, listeners))
    server.start()
    try:
        yield ["http://{}:{}".format(*listener.getsockname()) for listener in listeners]
    finally:
        server.terminate()
        server.join()
        for listener in listeners:
            listener.close()


def _serve(folder: Path, listeners: list[socket.socket]) -> None:
    async def converse(requests: asyncio.StreamReader, answers: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                answers.write(_answer(folder, (await requests.readuntil(b"\r\n\r\n")).decode()))
        answers.close()

    async def listen() -> None:
        servers = [await asyncio.start_server(converse, sock=listener) for listener in listeners]
        await asyncio.gather(*(server.serve_forever() for server in servers))

    asyncio.run(listen())


def _answer(folder: Path, request: str) -> bytes:
    file, validators = folder / Path(request.split(" ")[1]).name, ""
    if not (folder / NO_VALIDATORS).exists():
        changed = file.stat().st_mtime
        validators = f'ETag: "{changed}"\r\nLast-Modified: {formatdate(changed, usegmt=True)}\r\n'
        if f'if-none-match: "{changed}"' in request.lower():
            return f"HTTP/1.1 304 Not Modified\r\n{validators}\r\n".encode()
    body = file.read_bytes()
    head = f"HTTP/1.1 200 OK\r\nContent-Type: application/xml\r\nContent-Length: {len(body)}\r\n{validators}\r\n"
    return head.encode() + body
