"""Times search and the front page on one graph, through each interface, and measures recall and memory."""

import re
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from benchmarks import peers, recall
from benchmarks.limits import pss
from benchmarks.stage import Stage, command, run, served
from benchmarks.timing import Timing, heading, timed, within
from benchmarks.visitors import IN_PLACE
from graphrec.graph import Graph
from graphrec.store import mutes
from graphrec.store.mutes import StoredMute
from graphrec.user import User

READERS = 3  # enough for the community to have a say
WARM_UP, RUNS = 350, 100
FEEDBACK_EVERY = 5  # requests
READING_SECONDS = 0.6  # between a click and the next page, over HTTP
MUTES = 1000
MEMORY = {1_000_000: 2560}
BROADEST = """
MATCH (topic:Concept {kind: 'topic'}) WHERE topic.uri STARTS WITH 'urn:graphrec:'
RETURN topic.uri AS uri ORDER BY COUNT { (topic)<-[:ABOUT]-() } DESC LIMIT 5
"""


def main(graph: Graph, stage: Stage, smallest: Timing | None) -> Timing:
    """Returns the time of a click and the front page. `smallest` is that on the smallest graph, unless this is it."""
    size = graph.counts()["items"]
    heading(f"{size:,} items")
    timed("Python: indexing every item, once", lambda user: user.index, [graph.engine.ranker.user(None)])
    reader, muting, other = (stage.seasoned(graph, f"reader{number}of{size}") for number in range(READERS))
    time_search(graph, stage, reader)
    front_page = time_front_page(stage, reader, smallest)
    time_mutes(graph, stage, muting)
    time_http(graph, stage, reader, muting, size)
    time_commands(graph, stage, reader)
    measure_recall(graph, stage, [reader, other])
    return front_page


def time_search(graph: Graph, stage: Stage, reader: User) -> None:
    database, feedback = graph.engine.database, _now_and_then(stage, reader)
    hybrid = peers.Hybrid(database)

    def plain(query: str) -> None:
        reader.search(query, use=())

    for query in stage.queries(WARM_UP):
        feedback(), reader.search(query), plain(query), peers.full_text(database, query), hybrid.search(query)
    # All get the same words, so each goes through them alone. Neo4j caches no results.
    queries = stage.queries(RUNS)
    every = timed("Python: search, every signal", reader.search, queries, feedback)
    timed("Python: search, every toggle off", plain, queries)
    bare = timed("Peer: Neo4j's bare full-text query", partial(peers.full_text, database), queries)
    usual = timed("Peer: BM25 and a vector index", hybrid.search, queries)
    timed("Python: search, the same words again", reader.search, queries)
    warm = timed("Python: search, with no feedback between", reader.search, stage.queries(40))
    clicked = timed("Python: search after a click", reader.search, stage.queries(40), lambda: stage.click(reader))
    rated = timed("Python: search after a rating", reader.search, stage.queries(40), lambda: stage.rate(reader))
    timed("Python: a click after a search", stage.click, [reader] * 5, lambda: reader.search(queries[0]))
    within("Every signal, beside the bare query", every.median, bare.median, 6)
    within("Every signal, beside BM25 and a vector index", every.median, usual.median, 1)
    within("Search after a click, beside warm", clicked.median, warm.median, 1.5)
    within("Search after a rating, beside warm", rated.median, warm.median, 1.5)


def time_front_page(stage: Stage, reader: User, smallest: Timing | None) -> Timing:
    """Returns the time of a click and the next page, since a warm page alone repeats none of the estimating."""

    def recommend(_: object = None) -> None:
        reader.recommend()

    feedback, few = _now_and_then(stage, reader), range(stage.runs(15))
    for _ in range(stage.runs(20)):
        feedback(), recommend()
    front_page = timed("Python: front page", recommend, range(stage.runs(40)))
    clicked = timed("Python: front page after a click", recommend, few, lambda: stage.click(reader))
    rated = timed("Python: front page after a rating", recommend, few, lambda: stage.rate(reader))
    both = timed("Python: a click and the next front page", lambda _: (stage.click(reader), recommend()), few)
    timed("Python: a rating and the next front page", lambda _: (stage.rate(reader), recommend()), few)
    within("The front page after a click, beside warm", clicked.median, front_page.median, 1.5)
    within("The front page after a rating, beside warm", rated.median, front_page.median, 1.5)
    if smallest:
        within("A click and the front page, beside the same on the smallest graph", both.median, smallest.median, 1.5)
    return both


def time_mutes(graph: Graph, stage: Stage, reader: User) -> None:
    def recommend(_: object = None) -> None:
        reader.recommend()

    feedback, runs = _now_and_then(stage, reader), range(stage.runs(20))
    recommend()
    none = timed("Python: front page of a reader with no mutes", recommend, runs, feedback)
    for word in stage.rng.sample(sorted(set(stage.words)), MUTES):
        mutes.add(graph.engine.database, reader.name or "", StoredMute("words", word, word, word, expression=word))
    timed("Python: the first after the mutes or the items have changed", recommend, [None])
    muted = timed(f"Python: front page with {MUTES:,} muted words", recommend, runs, feedback)
    within("With the mutes, beside none", muted.median, none.median, 2)


def time_commands(graph: Graph, stage: Stage, reader: User) -> None:
    address, own = graph.engine.server.address(), ("--user", reader.name)
    queries = stage.queries(12)
    scripts = [[sys.executable, "-c", peers.BARE_SCRIPT, address.uri, query] for query in queries]
    bare = timed("Peer: a bare script", lambda script: run(script, BARE_PASSWORD=address.password), scripts)
    # The commands leave a process behind, which ends with the server.
    searches = [command(graph, "search", query, *own) for query in queries]
    first = timed("Command line: the first search, as the reader", run, searches[:1])
    later = timed("Command line: later ones", run, searches[1:])
    timed("Command line: recommend", run, [command(graph, "recommend", *own)] * 3)
    timed("Command line: rate", run, [command(graph, "rate", stage.unseen(), "8", *own) for _ in range(3)])
    within("The first command, beside the bare script", first.median, bare.median, 2)
    within("Later commands, beside the bare script", later.median, bare.median, 2)


def time_http(graph: Graph, stage: Stage, reader: User, muting: User, size: int) -> None:
    with served(graph, muting.name) as client:
        mutes_page = timed(f"HTTP: the page of {MUTES:,} mutes", client.get, ["/profile/mutes"] * stage.runs(20))
    with served(graph, reader.name) as client:
        form = {"csrf_token": re.findall(r'name="csrf_token" value="([^"]+)', client.get("/").text)[0]}

        def results(query: str) -> None:
            client.get("/search", params={"q": query})

        def click() -> None:
            client.post("/item/open", data=form | {"id": stage.unseen()}, headers=IN_PLACE)
            time.sleep(READING_SECONDS)

        for query in stage.queries(RUNS):
            results(query)
        page = timed("HTTP: results page", results, stage.queries(RUNS))
        timed("HTTP: API search", lambda q: client.post("/api/v1/search", json={"query": q}), stage.queries(40))
        front = timed("HTTP: front page", client.get, ["/"] * stage.runs(30))
        clicked = timed("HTTP: front page after a click", client.get, ["/"] * stage.runs(12), click)
        no_mutes = timed("HTTP: the page of mutes, with none", client.get, ["/profile/mutes"] * stage.runs(20))
        broad = [f"/concept?uri={row['uri']}" for row in graph.cypher(BROADEST)]
        concept = timed("HTTP: a broad concept's page", client.get, broad * 2, click)
        within("The front page after a click, beside warm", clicked.median, front.median, 1.5)
        within("The page of mutes, beside none", mutes_page.median, no_mutes.median, 2)
        within("A broad concept's page, beside a results page", concept.median, page.median, 3)
        measure_memory(graph, MEMORY.get(size))


def measure_memory(graph: Graph, target: int | None) -> None:
    """Mapped files count too, though the system may take their pages back."""
    used = pss(graph.engine.home).total()
    verdict = f"target: {target:,} MB | {'met' if used <= target else '**missed**'}" if target else " | "
    print(f"| *Memory of `serve`, Neo4j and its supervisor (PSS)* | {used:,} MB | {verdict} |")
    disk = sum(file.stat().st_size for file in graph.engine.home.rglob("*") if file.is_file()) // 2**20
    print(f"| *Disk* | {disk:,} MB | | |")


def measure_recall(graph: Graph, stage: Stage, readers: list[User]) -> None:
    """For each reader in a session, and again once it is over."""
    moments = [None, datetime.now(UTC) + timedelta(hours=4)]
    requesters = [graph.engine.ranker.requester(reader.name, at=at) for reader in readers for at in moments]
    shares = {
        "a search": recall.of_searches(requesters, stage.queries(40)),
        "the front page": recall.of_front_pages(requesters),
    }
    for name, share in shares.items():
        verdict = "met" if share >= 0.95 else "**missed**"
        print(
            f"| *The exact top 20 among the candidates of {name}* | {share:.1%} | target: 95% | {verdict} |", flush=True
        )


def _now_and_then(stage: Stage, reader: User) -> Callable[[], None]:
    """Feedback between requests, as users give it: mostly clicks."""
    turns = iter(range(sys.maxsize))

    def step() -> None:
        if (turn := next(turns)) % FEEDBACK_EVERY == 0:
            (stage.click if turn % (4 * FEEDBACK_EVERY) else stage.rate)(reader)

    return step
