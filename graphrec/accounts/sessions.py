"""Sessions. The graph lists those that go on, so the cookie of one that has ended is of no use on any worker."""

import secrets

from graphrec.accounts.tokens import SECRET_BYTES, hashed
from graphrec.engine import Engine
from graphrec.runtime.keys import key_in
from graphrec.store import sessions
from graphrec.store.accounts import Account

IDLE_SECONDS = 30 * 24 * 3600


def session_key(engine: Engine) -> bytes:
    """The key that signs cookies, made on first use."""
    key = key_in(engine.home / "session.key")
    engine.passwords.seal_all()  # This home keeps the keys from now on, if it did not when the graph was opened.
    return key


class Sessions:
    def __init__(self, engine: Engine) -> None:
        self._database = engine.database

    def begin(self, account: Account) -> str:
        """The secret of a new session."""
        secret = secrets.token_hex(SECRET_BYTES)
        sessions.begin(self._database, account, hashed(secret), IDLE_SECONDS)
        return secret

    def verify(self, name: str, secret: str) -> Account | None:
        return sessions.holder(self._database, name, hashed(secret), IDLE_SECONDS)

    def end(self, secret: str) -> None:
        sessions.end(self._database, hashed(secret))
