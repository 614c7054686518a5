"""A real `graphrec serve`."""

import re
import signal
import sys
from contextlib import contextmanager

import httpx2
from faults.mishaps import wait_until

# The command itself, but for a shorter pause between its rounds.
SERVE = """
import sys, graphrec.cli, graphrec.jobs.scheduler
graphrec.jobs.scheduler.PAUSE_SECONDS = 0.5
sys.exit(graphrec.cli.main(["serve", *sys.argv[1:]]))
"""


def serve_command(home, port=0):
    return [sys.executable, "-c", SERVE, "--home", str(home), "--port", str(port)]


@contextmanager
def visiting(process, log):
    """A client of the server, which writes its standard error to `log`. It must end cleanly, with no traceback."""
    try:
        wait_until(lambda: process.poll() is not None or "Ctrl-C" in log.read_text())
        assert process.poll() is None, log.read_text()
        address = re.search(r"http://\S+", log.read_text())[0]
        with httpx2.Client(base_url=address, trust_env=False, timeout=300) as client:
            yield client
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate()
    assert (process.returncode, "Traceback" in log.read_text()) == (0, False), log.read_text()
