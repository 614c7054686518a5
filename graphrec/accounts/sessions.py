"""Sessions. The graph lists those that go on, so the cookie of one that has ended is of no use on any worker."""

import secrets

from graphrec.accounts.tokens import SECRET_BYTES, hashed
from graphrec.store import sessions
from graphrec.store.accounts import Account
from graphrec.store.database import Database

IDLE_SECONDS = 30 * 24 * 3600


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, account: Account) -> str:
        """The secret of a new session."""
        secret = secrets.token_hex(SECRET_BYTES)
        sessions.begin(self._database, account, hashed(secret), IDLE_SECONDS)
        return secret

    def verify(self, name: str, secret: str) -> Account | None:
        return sessions.holder(self._database, name, hashed(secret), IDLE_SECONDS)

    def end(self, secret: str) -> None:
        sessions.end(self._database, hashed(secret))
