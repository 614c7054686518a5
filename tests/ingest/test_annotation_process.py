"""A server annotates in a child process, which ends when it is idle and never outlives its parent."""

import subprocess
import sys
import time
from contextlib import suppress
from operator import methodcaller
from threading import Event

import psutil
import pytest

from graphrec.errors import SetupError
from graphrec.jobs import scheduled
from graphrec.runtime import child
from graphrec.runtime.child import Child

BUSY_PARENT = """
from operator import methodcaller
from threading import Event
from graphrec.runtime.child import Child

child = Child(Event)
forever = child.submit(methodcaller("wait"))
print(child.submit(methodcaller("is_set")).result(), flush=True)
forever.result()
"""


def children(parent=None):
    running = (one for one in psutil.Process(parent).children() if one.status() != psutil.STATUS_ZOMBIE)
    return [one for one in running if child.__name__ in one.cmdline()]


def wait_for_end(process):
    with suppress(psutil.NoSuchProcess):
        for _ in range(3000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.02)
        pytest.fail("The child is still running.")


def test_a_server_annotates_as_a_library_call_does_but_holds_no_model(graph, monkeypatch):
    text = "Police bank on new radios after floods in Kenya"
    graph.import_items([{"id": "here", "title": text}])
    mentions = graph.annotate(text)
    monkeypatch.setattr(graph.engine, "annotating", None)
    with scheduled(graph.engine):
        graph.import_items([{"id": "there", "title": text}])
        graph.engine.background.wait()
        (process,) = children()
        monkeypatch.setattr(child, "IDLE_SECONDS", 0.1)
        assert graph.annotate(text) == mentions
        wait_for_end(process)
    here, there = graph.cypher("""
        MATCH (item:Item)-[about:ABOUT]->(concept) WITH * ORDER BY concept.uri
        RETURN item.id AS id, collect([concept.uri, about.weight]) AS concepts
    """)
    assert here["concepts"] == there["concepts"]


def test_a_child_that_fails_or_is_killed_says_so_and_is_replaced():
    event = Child(Event)
    waiting = event.submit(methodcaller("wait"))
    with pytest.raises(RuntimeError, match="no attribute 'absent'"):
        event.submit(methodcaller("absent")).result()
    children()[-1].kill()
    with pytest.raises(SetupError, match="status -9"):
        waiting.result()
    assert event.submit(methodcaller("is_set")).result() is False
    process = children()[-1]
    event.end()
    assert not process.is_running()


def test_a_busy_child_ends_when_its_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"False\n"
        (process,) = children(parent.pid)
        parent.kill()
    wait_for_end(process)
