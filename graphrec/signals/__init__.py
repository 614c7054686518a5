"""The signals that a score is made of, one to a file. `builtin.py` lists them, and `base.py` says what a signal is."""

from graphrec.models.batch import Batch
from graphrec.signals.base import Evidence, Needs, Opinion, Request, Signal, SignalFunction, SignalInfo

__all__ = ["Batch", "Evidence", "Needs", "Opinion", "Request", "Signal", "SignalFunction", "SignalInfo"]
