"""Keeps feeds fresh and does deferred work: one round at a time, or for as long as graphrec serves."""

from graphrec.jobs.polling import scheduled
from graphrec.jobs.refreshing import refresh

__all__ = ["refresh", "scheduled"]
