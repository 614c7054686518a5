"""Limits how fast passwords can be guessed, through all web workers together.

Many people may share a client's address, as all do behind a proxy that forwards none. So guesses at one name never bar
another.
"""

import hmac
import math

from graphrec.engine import Engine
from graphrec.errors import InputError
from graphrec.store import attempts

WINDOW_SECONDS = 15 * 60
PER_CLIENT = 10  # at one name
PER_NAME = 50  # more than one client may make, so that one client cannot lock a user out
SPRAYING, PER_SPRAYER = 30, 3  # After so many at all names together, a client has only so many at each.

_LIMITS = {"per_client": PER_CLIENT, "per_name": PER_NAME, "spraying": SPRAYING, "per_sprayer": PER_SPRAYER}


class ThrottledError(InputError):
    """There have been too many wrong passwords of late."""


class Throttle:
    def __init__(self, engine: Engine, key: bytes) -> None:
        self._database, self._key = engine.database, key

    def admit(self, client: str, name: str) -> None:
        """Count an attempt before its password is checked, so that simultaneous ones count too."""
        wait = attempts.admit(self._database, self._digest(client), self._digest(name), WINDOW_SECONDS, _LIMITS)
        if wait is not None:
            raise ThrottledError(f"Too many wrong passwords. Try again in {math.ceil(wait / 60) or 1} min.")

    def reset(self, client: str, name: str) -> None:
        """The client knows this name's password. Its attempts at other names still count."""
        attempts.reset(self._database, self._digest(client), self._digest(name))

    def _digest(self, text: str) -> str:
        """It takes the key, since a name may be a password that was typed into the wrong field."""
        return hmac.digest(self._key, ascii(("attempt", text.strip())).encode(), "sha256").hex()
