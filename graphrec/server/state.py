"""What all requests share, and who is making this one."""

import hmac
from typing import cast

from flask import current_app, g

from graphrec.accounts import Account, Accounts, Sessions, Throttle, Tokens, session_key
from graphrec.cache import Cache
from graphrec.graph import Graph, SignalInfo
from graphrec.public.pictures import Pictures
from graphrec.user import User


class AppState:
    def __init__(self, graph: Graph, hosts: set[str]) -> None:
        self.graph, self.hosts = graph, hosts
        self.key = session_key(graph.engine)
        self.accounts = Accounts(graph.engine)
        self.tokens = Tokens(graph.engine)
        self.sessions = Sessions(graph.engine)
        self.throttle = Throttle(graph.engine, self.key)
        self.pages: Cache[tuple[str, str], bytes] = Cache(1000)  # see paging.py
        self.pictures = Pictures(graph.home, graph.settings)
        self.setup_token = self.signature("setup")

    def signature(self, *texts: str) -> str:
        """What only this server can derive from the texts. It is the same on every web worker."""
        return hmac.digest(self.key, ascii(texts).encode(), "sha256")[:20].hex()

    def needs_setup(self) -> bool:
        return not any(account.admin for account in self.accounts.list())


def state() -> AppState:
    return cast(AppState, current_app.extensions["graphrec"])


def graph() -> Graph:
    return state().graph


def account() -> Account:
    return cast(Account, g.account)


def user() -> User:
    return graph().user(account().name)


def signals() -> dict[str, SignalInfo]:
    """`graph.signals()`, once for each request."""
    if "signals" not in g:
        g.signals = graph().signals()
    return cast("dict[str, SignalInfo]", g.signals)
