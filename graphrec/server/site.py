"""What all requests share, and who is making this one."""

import hmac

from flask import current_app, g

from graphrec.accounts import Account, Accounts
from graphrec.accounts.throttle import Throttle
from graphrec.graph import Graph
from graphrec.jobs.additions import Additions
from graphrec.ranking.ranker import Options
from graphrec.server.keepsakes import Keepsakes
from graphrec.signals import Request
from graphrec.user import User


class Site:
    def __init__(self, graph: Graph, hosts: set[str], key: bytes) -> None:
        self.graph = graph
        self.hosts = hosts
        self.accounts = Accounts(graph.engine)
        self.throttle = Throttle(graph.engine.database)
        self.additions = Additions(graph.engine)
        self.keepsakes = Keepsakes(graph.engine)
        self.setup_token = hmac.digest(key, b"setup", "sha256")[:20].hex()  # the same on every web worker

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


def ranking_request() -> Request:
    """The visitor as the ranker knows them now."""
    return site().graph.engine.ranker.request(account().name, Options())
