"""Times importing ontologies through Python, the command line and HTTP, beside rdflib-neo4j on the same server.

python -m benchmarks.ontologies DATA
"""

import gzip
import io
import logging
import sys
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import rdflib
from rdflib.namespace import OWL, SKOS
from rdflib.util import guess_format
from rdflib_neo4j import HANDLE_VOCAB_URI_STRATEGY, Neo4jStore, Neo4jStoreConfig

import graphrec
from benchmarks.stage import command, run, served
from benchmarks.timing import faster, heading, timed
from graphrec.accounts import Accounts
from graphrec.graph import Graph

TARGET = 3
WARM_UP = "dbpedia-ontology.nt"
SMALL = {"IPTC's Media Topics": "iptc-media-topics-2022.ttl", "schema.org": "schemaorg-30.0.ttl"}
LARGE = {"The Wikidata sample": "wikidata-sample.nt.gz", "WordNet's nouns": "wordnet-nouns.nt.gz"}
CONSTRAINT = "CREATE CONSTRAINT n10s_unique_uri FOR (r:Resource) REQUIRE r.uri IS UNIQUE"


def rdflib_neo4j(graph: Graph, path: Path) -> None:
    """As its docs say: batching, and local names. Two are mapped, to keep its nodes out of graphrec's indexes."""
    config = Neo4jStoreConfig(
        batching=True,
        handle_vocab_uri_strategy=HANDLE_VOCAB_URI_STRATEGY.MAP,
        custom_prefixes={"ours_skos": rdflib.Namespace(str(SKOS)), "ours_owl": rdflib.Namespace(str(OWL))},
        custom_mappings=[("ours_skos", "Concept", "SkosConcept"), ("ours_owl", "Ontology", "OwlOntology")],
    )
    body = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    with redirect_stdout(io.StringIO()):
        triples = rdflib.Graph(store=Neo4jStore(config, graph.engine.database.driver))
        triples.parse(io.BytesIO(body), format=guess_format(path.name.removesuffix(".gz")))
        triples.close(commit_pending_transaction=True)


def compare(graph: Graph, title: str, path: Path) -> None:
    heading(f"Importing {title}")
    peer = timed("Peer: rdflib-neo4j", partial(rdflib_neo4j, graph), [path])
    ours = timed("Python", partial(graph.import_ontology, name="timed"), [path])
    faster("Python beside rdflib-neo4j", ours.median, peer.median, TARGET)
    timed("Python, the same file again", partial(graph.import_ontology, name="timed"), [path])
    timed("Python, removing it", graph.ontologies.remove, ["timed"])


def time_interfaces(graph: Graph, title: str, path: Path) -> None:
    heading(f"Importing {title} by other ways")
    timed("Command line", run, [command(graph, "import", "ontology", str(path), "--name", "timed")])
    graph.ontologies.remove("timed")
    Accounts(graph.engine).create("importer", "importer" * 10, admin=True)
    with served(graph, "importer") as client:
        body = {"text": path.read_text(encoding="utf-8"), "format": "ttl", "name": "timed"}
        timed("HTTP", lambda body: client.post("/api/v1/imports/ontology/text", json=body), [body])


def main(data: Path, quick: bool = False) -> None:
    """Each file goes into a graph that has the bundled ontologies alone. Both sides first import another, untimed."""
    folder = data / "ontologies"
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as home, graphrec.open(home) as graph:
        graph.engine.database.run(CONSTRAINT, {})
        rdflib_neo4j(graph, folder / WARM_UP)
        graph.import_ontology(folder / WARM_UP, "first")
        graph.ontologies.remove("first")
        for title, file in (SMALL if quick else SMALL | LARGE).items():
            compare(graph, title, folder / file)
        if not quick:
            title, file = next(iter(SMALL.items()))
            time_interfaces(graph, title, folder / file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
