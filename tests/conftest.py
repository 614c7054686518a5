"""One real Neo4j serves all tests of a worker. Each test finds it with the bundled ontologies and nothing else."""

import gc
import os
from contextlib import ExitStack
from functools import partial

import pytest
from hypothesis import settings
from jvm_cache import java_options
from restarting import restart

import graphrec
from graphrec.accounts import logins
from graphrec.knowledge import bundled
from graphrec.model import Concept, Ontology
from graphrec.sources import places

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # Collecting is slow beside the lexicon and the models.

WIPE = """
MATCH (node) WHERE NOT node:Graphrec AND NOT node:Concept AND NOT node:Ontology
DETACH DELETE node
WITH count(*) AS deleted
MATCH (graph:Graphrec) SET graph.items = randomUUID()
"""
# Those that restart a server or change its indexes go early, since Neo4j then plans every query again. So do slow ones,
# which would leave a worker idle at the end.
ORDER = (
    "faults/test_kills.py::test_a_migration",
    "faults/test_kills",
    "store/test_schema",
    "cli/test_more_commands.py::test_serving",
    "faults/test_restores.py::test_a_home_that_is_moved",
    "faults/test_restores",
    "backup/test_backup_and",
    "released/",
    "faults/",
    "workers/",
    "runtime/",
    "browser/",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all the tests of a file, and one takes all that need the tiny home."""
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{start}") for start in ORDER])
    for item in items:
        item.add_marker(pytest.mark.xdist_group("tiny" if "tiny" in item.fixturenames else item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """The home of the shared graph. No setting of the person who runs the tests applies."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("NEO4J_", "GRAPHREC_")) and name != "GRAPHREC_CACHE":
                patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Each command would compile graphrec anew.
        path = tmp_path_factory.mktemp("home")
        patch.setenv("GRAPHREC_HOME", str(path))
        patch.setenv("GRAPHREC_JAVA_OPTIONS", " ".join(java_options()))
        # The graph is emptied and filled all the time, and Neo4j would plan every query anew for each size.
        patch.setenv("GRAPHREC_NEO4J_OPTIONS", "dbms.cypher.min_replan_interval=1h")
        yield path


@pytest.fixture(scope="session", autouse=True)
def quick_passwords():
    """Hundreds of tests make an account and log in. scrypt's usual cost would be a tenth of a second for each."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(logins, "generate_password_hash", partial(logins.generate_password_hash, method="scrypt:256:8:1"))
        yield


@pytest.fixture(scope="session")
def fewer_cities():
    """Each backup and each change of an ontology reads every concept, and half are towns that no test names."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(places, "read_places", partial(places.read_places, min_population=1_000_000))
        lighter = bundled.read_bundled()
        patch.undo()
        patch.setattr(bundled, "read_bundled", lambda: lighter)
        yield


@pytest.fixture(scope="session")
def shared_graph(home, fewer_cities):
    with graphrec.open(home, allowed_hosts="127.0.0.1") as graph:
        yield graph


@pytest.fixture
def graph(shared_graph):
    engine = shared_graph.engine
    engine.background.close()
    engine.database.run(WIPE, {})
    for ontology in shared_graph.ontologies.list():
        if ontology.origin != "bundled":
            shared_graph.ontologies.remove(ontology.name)
    engine.library.install_bundled()  # without the names in another test's languages
    restart(shared_graph)
    return shared_graph


@pytest.fixture(scope="session")
def one_concept():
    """In place of `bundled.read_bundled`, it saves a new home some seconds."""
    return lambda: Ontology([Concept("urn:example:zorbing", "Zorbing")], [])


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, one_concept):
    """Another home, with a server of its own, and one concept in place of the bundled ontologies."""
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(bundled, "read_bundled", one_concept)
            graph = stack.enter_context(graphrec.open(tmp_path_factory.mktemp("tiny"), allowed_hosts="127.0.0.1"))
        yield graph


@pytest.fixture
def sample(graph):
    """The graph with the sample's items."""
    graph.import_sample()
    return graph


@pytest.fixture
def reader(graph):
    return graph.user("reader")
