"""What all requests share, and who is making this one."""

import hmac
from typing import cast

from flask import current_app, g

from graphrec.accounts import Account, Accounts
from graphrec.accounts.sessions import Sessions
from graphrec.accounts.throttle import Throttle
from graphrec.graph import Graph
from graphrec.jobs.subscription_queue import SubscriptionQueue
from graphrec.server.availability import Availability
from graphrec.server.keepsakes import Keepsakes
from graphrec.signals import SignalInfo
from graphrec.user import User


class Site:
    def __init__(self, graph: Graph, hosts: set[str], key: bytes) -> None:
        self.graph = graph
        self.hosts = hosts
        self.availability = Availability(graph.engine.database)
        self.accounts = Accounts(graph.engine)
        self.sessions = Sessions(graph.engine.database)
        self.throttle = Throttle(graph.engine.database, key)
        self.subscription_queue = SubscriptionQueue(graph.engine)
        self.keepsakes = Keepsakes(graph.engine)
        self._key = key
        self.setup_token = self.signature("setup")

    def signature(self, *texts: str) -> str:
        """What only this site can derive from the texts. It is the same on every web worker."""
        return hmac.digest(self._key, ascii(texts).encode(), "sha256")[:20].hex()

    def needs_setup(self) -> bool:
        return not any(account.admin for account in self.accounts.list())


def site() -> Site:
    found: Site = current_app.extensions["graphrec"]
    return found


def account() -> Account:
    found: Account = g.account
    return found


def user() -> User:
    return site().graph.user(account().name)


def signals() -> dict[str, SignalInfo]:
    """`graph.signals()`, once for each request."""
    if "signals" not in g:
        g.signals = site().graph.signals()
    return cast("dict[str, SignalInfo]", g.signals)
