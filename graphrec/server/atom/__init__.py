"""Ranked lists and digests as private Atom feeds."""

from graphrec.server.atom.routes import feeds

__all__ = ["feeds"]
