import os
import re
import signal
import socket
import subprocess
import sys

import httpx2
import psutil
import pytest

from graphrec.errors import SetupError
from graphrec.server import serve

SERVE = "import graphrec, graphrec.server\nwith graphrec.open() as graph: graphrec.server.serve(graph, '127.0.0.1', 0)"


def test_it_prints_the_way_in_and_stops_cleanly(graph):
    with subprocess.Popen([sys.executable, "-c", SERVE], stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline() + server.stderr.readline()
            assert said.startswith("graphrec is at"), said
            address, setup = re.findall(r"http://\S+", said)
            assert httpx2.get(f"{address}healthz", trust_env=False, timeout=60).status_code == 200
            assert "first account" in httpx2.get(setup, trust_env=False, timeout=60).text
        finally:
            # The system may hand a signal to any thread. Naming one makes that certain.
            os.kill(psutil.Process(server.pid).threads()[1].id, signal.SIGTERM)
            try:
                server.wait(60)
            finally:
                server.kill()
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0


def test_a_taken_port_is_one_line(graph):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SetupError, match=r"^.*in use.*--port.*$"):
        serve(graph, *taken.getsockname())
