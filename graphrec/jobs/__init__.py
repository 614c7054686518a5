"""Keeps feeds fresh and does deferred work: one round at a time, or for as long as graphrec serves."""

from graphrec.jobs.refreshing import refresh
from graphrec.jobs.scheduler import scheduled

__all__ = ["refresh", "scheduled"]
