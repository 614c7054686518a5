"""Sets of Neo4j's numbers for nodes, as the bits of an integer: `&`, `|` and `~` then combine them.

A negative integer has all its higher bits set, so it stands for every node but a few.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

type NodeSet = int
type Nodes = Sequence[int] | NDArray[np.intp]

EVERY: NodeSet = -1


def node_set(nodes: Nodes) -> NodeSet:
    bits = np.zeros(np.max(nodes, initial=0).astype(np.intp) + 1, bool)
    bits[np.asarray(nodes, np.intp)] = True
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def packed(nodes: NodeSet) -> bytes:
    """For Cypher. The last byte stands for all that lie beyond it."""
    return nodes.to_bytes(nodes.bit_length() // 8 + 2, "little", signed=True)


def unpacked(nodes: bytes | None) -> NodeSet:
    return EVERY if nodes is None else int.from_bytes(nodes, "little", signed=True)


def members(nodes: NodeSet) -> list[int] | None:
    """None if there is no end to them."""
    return None if nodes < 0 else np.flatnonzero(_bits(nodes)).tolist()


def contains(nodes: NodeSet, asked: Nodes) -> NDArray[np.bool_]:
    return _bits(nodes).take(np.asarray(asked, np.intp), mode="clip")


def _bits(nodes: NodeSet) -> NDArray[np.bool_]:
    return np.unpackbits(np.frombuffer(packed(nodes), np.uint8), bitorder="little").view(bool)
