"""Times spreading activation and the intersection, with nothing cached, beside PageRank and a pattern."""

from benchmarks import peers
from benchmarks.stage import Stage
from benchmarks.timing import faster, heading, timed
from graphrec.graph import Graph
from graphrec.store.spreading import intersect, spread

WARM_UP, RUNS = 100, 30
MENTIONED = "MATCH (concept:Concept) WHERE COUNT { (concept)<-[:ABOUT]-() } > 3 RETURN concept.uri AS uri"


def main(graph: Graph, stage: Stage) -> None:
    """The seeds are any concepts that items are about: seven interests, and three of a session."""
    database, settings = graph.engine.database, graph.settings
    concepts, rank = sorted(row["uri"] for row in graph.cypher(MENTIONED)), peers.PageRank(database)

    def ours(seeds: list[str]) -> None:
        reached = spread(database, settings, seeds[:7]).values()
        profile = {uri: reach.activation for found in reached for uri, reach in found.items()}
        intersect(database, settings, dict.fromkeys(seeds[7:], 0.5), profile, expand=True)

    def pattern(seeds: list[str]) -> None:
        peers.variable_length(database, seeds)

    for number in range(WARM_UP):
        (ours if number % 5 else pattern)(stage.rng.sample(concepts, 10))
    heading("Spreading ten seeds and intersecting, nothing cached")
    samples = [stage.rng.sample(concepts, 10) for _ in range(RUNS)]
    own = timed("Python", ours, samples)
    others = (
        timed("Peer: NetworkX's personalised PageRank", rank.spread, samples[:10]),
        timed("Peer: a variable-length pattern", pattern, samples),
    )
    faster("Spreading, beside the better peer", own.median, min(other.median for other in others), 10)
