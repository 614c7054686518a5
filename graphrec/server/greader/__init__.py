"""The Google Reader API, as FreshRSS and Miniflux serve it."""

from graphrec.server.greader import entries, subscriptions
from graphrec.server.greader.protocol import calls, login

__all__ = ["calls", "entries", "login", "subscriptions"]  # Importing the two modules adds their routes to `calls`.
