"""What the speed benchmark runs on: a seasoned reader and the three interfaces."""

import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx2

from graphrec.accounts import Accounts, Tokens
from graphrec.graph import Graph
from graphrec.user import User

QUERIES = 1800
TOPICS = "MATCH (topic:Concept {kind: 'topic'}) WHERE COUNT { (topic)<-[:ABOUT]-() } > 3 RETURN topic.uri AS uri"


@dataclass
class Stage:
    """What readers draw on: the real items' ids, the topics that they cover, and the words of their headlines."""

    real: list[str]
    topics: list[str]
    words: list[str]
    quick: bool = False
    rng: random.Random = field(default_factory=random.Random)

    def __post_init__(self) -> None:
        self._words: list[str] = []
        self._met: set[str] = set()

    @classmethod
    def of(cls, graph: Graph, news: list[dict[str, str]], quick: bool = False) -> Stage:
        words = [word.lower() for row in news for word in row["title"].split() if word.isalpha() and len(word) > 4]
        return cls([row["id"] for row in news], sorted(row["uri"] for row in graph.cypher(TOPICS)), words, quick)

    def runs(self, usual: int) -> int:
        return min(max(usual // 4, 3), usual) if self.quick else usual

    def queries(self, count: int) -> list[str]:
        """Words that have not been asked for since the last reader was made. A commoner one is likelier."""
        return [self._words.pop() for _ in range(self.runs(count))]

    def unseen(self) -> str:
        """An item that the last readers have not met."""
        self._met.add(item := self.rng.choice([item for item in self.real if item not in self._met]))
        return item

    def click(self, reader: User) -> None:
        reader.record(self.unseen(), "click")

    def rate(self, reader: User) -> None:
        reader.rate(self.unseen(), self.rng.randint(1, 10))

    def seasoned(self, graph: Graph, name: str) -> User:
        """An administrator with 20 interests, 500 ratings that lean towards them, and a live context."""
        Accounts(graph.engine).create(name, name * 10, admin=True)
        reader, rng = graph.user(name), self.rng
        for interest in rng.sample(self.topics, 20):
            reader.follow(interest)
        hits = reader.rank(rated := rng.sample(self.real, 500), use={"profile", "expansion"})
        graph.import_ratings(
            {"user": name, "item": hit.item.id, "rating": rng.randint(6, 10) if place < 200 else rng.randint(1, 6)}
            for place, hit in enumerate(hits)
        )
        self._met.update(rated)
        for _ in range(3):
            self.click(reader)
        self._words = list(dict.fromkeys(rng.sample(self.words, len(self.words))))[:QUERIES]
        rng.shuffle(self._words)
        return reader


def command(graph: Graph, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "graphrec", "--home", str(graph.engine.home), *arguments]


def run(arguments: list[str], **environment: str) -> None:
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | environment)


@contextmanager
def served(graph: Graph, name: str, **environment: str) -> Iterator[httpx2.Client]:
    """A client of a real `graphrec serve`, logged in to the pages and the API."""
    arguments, environment = command(graph, "serve", "--port", "0"), os.environ | environment
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = next(found[0] for line in server.stderr or () if (found := re.search(r"http://\S+", line)))
            headers = {"Authorization": f"Bearer {Tokens(graph.engine).create(name, 'benchmark')[1]}"}
            with httpx2.Client(base_url=address, headers=headers, timeout=600, trust_env=False) as client:
                token = re.findall(r'name="csrf_token" value="([^"]+)', client.get("/login").text)[0]
                client.post("/login", data={"csrf_token": token, "name": name, "password": name * 10})
                client.event_hooks["response"].append(httpx2.Response.raise_for_status)
                yield client
        finally:
            server.terminate()
