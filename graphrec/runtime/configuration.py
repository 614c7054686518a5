"""How the private server is set up: its port, its memory and its neo4j.conf."""

import os
import socket
from pathlib import Path
from typing import NamedTuple

from graphrec.runtime.folder import HOST, ServerFolder, write_privately
from graphrec.runtime.memory import MEGABYTE, available_megabytes

TEMPLATE = """\
# graphrec writes this file at every start.

server.directories.data={data}

# Bolt on loopback, and nothing else in or out.
server.default_listen_address={host}
server.bolt.listen_address={host}:{port}
server.bolt.advertised_address={host}:{port}
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
client.allow_telemetry=false
dbms.fleet_manager.enabled=false
server.fleet_discovery.enabled=false

# LOAD CSV reaches neither files nor the network.
server.directories.import=import
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0

# A small graph takes little disk.
db.tx_log.preallocate=false
db.tx_log.rotation.size=16m
db.tx_log.rotation.retention_policy=keep_none
db.checkpoint.interval.time=1m
db.store.files.preallocate=false

server.memory.pagecache.size={page_cache}m
db.memory.transaction.max={transaction}m
db.transaction.monitor.check.interval=500ms

# Without this, a query is planned again, for a tenth of a second, for each size of each list or text that it is given.
internal.cypher.use_parameter_size=false

# Nothing reads the thousands of recent queries that Neo4j would keep, or its account of the machine at each start.
internal.datacollector.max_recent_query_count=0
internal.dbms.dump_diagnostics=false

# Without this, stopping takes ten seconds.
internal.dbms.bolt.netty_server_shutdown_quiet_period_duration=0s
"""


class Memory(NamedTuple):
    """Limits in megabytes; the server takes only what it uses."""

    heap: int
    page_cache: int
    scarce: bool  # whether to give up some speed for memory


def plan_memory(machine: int, store: int) -> Memory:
    """The system caches what Neo4j does not. That is nearly as quick, and it gives way when others need the room."""
    return Memory(
        heap=max(min(512 + store // 16, (machine - 512) // 3, 4096), 160),
        page_cache=max(min(max(store // 4, 512), (machine - 896) // 6), 32),
        scarce=machine < 1536,
    )


def configure(folder: ServerFolder, data: Path) -> Memory:
    """Write the port and neo4j.conf for the next start, on the store in `data`."""
    port = _free_port(_last_port(folder))
    store = sum(file.stat().st_size for file in data.glob("databases/*/*store*")) // MEGABYTE
    memory = plan_memory(available_megabytes(), store)
    write_privately(folder.port, str(port))
    folder.configuration.parent.mkdir(exist_ok=True)
    ours = TEMPLATE.format(
        host=HOST,
        port=port,
        data=data.relative_to(folder.path),
        page_cache=memory.page_cache,
        transaction=memory.heap // 2,
    )
    write_privately(folder.configuration, "\n".join([ours, *os.environ.get("GRAPHREC_NEO4J_OPTIONS", "").split()]))
    return memory


def lost_its_port(folder: ServerFolder) -> bool:
    port = _last_port(folder)
    return _free_port(port) != port


def _last_port(folder: ServerFolder) -> int:
    try:
        return int(folder.port.read_text())
    except FileNotFoundError, ValueError:
        return 0


def _free_port(preferred: int) -> int:
    try:
        listener = socket.create_server((HOST, preferred))
    except OSError, OverflowError:
        listener = socket.create_server((HOST, 0))
    with listener:
        return int(listener.getsockname()[1])
