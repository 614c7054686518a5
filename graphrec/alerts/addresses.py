"""Targets' addresses. They are stored encrypted, like feeds' logins, and only the sender is given them."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from graphrec.alerts.messages import Message
from graphrec.errors import FetchError, GraphrecError, InputError
from graphrec.feeds.logins import Logins
from graphrec.settings import Settings

MAX_ADDRESS = 2000  # characters
SECONDS = 60  # for one message


class Addresses:
    def __init__(self, home: Path, settings: Settings) -> None:
        self._logins = Logins(home)
        self._allowed = settings.private_hosts

    def seal(self, address: str, *, trusted: bool) -> tuple[str, str]:
        """Check an address. Returns the name of its service, and the address encrypted with what it may reach."""
        if not isinstance(address, str) or not 0 < len(address := address.strip()) <= MAX_ADDRESS:
            raise InputError(f"An address must be a text of 1 to {MAX_ADDRESS:,} characters.")
        found = _ask_sender(InputError, address=address, trusted=trusted, allowed=self._allowed)
        return found["service"], self._logins.encrypt(json.dumps([address, trusted, found["host"]]))

    def send(self, sealed: str | None, message: Message) -> None:
        """Raises FetchError unless the service has taken the message."""
        try:
            address, trusted, host = json.loads(self._logins.unseal(sealed))
        except ValueError:
            why = "was stored with another feeds.key" if sealed else "did not come with the profile"
            raise FetchError(f"Its address {why}. Enter the address again.") from None
        allowed = [*self._allowed, host] if host else self._allowed
        _ask_sender(FetchError, address=address, trusted=trusted, allowed=allowed, **message._asdict())


def _ask_sender(failure: type[GraphrecError], /, **request: Any) -> dict[str, Any]:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "graphrec.alerts.sender"],
            input=json.dumps(request).encode(),
            env=os.environ | {"NETRC": os.devnull},  # Requests would add the operator's own logins.
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=SECONDS,
            check=True,
            start_new_session=True,  # Ctrl-C on a server lets the message finish.
        )
    except subprocess.TimeoutExpired:
        raise failure(f"It did not answer within {SECONDS} seconds. Try again later.") from None
    except subprocess.CalledProcessError as error:
        raise failure(f"Apprise ended with status {error.returncode}. Check that it is installed.") from None
    answer: dict[str, Any] = json.loads(done.stdout)
    if "error" in answer:
        raise failure(answer["error"])
    return answer
