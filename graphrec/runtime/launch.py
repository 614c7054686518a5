"""Starts a supervisor that outlives its client, and that no JVM outlives."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from graphrec.runtime.folder import ServerFolder
from graphrec.runtime.jars import neo4j_jars, neo4j_release
from graphrec.runtime.locks import lock
from graphrec.runtime.upgrade import Upgrade

# Neo4j's driver would load these if it found them, and the supervisor would hold them for as long as it runs.
SUPERVISOR = (
    "import runpy, sys; sys.modules.update(numpy=None, pandas=None, pyarrow=None); "
    "runpy.run_module('graphrec.runtime.supervisor', run_name='__main__')"
)


def launch_supervisor(folder: ServerFolder) -> None:
    jars, upgrade = neo4j_jars(), Upgrade(folder, release := neo4j_release())
    if upgrade.is_due():
        notice = f"Upgrading the database to Neo4j {release}. The old one will be kept in {upgrade.previous}"
        print(notice, file=sys.stderr, flush=True)
    for leftover in (folder.ready, folder.linger, folder.stopping, folder.failure):
        leftover.unlink(missing_ok=True)
    running = lock(folder.running)
    supervisor = [sys.executable, "-P", "-c", SUPERVISOR, str(folder.path), str(jars), str(running)]
    try:
        with folder.log.open("wb") as log:
            # The JVM does not watch its parent. So a background shell waits for the supervisor
            # to end, however it ends, and then kills what is left of their own process group.
            subprocess.run(
                ["/bin/sh"],
                input=os.fsencode(f"({shlex.join(supervisor)}; kill -s KILL 0) </dev/null &"),
                stdout=log,
                stderr=log,
                cwd="/",
                env=os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)},
                pass_fds=[running],
                start_new_session=True,
                check=True,
            )
    finally:
        os.close(running)
