"""Limits how fast passwords can be guessed, through all web workers together."""

import math

from graphrec.accounts.logins import MAX_NAME
from graphrec.errors import InputError
from graphrec.store import attempts
from graphrec.store.database import Database

WINDOW_SECONDS = 15 * 60
PER_CLIENT = 10
PER_NAME = 50  # more than one client may make, so that one client cannot lock a user out


class ThrottledError(InputError):
    """There have been too many wrong passwords of late."""


class Throttle:
    def __init__(self, database: Database) -> None:
        self._database = database

    def admit(self, client: str, name: str) -> None:
        """Count an attempt before its password is checked, so that simultaneous ones count too."""
        limits = {"seconds": WINDOW_SECONDS, "per_client": PER_CLIENT, "per_name": PER_NAME}
        if (wait := attempts.admit(self._database, client, _key(name), **limits)) is not None:
            raise ThrottledError(f"Too many wrong passwords. Try again in {math.ceil(wait / 60) or 1} min.")

    def forgive(self, client: str, name: str) -> None:
        """The client knows this name's password. Its attempts at other names still count."""
        attempts.forgive(self._database, client, _key(name))


def _key(name: str) -> str:
    return name.strip()[:MAX_NAME]
