"""Times search and the front page on one graph, through each interface, and measures recall and memory."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

import psutil

from benchmarks import peers, recall
from benchmarks.stage import Stage, command, run, served
from benchmarks.timing import Timing, faster, heading, timed, within
from graphrec.graph import Graph
from graphrec.models.interests import EXPANDED
from graphrec.user import User

READERS = 3  # enough for the community to have a say
WARM_UP, RUNS = 350, 100
FEEDBACK_EVERY = 5  # requests
MEMORY = {100_000: 2048, 1_000_000: 4096}


def main(graph: Graph, stage: Stage, smallest: Timing | None) -> Timing:
    """Returns the front page's time. `smallest` is that on the smallest graph, unless this is it."""
    size = graph.counts()["items"]
    heading(f"{size:,} items")
    timed("Python: indexing every item, once", lambda user: user.index, [graph.engine.ranker.user(None)])
    reader, *others = (stage.seasoned(graph, f"reader{number}of{size}") for number in range(READERS))
    search = time_search(graph, stage, reader)
    front_page = time_front_page(graph, stage, reader, smallest)
    time_commands(graph, stage, reader)
    time_http(graph, stage, reader, search, size)
    measure_recall(graph, stage, [reader, *others])
    return front_page


def time_search(graph: Graph, stage: Stage, reader: User) -> Timing:
    database, feedback = graph.engine.database, _now_and_then(stage, reader)

    def plain(query: str) -> None:
        reader.search(query, use=())

    for query in stage.queries(WARM_UP):
        feedback(), reader.search(query), plain(query), peers.full_text(database, query)
    # The three get the same words, so each goes through them alone. Neo4j caches no results.
    queries = stage.queries(RUNS)
    every = timed("Python: search, every signal", reader.search, queries, feedback)
    off = timed("Python: search, every toggle off", plain, queries, feedback)
    bare = timed("Peer: Neo4j's bare full-text query", partial(peers.full_text, database), queries, feedback)
    rank, interests = peers.PageRank(database), [one.uri for one in reader.profile().interests if not one.learned]
    usual = timed("Peer: full text, then PageRank", lambda query: rank.search(query, interests), queries[:7])
    warm = timed("Python: search, with no feedback between", reader.search, stage.queries(40))
    clicked = timed("Python: search after a click", reader.search, stage.queries(40), lambda: stage.click(reader))
    rated = timed("Python: search after a rating", reader.search, stage.queries(40), lambda: stage.rate(reader))
    within("Every signal, beside toggles off", every.median, off.median, 3)
    within("The same at the 95th percentile", every.p95, off.p95, 5)
    within("Toggles off, beside the bare query", off.median, bare.median, 2)
    faster("Every signal, beside full text and PageRank", every.median, usual.median, 20)
    within("Search after a click, beside warm", clicked.median, warm.median, 3)
    within("Search after a rating, beside warm", rated.median, warm.median, 3)
    return every


def time_front_page(graph: Graph, stage: Stage, reader: User, smallest: Timing | None) -> Timing:
    def recommend(_: object) -> None:
        reader.recommend()

    feedback = _now_and_then(stage, reader)
    for _ in range(20):
        feedback(), reader.recommend()
    front_page = timed("Python: front page", recommend, range(40), feedback)
    clicked = timed("Python: front page after a click", recommend, range(15), lambda: stage.click(reader))
    rated = timed("Python: front page after a rating", recommend, range(15), lambda: stage.rate(reader))
    profile = graph.engine.ranker.user(reader.name)[EXPANDED].weights
    peer = timed("Peer: one traversal", lambda _: peers.by_traversal(graph.engine.database, profile), range(5))
    within("The front page after a click, beside warm", clicked.median, front_page.median, 3)
    within("The front page after a rating, beside warm", rated.median, front_page.median, 3)
    if smallest:
        faster("The front page, beside one traversal", front_page.median, peer.median, 10)
        within("The front page, beside itself on the smallest graph", front_page.median, smallest.median, 2)
    return front_page


def time_commands(graph: Graph, stage: Stage, reader: User) -> None:
    address, own = graph.engine.server.address(), ("--user", reader.name)
    queries = stage.queries(7)
    scripts = [[sys.executable, "-c", peers.BARE_SCRIPT, address.uri, query] for query in queries]
    bare = timed("Peer: a bare script", lambda script: run(script, BARE_PASSWORD=address.password), scripts)
    anyone = timed("Command line: search", run, [command(graph, "search", query) for query in queries])
    personal = timed("Command line: search, as the reader", run, [command(graph, "search", q, *own) for q in queries])
    timed("Command line: recommend", run, [command(graph, "recommend", *own)] * 3)
    timed("Command line: rate", run, [command(graph, "rate", stage.unseen(), "8", *own) for _ in range(3)])
    within("The command, beside the bare script", anyone.median, bare.median, 2)
    within("The same as the reader", personal.median, bare.median, 2)


def time_http(graph: Graph, stage: Stage, reader: User, python: Timing, size: int) -> None:
    feedback = _now_and_then(stage, reader)
    with served(graph, reader.name) as client:

        def results(query: str) -> None:
            client.get("/search", params={"q": query})

        client.post("/api/v1/annotate", json={"text": "The models count towards the memory"})
        for query in stage.queries(WARM_UP):
            feedback(), results(query)
        page = timed("HTTP: results page", results, stage.queries(RUNS), feedback)
        api = timed("HTTP: API search", lambda q: client.post("/api/v1/search", json={"query": q}), stage.queries(40))
        timed("HTTP: front page", lambda _: client.get("/"), range(30), feedback)
        within("A results page, beside Python", page.median, python.median, 2)
        within("The API's search, beside Python", api.median, python.median, 2)
        measure_memory(graph, MEMORY.get(size))


def measure_memory(graph: Graph, target: int | None) -> None:
    """What `serve`, Neo4j and its supervisor hold, with the pages of mapped files, which the system may take back."""
    home = str(graph.engine.home)
    own = [one for one in psutil.process_iter(["cmdline"]) if any(home in part for part in one.info["cmdline"] or ())]
    used = [process.memory_info() for process in own if process != psutil.Process()]
    resident, mapped = sum(one.rss for one in used) // 2**20, sum(one.shared for one in used) // 2**20
    verdict = f"target: {target:,} MB | {'met' if resident <= target else '**missed**'}" if target else " | "
    print(f"| *Memory, Neo4j included* | {resident:,} MB, of which {mapped:,} mapped | {verdict} |")
    disk = sum(file.stat().st_size for file in graph.engine.home.rglob("*") if file.is_file()) // 2**20
    print(f"| *Disk* | {disk:,} MB | | |")


def measure_recall(graph: Graph, stage: Stage, readers: list[User]) -> None:
    """For each reader in a session, and again once it is over."""
    moments = [None, datetime.now(UTC) + timedelta(hours=4)]
    requesters = [graph.engine.ranker.requester(reader.name, at=at) for reader in readers for at in moments]
    shares = {
        "a search": recall.of_searches(requesters, stage.queries(60)),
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
