"""Readers who use the pages as a browser does, and what they saw."""

import html
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any
from urllib.parse import parse_qs

import httpx2

IN_PLACE = {"X-In-Place": "1"}


@dataclass
class Record:
    timings: list[tuple[str, float]] = field(default_factory=list)  # each request's kind and seconds
    errors: list[str] = field(default_factory=list)
    ratings: dict[tuple[str, str], int] = field(default_factory=dict)  # those acknowledged, by user and item
    clicks: set[tuple[str, str]] = field(default_factory=set)


class _VisitOver(Exception):
    pass


class Visitor:
    """Is one user after another. Each opens the front page and searches, and from each list opens and rates an item."""

    def __init__(
        self, address: str, cookies: dict[str, str], words: list[str], record: Record, pause: float, seed: int
    ) -> None:
        self._client = httpx2.Client(base_url=address, timeout=120, trust_env=False)
        self._cookies, self._words, self._record, self._pause = cookies, words, record, pause
        self._rng = random.Random(seed)

    def read(self, stopping: Event) -> None:
        self._stopping = stopping
        with self._client:
            while not stopping.is_set():
                with suppress(_VisitOver):
                    self._visit(self._rng.choice(list(self._cookies)))

    def _visit(self, user: str) -> None:
        self._client.cookies.clear()
        self._client.cookies.set("graphrec", self._cookies[user], domain=self._client.base_url.host)
        front = self._ask("Front page", "GET", "/").text
        form = {"csrf_token": re.findall(r'name="csrf_token" value="([^"]+)', front)[0]}
        self._react(user, front, form)
        asked = self._ask(
            "Submitting a query", "POST", "/search", 303, data=form | {"q": self._rng.choice(self._words)}
        )
        self._react(user, self._ask("Results page", "GET", asked.headers["location"]).text, form)

    def _react(self, user: str, page: str, form: dict[str, str]) -> None:
        listed = [parse_qs(html.unescape(query))["id"][0] for query in re.findall(r'/item/open\?([^"]+)', page)]
        if not listed:
            return
        place, rating = self._rng.randrange(min(len(listed), 5)), self._rng.choice([1, 10])
        item = listed[place]
        self._ask("Click", "POST", "/item/open", data={**form, "id": item, "above": listed[:place]}, headers=IN_PLACE)
        self._record.clicks.add((user, item))
        self._ask("Rating", "POST", "/item/rate", data={**form, "id": item, "rating": rating}, headers=IN_PLACE)
        self._record.ratings[user, item] = rating

    def _ask(self, kind: str, method: str, path: str, expected: int = 200, **request: Any) -> httpx2.Response:
        if self._stopping.wait(self._rng.uniform(0, 2 * self._pause)):
            raise _VisitOver
        started = time.perf_counter()
        try:
            response = self._client.request(method, path, **request)
        except httpx2.HTTPError as error:
            self._record.errors.append(f"{kind}: {error!r}")
            raise _VisitOver from error
        self._record.timings.append((kind, time.perf_counter() - started))
        if response.status_code != expected:
            self._record.errors.append(f"{kind}: status {response.status_code}")
            raise _VisitOver
        return response
