"""How often each source publishes, which decides how soon its items grow stale."""

from typing import NamedTuple

import numpy as np

from graphrec.index.hashing import Rows
from graphrec.models.batch import Scores
from graphrec.store.retrieval import Output

DAY = 86_400
WINDOW = 14 * DAY
MAX_ITEMS = 20_000  # the newest of the window
MIN_SPAN = DAY / 4  # so that two items in a minute do not make a wire service
BUSY = 75  # items a day
POWER = 0.4  # A source that publishes a tenth as often is two and a half times as slow.
SLOWEST = 12.0
UNKNOWN = 3.0  # the slowness of items that name no source, and may be from many


class Pace(NamedTuple):
    """A source's slowness is 1 if it is busy, and up to SLOWEST: its items stay fresh so many times as long."""

    start: float  # of the time that was looked at
    by_publisher: dict[str | None, float]
    nodes: Rows  # Neo4j's numbers for the items of that time, in order
    by_node: Scores

    @classmethod
    def of(cls, outputs: list[Output], end: float) -> Pace:
        counts = np.array([len(output.nodes) for output in outputs], int)
        firsts = np.array([output.first for output in outputs], float)
        rates = counts / np.maximum(end - firsts, MIN_SPAN) * DAY
        named = np.array([output.publisher is not None for output in outputs], bool)
        slowness = np.where(named, ((BUSY / rates) ** POWER).clip(1, SLOWEST), UNKNOWN)
        nodes = np.array([node for output in outputs for node in output.nodes], np.intp)
        order = nodes.argsort()
        return cls(
            start=firsts.min() if len(nodes) == MAX_ITEMS else end - WINDOW,
            by_publisher=dict(zip((output.publisher for output in outputs), slowness.tolist(), strict=True)),
            nodes=nodes[order],
            by_node=slowness.repeat(counts)[order],
        )

    def of_publishers(self, publishers: list[str | None], published: Scores) -> Scores:
        known = np.array([self.by_publisher.get(publisher, 0.0) for publisher in publishers])
        return np.where(known > 0, known, self._unknown(published))

    def of_nodes(self, nodes: Rows, published: Scores) -> Scores:
        places = self.nodes.searchsorted(nodes)
        known = np.append(self.nodes, -1)[places] == nodes
        return np.where(known, np.append(self.by_node, 0)[places], self._unknown(published))

    def _unknown(self, published: Scores) -> Scores:
        """A later item has only just arrived. An earlier one's source has been silent since."""
        return np.where(published < self.start, SLOWEST, 1.0)
